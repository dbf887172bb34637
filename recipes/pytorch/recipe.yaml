format: 1
description: PyTorch for the CPU, as a wheel
product: wheel

versions:
  2.6.0:
    debian: {package: pytorch, suite: trixie, needs-suite: yes}

# setup.py looks for the build there.
build-directory: build
ignore: [build, dist]
disk: 3G

build-packages:
  [pkgconf, libcpuinfo-dev, libcpp-httplib-dev, libeigen3-dev, libfmt-dev, libfp16-dev, libflatbuffers-dev,
   flatbuffers-compiler, flatbuffers-compiler-dev, libfxdiv-dev, libonnx-dev, libprotobuf-dev, libprotoc-dev,
   protobuf-compiler, libpsimd-dev, libpthreadpool-dev, libsleef-dev, nlohmann-json3-dev, pybind11-dev,
   python3-dev, python3-pybind11, python3-setuptools, python3-wheel, python3-yaml, python3-typing-extensions,
   python3-packaging]
run-packages:
  [python3-filelock, python3-fsspec, python3-jinja2, python3-networkx, python3-setuptools, python3-sympy,
   python3-typing-extensions]

patches:
  - patches/relative-rpath.patch
  - patches/plain-version.patch
  - patches/newer-sympy.patch
  - patches/unoptimised-registration.patch

prepare:
  - [sh, $recipe/prepare.sh]

variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $source/torch
  Python_EXECUTABLE: $python
  BUILD_PYTHON: "ON"
  BUILD_TEST: "OFF"
  BLAS: Eigen
  ONNX_NAMESPACE: onnx
  USE_SYSTEM_LIBS: "ON"
  # A wheel cannot hold links, so a versioned library would be in it three times.
  HAVE_SOVERSION: "OFF"
  USE_CUDA: "OFF"
  USE_ROCM: "OFF"
  USE_XPU: "OFF"
  USE_MAGMA: "OFF"
  USE_FBGEMM: "OFF"
  USE_NNPACK: "OFF"
  USE_ITT: "OFF"
  USE_NUMA: "OFF"
  USE_MPI: "OFF"

environment:
  # So that one wheel loads with 4, 16 and 64 KiB pages, and under a glibc that refuses an executable stack.
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

features:
  clang:
    description: Compile with Clang and link with lld, where they are installed
    default: yes
    build-packages: [clang, lld, libomp-dev]
  pch:
    description: A precompiled header for each group of files
    default: yes
  openblas:
    description: Matrix products and linear algebra through OpenBLAS; without it, Eigen and no torch.linalg
    default: yes
    variables: {BLAS: OpenBLAS}
    build-packages: [libopenblas-dev]
  openmp:
    description: Operators use all the cores
    default: yes
    switches: [USE_OPENMP]
  numpy:
    description: Tensors to and from NumPy
    default: yes
    switches: [USE_NUMPY]
    build-packages: [python3-numpy]
    run-packages: [python3-numpy]
  xnnpack:
    description: XNNPACK's kernels for inference
    default: no
    switches: [USE_XNNPACK]
    build-packages: [libxnnpack-dev]
  qnnpack:
    description: Quantized models on ARM
    default: no
    switches: [USE_PYTORCH_QNNPACK]
  mkldnn:
    description: oneDNN's kernels (64-bit only)
    default: no
    switches: [USE_MKLDNN]
    build-packages: [libdnnl-dev, libideep-dev]
  distributed:
    description: torch.distributed, with Gloo (64-bit only)
    default: no
    switches: [USE_DISTRIBUTED]
    build-packages: [libgloo-dev, libtensorpipe-dev, libuv1-dev]
  kineto:
    description: The Kineto profiler
    default: no
    switches: [USE_KINETO]

