#!/bin/sh
# Halves the threads of a block, or kernels fail with "too many resources requested for launch".
# usage: smaller_blocks.sh EDIT_SH
set -eu
sh "$1" aten/src/ATen/cuda/detail/KernelUtils.h 's/\(CUDA_NUM_THREADS = \)1024/\1512/'
sh "$1" aten/src/ATen/cuda/CUDAContext.cpp \
    '/device_properties\[device_index\] = device_prop;/i\  device_prop.maxThreadsPerBlock /= 2;'
