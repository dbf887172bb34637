format: 1
description: Any CMake project, from --source DIR, installed under --out
product: tree

variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out

package:
  - [cmake, --install, $build]
