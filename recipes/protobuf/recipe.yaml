format: 5
description: Protocol Buffers and their compiler
product: tree
versions:
  "3.21": {debian: {package: protobuf, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libprotobuf-dev: "3.21", libprotoc-dev: "3.21", protobuf-compiler: "3.21"}
variables:
  protobuf_BUILD_TESTS: "OFF"
  protobuf_WITH_ZLIB: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
features:
  pch: {description: A precompiled header, default: yes}
  system-protoc:
    description: In a cross build, use the protoc of the compilers' system, which is made from this very source
    default: yes
    only: {cross: yes, private-system: yes, on-suite: trixie, tree: debian}
    build-packages: [protobuf-compiler]
    rules:
      - when: {}
        reason: where one that was built would lie
        package:
          - [cmake, --install, $build]
          - [mkdir, -p, $libraries/native/bin]
          - [ln, -sf, $root/usr/bin/protoc, $libraries/native/bin]
    otherwise: {when: {cross: yes}, runs: [protobuf]}
headers:
  - name: messages
    objects: ["*"]
    include: [google/protobuf/message_lite.h, google/protobuf/repeated_field.h, google/protobuf/map.h]
rules:
  - when: {cross: yes}
    reason: the target needs only the library
    variables: {protobuf_BUILD_PROTOC_BINARIES: "OFF"}
    skips-jobs: ["*protoc*"]
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