rules:
  - when: {isa: [x86, x86_64], cpu-lacks: avx2}
    reason: the CPU cannot run the AVX2 kernels
    variables: {C_AVX2_FOUND: "FALSE", CXX_AVX2_FOUND: "FALSE"}
  - when: {isa: [x86, x86_64], cpu-lacks: avx512bw}
    reason: the CPU cannot run the AVX-512 kernels
    variables: {C_AVX512_FOUND: "FALSE", CXX_AVX512_FOUND: "FALSE"}
  - when: {compiler: clang, feature: openmp}
    reason: CMake would link GCC's OpenMP library beside Clang's, and parallel loops would go wrong
    variables: {OpenMP_libomp_LIBRARY: "-l:libomp.so.5"}
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics are library calls on 32-bit ARM
    variables: {CMAKE_CXX_STANDARD_LIBRARIES: -latomic}

# The first group whose pattern matches an object has it.
headers:
  # These define a macro that changes what Python.h, NumPy, pybind11 or <math.h> declares.
  - name: none
    objects: ["*/csrc/dynamo/*", "*/tensor_numpy.cpp.o", "*/csrc/mps/*", "*/MathConstants.cpp.o"]
  # These are compiled as part of ATen's core, with flags that forbid the JIT's headers.
  - name: schema-parser
    objects: ["*/frontend/error_report.cpp.o", "*/frontend/function_schema_parser.cpp.o", "*/frontend/lexer.cpp.o",
              "*/frontend/schema_type_parser.cpp.o", "*/frontend/source_range.cpp.o", "*/frontend/strtod.cpp.o"]
  # With all of ATen.h in view, a call to roll() in TensorTransformations.h is ambiguous.
  - name: roll
    objects: ["*/native/PixelShuffle.cpp.o", "*/native/TensorTransformations.cpp.o"]
  - name: c10
    objects: ["c10/*"]
    include: [c10/util/Exception.h, c10/util/ArrayRef.h, c10/core/ScalarType.h]
  - name: core
    objects: ["*/aten/src/ATen/core/*"]
    include: [ATen/core/Tensor.h, ATen/core/ivalue.h, ATen/core/dispatch/Dispatcher.h]
  - name: kernels
    objects: ["*.DEFAULT.cpp.o", "*.AVX2.cpp.o", "*.AVX512.cpp.o", "*.SVE256.cpp.o"]
    include: [ATen/core/Tensor.h, ATen/Dispatch.h, ATen/Parallel.h, ATen/TensorIterator.h, ATen/cpu/vec/vec.h,
              ATen/cpu/vec/functional.h]
  # ATen.h is in all the rest: a file that needs it spends most of its time there, and one that does not
  # loses nothing, because a precompiled header is only read where it is used.
  - name: python-jit
    objects: ["*/torch_python.dir/csrc/jit/*"]
    include: [torch/csrc/python_headers.h, ATen/ATen.h, torch/csrc/jit/python/pybind_utils.h]
  - name: python
    objects: ["*/torch_python.dir/*"]
    include: [torch/csrc/python_headers.h, ATen/ATen.h, torch/csrc/utils/pybind.h, torch/csrc/Exceptions.h,
              torch/csrc/autograd/python_variable.h, torch/csrc/autograd/function.h]
  - name: api
    objects: ["*/torch/csrc/api/*"]
    include: [torch/types.h, torch/nn/module.h]
  - name: jit
    objects: ["*/torch/csrc/jit/*", "*/torch/csrc/lazy/*"]
    include: [ATen/ATen.h, torch/csrc/jit/ir/ir.h, torch/csrc/jit/api/module.h]
  - name: autograd
    objects: ["*/torch/csrc/autograd/*", "*/torch/csrc/inductor/*", "*/torch/csrc/profiler/*"]
    include: [ATen/ATen.h, torch/csrc/autograd/variable.h, torch/csrc/autograd/function.h, torch/library.h]
  - name: aten
    objects: ["*/aten/src/ATen/*"]
    include: [ATen/ATen.h, ATen/Operators.h, ATen/Parallel.h, ATen/TensorIterator.h,
              ATen/core/dispatch/Dispatcher.h, torch/library.h]

package:
  - [cmake, --install, $build]
  - [$python, $recipe/make_wheel.py, $package]

verify:
  - [python, $recipe/verify.py, $features]
