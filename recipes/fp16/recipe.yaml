format: 5
description: FP16's headers
product: tree
versions:
  "0.0": {debian: {package: fp16, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libfp16-dev: 0.0~git20200514}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables:
  HEADER_DIRECTORIES: include
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
