# The precompiled headers of the feature pch.
# The first group whose pattern matches an object has it.
# Clang makes each from the one that it extends. The steps are small enough for a Pi Zero's memory.

headers:
  # These define a macro that changes what Python.h, pybind11 or <math.h> declares.
  - name: none
    objects: ["*/csrc/dynamo/[cef]*", "*/MathConstants.cpp.o"]
  # It specialises a template that the Python headers have used by then.
  - name: specialises
    objects: ["*/csrc/utils/object_ptr.cpp.o"]
  # These are compiled as part of ATen's core, with flags that forbid the JIT's headers.
  - name: schema-parser
    objects: ["*/frontend/error_report.cpp.o", "*/frontend/function_schema_parser.cpp.o", "*/frontend/lexer.cpp.o",
              "*/frontend/schema_type_parser.cpp.o", "*/frontend/source_range.cpp.o", "*/frontend/strtod.cpp.o"]
    extends: ivalue
  # It declares the same structs as ATen.h does.
  - name: ufunc
    objects: ["*/UfuncCPU_add.cpp.o"]
    extends: tensor
  # With all of ATen.h in view, a call to roll() in TensorTransformations.h is ambiguous.
  - name: roll
    objects: ["*/native/PixelShuffle.cpp.o", "*/native/TensorTransformations.cpp.o"]
    extends: ivalue
  - name: c10
    objects: ["c10/*"]
    include: [c10/util/Exception.h, c10/util/ArrayRef.h, c10/core/ScalarType.h]
  - name: core
    objects: ["*/aten/src/ATen/core/*", "*/unity_core_*"]
    extends: ivalue
    include: [ATen/core/dispatch/Dispatcher.h]
  - name: kernels
    objects: ["*.DEFAULT.cpp.o", "*.AVX2.cpp.o", "*.AVX512.cpp.o", "*.SVE256.cpp.o"]
    extends: ivalue
    include: [ATen/Context.h, ATen/Dispatch.h, ATen/Parallel.h, ATen/TensorIterator.h, ATen/cpu/vec/vec.h,
              ATen/cpu/vec/functional.h, ATen/native/DispatchStub.h]

  # ATen.h is in all the rest: a file that needs it spends most of its time there, and one that does not
  # loses nothing, because a precompiled header is only read where it is used.
  - name: python-jit
    objects: ["*/torch_python.dir/csrc/jit/*", "*/unity_python_jit_*"]
    extends: python
    include: [torch/csrc/jit/python/pybind.h, torch/csrc/jit/frontend/sugared_value.h, torch/csrc/jit/serialization/export.h]
  - name: python
    objects: ["*/torch_python.dir/*"]
    extends: python-autograd
    include: [torch/csrc/utils/pybind.h, torch/csrc/Exceptions.h, torch/csrc/autograd/python_variable.h,
              torch/csrc/utils/python_arg_parser.h]
  - name: python-autograd
    extends: python-operators
    include: [torch/library.h, torch/csrc/autograd/function.h, torch/csrc/autograd/custom_function.h]
  - name: python-operators
    extends: python-ivalue
    include: [ATen/ATen.h]
  # Python.h has to come first.
  - name: python-ivalue
    include: [torch/csrc/python_headers.h, ATen/core/Tensor.h, ATen/core/ivalue.h]

  - name: api
    objects: ["*/torch/csrc/api/*", "*/unity_api_*"]
    extends: operators
    include: [torch/types.h, torch/nn/module.h, torch/utils.h]
  - name: tensorexpr
    objects: ["*/torch/csrc/jit/tensorexpr/*", "*/unity_tensorexpr_*"]
    extends: jit
    include: [torch/csrc/jit/tensorexpr/analysis.h, torch/csrc/jit/tensorexpr/eval.h,
              torch/csrc/jit/tensorexpr/ir_simplifier.h]
  - name: jit
    objects: ["*/torch/csrc/jit/*", "*/torch/csrc/lazy/*", "*/torch/csrc/distributed/*", "*/unity_jit_*"]
    extends: operators
    include: [torch/csrc/jit/ir/ir.h, torch/csrc/jit/api/module.h, torch/csrc/jit/ir/alias_analysis.h,
              torch/csrc/jit/frontend/sugared_value.h, fstream]
  - name: derivatives
    objects: ["*/generated/VariableType_*", "*/generated/ADInplaceOrViewType_*", "*/generated/Functions*"]
    extends: autograd
    include: [torch/csrc/autograd/VariableTypeUtils.h, torch/csrc/autograd/FunctionsManual.h, ATen/RedispatchFunctions.h]
  - name: autograd
    objects: ["*/torch/csrc/autograd/*", "*/torch/csrc/inductor/*", "*/torch/csrc/profiler/*", "*/torch/csrc/utils/*",
              "*/unity_autograd_*"]
    extends: operators
    include: [torch/csrc/autograd/variable.h, torch/csrc/autograd/function.h]
  - name: vmap
    objects: ["*/ATen/functorch/BatchRules*", "*/unity_vmap_*"]
    extends: aten
    include: [ATen/functorch/BatchRulesHelper.h]
  - name: aten
    objects: ["*/aten/src/ATen/*", "*/unity_aten_*"]
    extends: operators
    include: [ATen/Parallel.h, ATen/TensorIterator.h, ATen/native/DispatchStub.h]
  - name: operators
    extends: ivalue
    include: [ATen/ATen.h, ATen/Operators.h, ATen/core/dispatch/Dispatcher.h, torch/library.h]
  - name: ivalue
    extends: tensor
    include: [ATen/core/ivalue.h]
  - name: tensor
    objects: ["*/torch_cpu.dir/serialize/*", "*/torch_cpu.dir/utils/*", "*/torch_cpu.dir/core/*"]
    include: [ATen/core/Tensor.h]
