// Put in front of a file of kernels, so that it defines only those whose ARMBUILD_KEEPS_NAME[_TYPE] is a comma.
#include "core/framework/op_kernel.h"

#define ARMBUILD_KEEP(...) __VA_ARGS__
#define ARMBUILD_DROP(...)
#define ARMBUILD_THIRD(first, second, third, ...) third
#define ARMBUILD_IF(comma) ARMBUILD_THIRD(comma, ARMBUILD_KEEP, ARMBUILD_DROP, )

#undef ONNX_CPU_OPERATOR_KERNEL
#define ONNX_CPU_OPERATOR_KERNEL(name, version, ...) \
  ARMBUILD_IF(ARMBUILD_KEEPS_##name)(ONNX_OPERATOR_KERNEL_EX( \
      name, kOnnxDomain, version, kCpuExecutionProvider, __VA_ARGS__))

#undef ONNX_CPU_OPERATOR_VERSIONED_KERNEL
#define ONNX_CPU_OPERATOR_VERSIONED_KERNEL(name, first, last, ...) \
  ARMBUILD_IF(ARMBUILD_KEEPS_##name)(ONNX_OPERATOR_VERSIONED_KERNEL_EX( \
      name, kOnnxDomain, first, last, kCpuExecutionProvider, __VA_ARGS__))

#undef ONNX_CPU_OPERATOR_TYPED_KERNEL
#define ONNX_CPU_OPERATOR_TYPED_KERNEL(name, version, type, ...) \
  ARMBUILD_IF(ARMBUILD_KEEPS_##name##_##type)(ONNX_OPERATOR_TYPED_KERNEL_EX( \
      name, kOnnxDomain, version, type, kCpuExecutionProvider, __VA_ARGS__))

#undef ONNX_CPU_OPERATOR_VERSIONED_TYPED_KERNEL
#define ONNX_CPU_OPERATOR_VERSIONED_TYPED_KERNEL(name, first, last, type, ...) \
  ARMBUILD_IF(ARMBUILD_KEEPS_##name##_##type)(ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_EX( \
      name, kOnnxDomain, first, last, type, kCpuExecutionProvider, __VA_ARGS__))

