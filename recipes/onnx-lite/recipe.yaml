format: 5
description: The part of ONNX's C++ library that ONNX Runtime uses
product: tree
versions:
  "1.17": {debian: {package: onnx, suite: trixie, needs-suite: yes, skip: ["*.debian.tar.*"]}}
needs: [protobuf-lite]
build-packages: [python3, protobuf-compiler]
prepare:
  # These convert a model to another version, or rewrite it.
  - [rm, onnx/version_converter/convert.cc, onnx/version_converter/helper.cc, onnx/inliner/inliner.cc,
     onnx/common/ir_pb_converter.cc, onnx/common/interned_strings.cc, onnx/common/model_helpers.cc]
  # Thousands of files, which would be copied once more.
  - [rm, -rf, docs, onnx/backend/test/data]
  # It would send its users to the Protobuf beside protoc, which is this machine's.
  - [sh, $shared/edit.sh, cmake/ONNXConfig.cmake.in, /@PROTOBUF_/d]
variables:
  ONNX_NAMESPACE: onnx
  ONNX_ML: "ON"
  ONNX_USE_LITE_PROTO: "ON"
  ONNX_USE_UNITY_BUILD: "ON"
  ONNX_CUSTOM_PROTOC_EXECUTABLE: $root/usr/bin/protoc
  Protobuf_PROTOC_EXECUTABLE: $root/usr/bin/protoc
  Protobuf_LIBRARY: $libraries/lib/libprotobuf-lite.a
  CMAKE_PROJECT_onnx_INCLUDE: $recipe/targets.cmake
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
rules:
  - when: {compiler: clang}
    reason: it runs only while a model is loaded
    variables: {CMAKE_CXX_FLAGS_RELEASE: -Oz -DNDEBUG -ffunction-sections -fdata-sections}
  - when: {compiler: gcc}
    reason: it runs only while a model is loaded
    variables: {CMAKE_CXX_FLAGS_RELEASE: -Os -DNDEBUG -ffunction-sections -fdata-sections}
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
