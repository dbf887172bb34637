format: 5
description: FXdiv's headers
product: tree
versions:
  "0.0": {debian: {package: fxdiv, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libfxdiv-dev: 0.0~git20200417}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables:
  HEADER_DIRECTORIES: include
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
