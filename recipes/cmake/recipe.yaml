format: 1
description: Any CMake project, from --source DIR, installed under --out
product: tree

variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out

environment:
  # CMake would take a file that a power cut tore for up to date, because its time is right.
  CMAKE_INSTALL_ALWAYS: "1"

package:
  - [cmake, --install, $build]
