format: 5
description: The headers of JSON for Modern C++
product: tree
versions:
  "3.11": {debian: {package: nlohmann-json3, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {nlohmann-json3-dev: "3.11"}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables:
  HEADER_DIRECTORIES: include
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
