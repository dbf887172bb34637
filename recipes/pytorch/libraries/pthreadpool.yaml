format: 3
description: pthreadpool
product: tree
versions:
  "0.0": {debian: {package: pthreadpool, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
# It would download FXdiv, whose header has been installed already.
prepare: [[sh, -c, "mkdir fxdiv && echo 'add_library(fxdiv INTERFACE)' >fxdiv/CMakeLists.txt"]]
variables:
  FXDIV_SOURCE_DIR: $source/fxdiv
  CMAKE_C_STANDARD_INCLUDE_DIRECTORIES: $out/include
  PTHREADPOOL_BUILD_TESTS: "OFF"
  PTHREADPOOL_BUILD_BENCHMARKS: "OFF"
package:
  - [cmake, --install, $build]
