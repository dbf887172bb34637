format: 3
description: ONNX's C++ library
product: tree
versions:
  "1.17": {debian: {package: onnx, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
build-packages: [python3]
variables:
  ONNX_NAMESPACE: onnx
  ONNX_ML: "ON"
rules:
  - when: {cross: yes}
    reason: Protobuf has been built first, outside the sysroot
    variables:
      CMAKE_FIND_ROOT_PATH: $out
      ONNX_CUSTOM_PROTOC_EXECUTABLE: $out/native/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: $out/native/bin/protoc
package:
  - [cmake, --install, $build]
