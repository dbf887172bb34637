format: 3
description: MAGMA's dense linear algebra, for one GPU
product: tree
versions:
  "2.9": {debian: {package: magma, suite: trixie, component: contrib, skip: ["*.debian.tar.*"]}}
disk: 1500M
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
build-packages: [make, perl, python3, libopenblas-dev]
prepare: [[sh, $recipe/prepare.sh, $gpu]]
variables:
  MAGMA_ENABLE_CUDA: "ON"
  USE_FORTRAN: "OFF"
  BLA_VENDOR: OpenBLAS
  CMAKE_CUDA_COMPILER: $nvcc
package:
  - [cmake, --install, $build]
costs:
  clang: costs-clang.tsv
