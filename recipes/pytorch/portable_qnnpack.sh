#!/bin/sh
# QNNPACK has kernels only for NEON and SSE2. This has it take the board for a PC, and compile those for SSE2 as plain C.
# usage: portable_qnnpack.sh EDIT_SH PORTABLE_SSE2_H
set -eu
edit=$1
cd aten/src/ATen/native/quantized/cpu/qnnpack
cp "$2" src/qnnpack/portable_sse2.h

replace_everywhere() {
    if ! files=$(grep -rlE -e "$1" src); then
        echo "error: no file of this QNNPACK has '$1', which the recipe has to replace; give --disable qnnpack" >&2
        exit 1
    fi
    for file in $files; do
        sh "$edit" "$file" -E "s,$1,$2,g"
    done
}

replace_everywhere '<(emm|imm)intrin\.h>' '<qnnpack/portable_sse2.h>'
replace_everywhere 'CPUINFO_ARCH_ARM\b' 0
replace_everywhere 'CPUINFO_ARCH_X86\b' 1
replace_everywhere 'cpuinfo_initialize\(\)' 1
replace_everywhere 'cpuinfo_has_x86_sse2\(\)' 1
sh "$edit" CMakeLists.txt 's/"^armv\[5-8\]"/"^$"/'
sh "$edit" CMakeLists.txt 's/"^(i\[3-6\]86|x86_64)\$"/"."/'
sh "$edit" CMakeLists.txt 's/ -msse2//'
