format: 5
description: psimd's headers
product: tree
versions:
  "0.0": {debian: {package: psimd, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libpsimd-dev: 0.0~git20200517}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables:
  HEADER_DIRECTORIES: include
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
