format: 5
description: Any CMake project, from --source DIR, installed under --out
product: tree

variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out

features:
  # An unknown project gets the compiler that a plain `cmake` would take.
  clang: {default: no}
  only-installed:
    description: Programs and libraries that are not installed, such as tests, are not built
    default: yes

package:
  - [cmake, --install, $build]
