format: 5
description: ONNX's C++ library
product: tree
versions:
  "1.17": {debian: {package: onnx, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libonnx-dev: "1.17"}
needs: [protobuf]
build-packages: [python3]
variables:
  ONNX_NAMESPACE: onnx
  ONNX_ML: "ON"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
features:
  pch: {description: A precompiled header, default: yes}
headers:
  - name: schema
    objects: ["*/onnx.dir/*"]
    include: [onnx/defs/schema.h]
rules:
  - when: {cross: yes}
    reason: Protobuf has been built first, outside the sysroot
    variables:
      CMAKE_FIND_ROOT_PATH: $libraries
      ONNX_CUSTOM_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
