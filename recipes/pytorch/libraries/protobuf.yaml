format: 3
description: Protocol Buffers and their compiler
product: tree
versions:
  "3.21": {debian: {package: protobuf, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
variables:
  protobuf_BUILD_TESTS: "OFF"
  protobuf_WITH_ZLIB: "OFF"
rules:
  - {when: {cross: yes}, reason: the target needs only the library, variables: {protobuf_BUILD_PROTOC_BINARIES: "OFF"}}
package:
  - [cmake, --install, $build]
