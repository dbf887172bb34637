# The precompiled headers of the feature pch.
# The first group whose pattern matches an object has it.

headers:
  # These define a macro that changes what Python.h, pybind11 or <math.h> declares.
  - name: none
    objects: ["*/csrc/dynamo/[cef]*", "*/MathConstants.cpp.o"]
  # These are compiled as part of ATen's core, with flags that forbid the JIT's headers.
  - name: schema-parser
    objects: ["*/frontend/error_report.cpp.o", "*/frontend/function_schema_parser.cpp.o", "*/frontend/lexer.cpp.o",
              "*/frontend/schema_type_parser.cpp.o", "*/frontend/source_range.cpp.o", "*/frontend/strtod.cpp.o"]
  # It declares the same structs as ATen.h does.
  - name: ufunc
    objects: ["*/UfuncCPU_add.cpp.o"]
  # With all of ATen.h in view, a call to roll() in TensorTransformations.h is ambiguous.
  - name: roll
    objects: ["*/native/PixelShuffle.cpp.o", "*/native/TensorTransformations.cpp.o"]
  - name: c10
    objects: ["c10/*"]
    include: [c10/util/Exception.h, c10/util/ArrayRef.h, c10/core/ScalarType.h]
  - name: core
    objects: ["*/aten/src/ATen/core/*", "*/unity_core_*"]
    include: [ATen/core/Tensor.h, ATen/core/ivalue.h, ATen/core/dispatch/Dispatcher.h]
  - name: kernels
    objects: ["*.DEFAULT.cpp.o", "*.AVX2.cpp.o", "*.AVX512.cpp.o", "*.SVE256.cpp.o"]
    include: [ATen/core/Tensor.h, ATen/Dispatch.h, ATen/Parallel.h, ATen/TensorIterator.h, ATen/cpu/vec/vec.h,
              ATen/cpu/vec/functional.h]
  # ATen.h is in all the rest: a file that needs it spends most of its time there, and one that does not
  # loses nothing, because a precompiled header is only read where it is used.
  - name: python-jit
    objects: ["*/torch_python.dir/csrc/jit/*", "*/unity_python_jit_*"]
    include: [torch/csrc/python_headers.h, ATen/ATen.h, torch/csrc/jit/python/pybind_utils.h]
  - name: python
    objects: ["*/torch_python.dir/*"]
    include: [torch/csrc/python_headers.h, ATen/ATen.h, torch/csrc/utils/pybind.h, torch/csrc/Exceptions.h,
              torch/csrc/autograd/python_variable.h, torch/csrc/autograd/function.h]
  - name: api
    objects: ["*/torch/csrc/api/*", "*/unity_api_*"]
    include: [torch/types.h, torch/nn/module.h]
  - name: jit
    objects: ["*/torch/csrc/jit/*", "*/torch/csrc/lazy/*", "*/torch/csrc/distributed/*", "*/unity_jit_*"]
    include: [ATen/ATen.h, torch/csrc/jit/ir/ir.h, torch/csrc/jit/api/module.h]
  - name: autograd
    objects: ["*/torch/csrc/autograd/*", "*/torch/csrc/inductor/*", "*/torch/csrc/profiler/*", "*/torch/csrc/utils/*",
              "*/unity_autograd_*"]
    include: [ATen/ATen.h, torch/csrc/autograd/variable.h, torch/csrc/autograd/function.h, torch/library.h]
  - name: aten
    objects: ["*/aten/src/ATen/*", "*/unity_aten_*"]
    include: [ATen/ATen.h, ATen/Operators.h, ATen/Parallel.h, ATen/TensorIterator.h,
              ATen/core/dispatch/Dispatcher.h, torch/library.h]
