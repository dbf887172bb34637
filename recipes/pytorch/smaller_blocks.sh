#!/bin/sh
# Halves the threads of a block, or kernels fail with "too many resources requested for launch".
set -eu
sed -i 's/\(CUDA_NUM_THREADS = \)1024/\1512/' aten/src/ATen/cuda/detail/KernelUtils.h
sed -i '/device_properties\[device_index\] = device_prop;/i\  device_prop.maxThreadsPerBlock /= 2;' aten/src/ATen/cuda/CUDAContext.cpp
