format: 5
description: FlatBuffers and its compiler
product: tree
versions:
  "23": {debian: {package: flatbuffers, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libflatbuffers-dev: "23", flatbuffers-compiler: "23", flatbuffers-compiler-dev: "23"}
variables:
  FLATBUFFERS_BUILD_TESTS: "OFF"
  FLATBUFFERS_BUILD_FLATLIB: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
rules:
  - when: {cross: yes}
    reason: the target needs only the headers, and this machine the compiler
    runs: [flatbuffers]
    variables: {FLATBUFFERS_BUILD_FLATC: "OFF"}
    skips-jobs: ["*flatc*"]
  - {when: {}, reason: flatc is run once, variables: {CMAKE_CXX_FLAGS_RELEASE: -DNDEBUG}}
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
