#!/bin/sh
# QNNPACK has kernels only for NEON and SSE2. This has it take the board for a PC, and compile those for SSE2 as plain C.
# usage: portable_qnnpack.sh PORTABLE_SSE2_H
set -eu
cd aten/src/ATen/native/quantized/cpu/qnnpack
cp "$1" src/qnnpack/portable_sse2.h
find src -type f -exec sed -i -E 's,<(emm|imm)intrin\.h>,<qnnpack/portable_sse2.h>,
    s/CPUINFO_ARCH_ARM\b/0/g; s/CPUINFO_ARCH_X86\b/1/g; s/cpuinfo_(initialize|has_x86_sse2)\(\)/1/g' {} +
sed -i 's/"^armv\[5-8\]"/"^$"/; s/"^(i\[3-6\]86|x86_64)\$"/"."/; s/ -msse2//' CMakeLists.txt
