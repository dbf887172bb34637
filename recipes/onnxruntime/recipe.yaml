format: 5
description: ONNX Runtime for the CPU, as a wheel
product: wheel

versions:
  1.21.0:
    debian: {package: onnxruntime, suite: trixie, needs-suite: yes}

cmake-directory: cmake
ignore: [build]
disk: 1G

build-packages:
  [pkgconf, python3-dev, pybind11-dev, libabsl-dev, libboost-dev, libcpuinfo-dev, libdlpack-dev, libeigen3-dev,
   libflatbuffers-dev, flatbuffers-compiler-dev, libhowardhinnant-date-dev, libmsgsl-dev, libonnx-dev, libprotobuf-dev,
   libre2-dev, libsafeint-dev, nlohmann-json3-dev, protobuf-compiler]
python-modules: [numpy, packaging, setuptools, wheel]
run-packages: [python3-coloredlogs, python3-flatbuffers, python3-numpy, python3-packaging, python3-protobuf, python3-sympy]
requires: [coloredlogs, flatbuffers, numpy>=1.21.6, packaging, protobuf, sympy]

prepare:
  # Debian's changes name this by its path, which in a cross build is not the target's.
  - [sh, $shared/edit.sh, --if, ' /usr/include/safeint', cmake/external/onnxruntime_external_deps.cmake,
     's|INTERFACE /usr/include/safeint|INTERFACE ${CMAKE_SYSROOT}/usr/include/safeint|']
  # It would ask Clang for the processor without naming the target, and then not link cpuinfo.
  - [sh, $shared/edit.sh, cmake/onnxruntime_common.cmake,
     's/${CMAKE_C_COMPILER} -dumpmachine/echo ${CMAKE_SYSTEM_PROCESSOR}/']
  # A newer compiler's warning is no reason to stop.
  - [sh, $shared/edit.sh, cmake/CMakeLists.txt, s/COMPILE_WARNING_AS_ERROR ON/COMPILE_WARNING_AS_ERROR OFF/]

variables:
  CMAKE_BUILD_TYPE: Release
  FETCHCONTENT_FULLY_DISCONNECTED: "ON"
  ONNX_CUSTOM_PROTOC_EXECUTABLE: $root/usr/bin/protoc
  Python_EXECUTABLE: $nativepython
  onnxruntime_BUILD_UNIT_TESTS: "OFF"
  onnxruntime_DISABLE_ABSEIL: "ON"
  onnxruntime_ENABLE_PYTHON: "ON"
  onnxruntime_USE_FULL_PROTOBUF: "ON"

environment:
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

features:
  pch:
    description: A precompiled header for each group of files
    default: yes

rules:
  - when: {gpu: yes}
    warn: yes
    reason: this wheel will not use the board's GPU, since the recipe builds ONNX Runtime without CUDA. For that, build
      its own source on the board, with `armbuild run --` in front of the command
  - when: {isa: [armv5, armv6, armv7], cpu-lacks: neon}
    refuse: yes
    reason: its kernels for 32-bit ARM need NEON, which this CPU lacks. `armbuild opencv` makes a wheel whose cv2.dnn
      runs many ONNX models
  - when: {isa: armv7}
    reason: 64-bit atomics are library calls on 32-bit ARM
    variables: {CMAKE_CXX_STANDARD_LIBRARIES: -latomic}
  - when: {isa: armv7, bundled: yes, private-system: yes}
    reason: it shares shared_ptrs only with Debian's ONNX, which goes into the wheel
    environment: {ARMBUILD_SHARED_PTR: atomic}
  - when: {isa: armv7, compiler: clang}
    reason: Clang's assembler forgets NEON at a line `.arch`
    prepare: [[sh, $shared/edit.sh, onnxruntime/core/mlas/lib/aarch32/QgemmU8X8KernelNeon.S, '/[.]arch/a .fpu neon']]

headers:
  - name: kernels
    objects: ["*/onnxruntime_providers.dir/*", "*/onnxruntime_framework.dir/*", "*/onnxruntime_session.dir/*"]
    include: [core/framework/op_kernel.h, core/graph/graph_viewer.h, core/platform/threadpool.h, core/util/math_cpuonly.h]
  - name: graph
    objects: ["*/onnxruntime_optimizer.dir/*"]
    include: [core/graph/graph_utils.h, core/optimizer/graph_transformer.h, core/optimizer/initializer.h,
              core/optimizer/utils.h]

package:
  # setuptools reuses these by their times, and one that was killed may have left half a file.
  - [rm, -rf, $build/build]
  - [env, -C, $build, $python, $source/setup.py, --quiet, bdist_wheel, --dist-dir, $package]

verify:
  - [python, $shared/small_network.py]
  - [python, $recipe/verify.py]

costs:
  clang: costs-clang.tsv
