#!/bin/sh
# Compiles a C program against the archive, which has to load each model.
# usage: check_library.sh CMAKELISTS LOAD_C PACKAGE_DIRECTORY SHARED_DIRECTORY [MODEL...]
set -eu
example=$(dirname "$1") package=$3 shared=$4
shift 4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -C "$scratch" -xf "$package"/libonnxruntime-*.tar.gz
cmake -G Ninja -S "$example" -B "$scratch/example" -DCMAKE_PREFIX_PATH="$scratch/onnxruntime" \
    ${ARMBUILD_SYSROOT:+"-DCMAKE_TOOLCHAIN_FILE=$shared/cross.cmake" "-DCMAKE_FIND_ROOT_PATH=$scratch/onnxruntime"}
cmake --build "$scratch/example"
[ -n "${1:-}" ] || set --
${ARMBUILD_EMULATOR:+"$ARMBUILD_EMULATOR"} "$scratch/example/load" "$@"
echo "passed: a C program${1:+, which loads each model}"
