#!/bin/sh
# A TORCH_LIBRARY block registers hundreds of operators and runs once, at import. Clang would inline every
# registration into it, and then take minutes to optimise the result. The operators themselves stay optimised.
set -eu
blocks='^  static void (TORCH_LIBRARY_init_|C10_CONCATENATE\()'
if ! grep -qs '^#pragma once$' torch/library.h || ! grep -qE "$blocks" torch/library.h; then
    echo "armbuild-warning: this source registers operators in a way that the recipe does not know," \
        "so cold-registration is left out. With Clang the build then takes longer than was estimated"
    exit 0
fi
sed -i -E \
    -e '0,/^#pragma once$/s//&\n#ifdef __clang__\n#define TORCH_RUNS_ONCE __attribute__((optnone))\n#else\n#define TORCH_RUNS_ONCE\n#endif/' \
    -e "s/$blocks/  TORCH_RUNS_ONCE static void \\1/" \
    torch/library.h
