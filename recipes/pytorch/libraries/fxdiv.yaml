format: 3
description: FXdiv's headers
product: tree
versions:
  "0.0": {debian: {package: fxdiv, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables: {HEADER_DIRECTORIES: include}
package:
  - [cmake, --install, $build]
