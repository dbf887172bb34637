format: 3
description: The headers of JSON for Modern C++
product: tree
versions:
  "3.11": {debian: {package: nlohmann-json3, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables: {HEADER_DIRECTORIES: include}
package:
  - [cmake, --install, $build]
