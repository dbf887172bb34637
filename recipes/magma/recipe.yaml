format: 5
description: MAGMA's dense linear algebra, for one GPU
product: tree
versions:
  "2.9": {debian: {package: magma, suite: trixie, component: contrib, skip: ["*.debian.tar.*"]}}
instead-of: {libmagma-dev: "2.5.4"}
disk: 1500M
build-packages: [make, perl, python3, libopenblas-dev]
prepare: [[sh, $recipe/prepare.sh, $gpu]]
variables:
  MAGMA_ENABLE_CUDA: "ON"
  USE_FORTRAN: "OFF"
  BLA_VENDOR: OpenBLAS
  CMAKE_CUDA_COMPILER: $nvcc
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
costs:
  clang: costs-clang.tsv
