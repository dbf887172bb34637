format: 3
description: FlatBuffers and its compiler
product: tree
versions:
  "23": {debian: {package: flatbuffers, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
variables:
  FLATBUFFERS_BUILD_TESTS: "OFF"
  FLATBUFFERS_BUILD_FLATLIB: "OFF"
rules:
  - {when: {cross: yes}, reason: the target needs only the headers, variables: {FLATBUFFERS_BUILD_FLATC: "OFF"}}
  - {when: {}, reason: flatc is run once, variables: {CMAKE_CXX_FLAGS_RELEASE: -DNDEBUG}}
package:
  - [cmake, --install, $build]
