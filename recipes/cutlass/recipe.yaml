format: 5
description: CUTLASS's headers
product: tree
versions:
  "3.4": {debian: {package: nvidia-cutlass, suite: trixie, component: contrib, skip: ["*.debian.tar.*"]}}
instead-of: {libcutlass-dev: "3.4.1"}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables:
  HEADER_DIRECTORIES: include;tools/util/include
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
