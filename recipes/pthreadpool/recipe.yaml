format: 5
description: pthreadpool
product: tree
versions:
  "0.0": {debian: {package: pthreadpool, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libpthreadpool-dev: 0.0~git20210507}
needs: [fxdiv]
# It would download FXdiv, whose header has been installed already.
prepare: [[sh, -c, "mkdir fxdiv && echo 'add_library(fxdiv INTERFACE)' >fxdiv/CMakeLists.txt"]]
variables:
  FXDIV_SOURCE_DIR: $source/fxdiv
  CMAKE_C_STANDARD_INCLUDE_DIRECTORIES: $libraries/include
  PTHREADPOOL_BUILD_TESTS: "OFF"
  PTHREADPOOL_BUILD_BENCHMARKS: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
