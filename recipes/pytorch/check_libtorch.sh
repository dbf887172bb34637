#!/bin/sh
# Compiles and runs a program with find_package(Torch): against the archive, and against the wheel if there is one.
# usage: check_libtorch.sh CMAKELISTS MAIN_CPP PACKAGE_DIRECTORY SHARED_DIRECTORY
set -eu
example=$(dirname "$1") package=$3 shared=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

try() {
    cmake -G Ninja -S "$example" -B "$1-example" -DCMAKE_PREFIX_PATH="$2" \
        ${ARMBUILD_SYSROOT:+"-DCMAKE_TOOLCHAIN_FILE=$shared/cross.cmake" "-DCMAKE_FIND_ROOT_PATH=$1"}
    cmake --build "$1-example"
    ${ARMBUILD_EMULATOR:+"$ARMBUILD_EMULATOR"} "$1-example/example"
    echo "passed: a C++ program, with CMAKE_PREFIX_PATH=${2#"$scratch"/}"
}

tar -C "$scratch" -xf "$package"/libtorch-*.tar.gz
try "$scratch/libtorch" "$scratch/libtorch"
for wheel in "$package"/*.whl; do
    [ -e "$wheel" ] || continue
    (cd "$scratch" && cmake -E tar xf "$wheel")
    # verify.py checks that this is torch.utils.cmake_prefix_path.
    try "$scratch/torch" "$scratch/torch/share/cmake"
done
