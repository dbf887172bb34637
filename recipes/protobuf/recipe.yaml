format: 4
description: Protocol Buffers and their compiler
product: tree
versions:
  "3.21": {debian: {package: protobuf, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libprotobuf-dev: "3.21", libprotoc-dev: "3.21", protobuf-compiler: "3.21"}
has-tools: yes
variables:
  protobuf_BUILD_TESTS: "OFF"
  protobuf_WITH_ZLIB: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
rules:
  - when: {cross: yes}
    reason: the target needs only the library
    variables: {protobuf_BUILD_PROTOC_BINARIES: "OFF"}
    skips-jobs: ["*protoc*"]
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
