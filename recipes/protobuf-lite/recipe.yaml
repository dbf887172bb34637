format: 5
description: The small run-time library of Protocol Buffers, for code that the system's protoc generates
product: tree
versions:
  "3.21": {debian: {package: protobuf, suite: trixie, needs-suite: yes, skip: ["*.debian.tar.*"]}}
prepare:
  - [sh, $shared/edit.sh, cmake/install.cmake, "s/^set(_protobuf_libraries .*/set(_protobuf_libraries libprotobuf-lite)/"]
variables:
  protobuf_BUILD_PROTOC_BINARIES: "OFF"
  protobuf_BUILD_TESTS: "OFF"
  protobuf_WITH_ZLIB: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_CXX_FLAGS_RELEASE: -Os -DNDEBUG -ffunction-sections -fdata-sections
  CMAKE_INSTALL_PREFIX: $out
  CMAKE_PROJECT_protobuf_INCLUDE: $recipe/only_lite.cmake
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
