#!/bin/sh
# Without a GPU to ask, setup.py would end in an IndexError.
# usage: check_gpu_known.sh GPU
[ -z "$1$TORCH_CUDA_ARCH_LIST" ] || exit 0
echo "there is no GPU here to compile for; give a Jetson's --profile, or set TORCH_CUDA_ARCH_LIST, as to 8.7 for an Orin"
exit 1
