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
  [pkgconf, python3-dev, pybind11-dev, libabsl-dev, libboost-dev, libdlpack-dev, libeigen3-dev, libflatbuffers-dev,
   flatbuffers-compiler-dev, libhowardhinnant-date-dev, libmsgsl-dev, libsafeint-dev, nlohmann-json3-dev,
   protobuf-compiler]
python-modules: [flatbuffers, numpy, packaging, setuptools, wheel]
run-packages: [python3-numpy]
requires: [numpy>=1.21.6]

patches: [patches/aligned-weights.patch]

prepare:
  # Thousands of files, which would be copied once more.
  - [rm, -rf, onnxruntime/test, csharp, java, js, winml]
  # Debian's changes name this by its path, which in a cross build is not the target's.
  - [sh, $shared/edit.sh, --if, ' /usr/include/safeint', cmake/external/onnxruntime_external_deps.cmake,
     's|INTERFACE /usr/include/safeint|INTERFACE ${CMAKE_SYSROOT}/usr/include/safeint|']
  # It would ask Clang for the processor without naming the target, and then not link cpuinfo.
  - [sh, $shared/edit.sh, cmake/onnxruntime_common.cmake,
     's/${CMAKE_C_COMPILER} -dumpmachine/echo ${CMAKE_SYSTEM_PROCESSOR}/']
  # A newer compiler's warning is no reason to stop.
  - [sh, $shared/edit.sh, cmake/CMakeLists.txt, s/COMPILE_WARNING_AS_ERROR ON/COMPILE_WARNING_AS_ERROR OFF/]
  # Only its tests ask, and with it every file would be compiled again when --model is first given.
  - [sh, $shared/edit.sh, cmake/CMakeLists.txt, /PRIVATE REDUCED_OPS_BUILD/d]

variables:
  CMAKE_BUILD_TYPE: Release
  FETCHCONTENT_FULLY_DISCONNECTED: "ON"
  ONNX_CUSTOM_PROTOC_EXECUTABLE: $root/usr/bin/protoc
  Python_EXECUTABLE: $nativepython
  CMAKE_PROJECT_onnxruntime_INCLUDE: $recipe/targets.cmake
  onnxruntime_BUILD_SHARED_LIB: "ON"
  onnxruntime_BUILD_UNIT_TESTS: "OFF"
  onnxruntime_DISABLE_ABSEIL: "ON"
  onnxruntime_DISABLE_RTTI: "OFF"
  onnxruntime_ENABLE_PYTHON: "ON"

environment:
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

features:
  pch:
    description: A precompiled header for each group of files
    default: yes
  unity:
    description: Compile several files as one, which takes less time and more memory
    default: yes
    switches: [ARMBUILD_UNITY]
  numpy-wheel:
    description: NumPy itself is built too, since pip's index has none for 32-bit ARM
    default: yes
    only: {wheel: yes, cross: yes, isa: [armv5, armv6, armv7]}
    sends-along: [numpy]
  selective:
    description: Keep only the operators and types of --model
    default: no
    switches: [onnxruntime_REDUCED_OPS_BUILD]
    prepare:
      - [$nativepython, -B, $recipe/models/reduce.py, $isa, $model]
      - [sh, $shared/edit.sh, cmake/onnxruntime_providers.cmake,
         "s|{CMAKE_BINARY_DIR}/op_reduction|{REPO_ROOT}/op_reduction|"]
      - [sh, $shared/edit.sh, onnxruntime/core/framework/session_state.cc,
         "s/\"Could not find an implementation for \"/\"This ONNX Runtime was cut down to other models. Give armbuild this
          one too, with --model, or give --disable selective. \" &/"]
    rules:
      - when: {cross: yes}
        reason: none of its operators uses RE2
        prepare:
          - [sh, $shared/edit.sh, cmake/external/onnxruntime_external_deps.cmake,
             "s/^pkg_check_modules(RE2 re2)/add_library(re2::re2 INTERFACE IMPORTED)/"]
    otherwise:
      run-packages: [python3-coloredlogs, python3-flatbuffers, python3-packaging, python3-protobuf, python3-sympy]
      requires: [coloredlogs, flatbuffers, packaging, protobuf, sympy]

rules:
  - when: {gpu: yes}
    warn: yes
    reason: this wheel will not use the board's GPU, since the recipe builds ONNX Runtime without CUDA. For that, build
      its own source on the board, with `armbuild run --` in front of the command
  - when: {cross: no}
    reason: the system's own libraries suit it
    build-packages: [libcpuinfo-dev, libonnx-dev, libprotobuf-dev, libre2-dev]
    variables: {onnxruntime_USE_FULL_PROTOBUF: "ON"}
  - when: {cross: yes}
    reason: these are linked in, since Debian's are larger, and do not suit Raspberry Pi OS on 32 bits
    needs: [protobuf-lite, onnx-lite]
    variables:
      Protobuf_LIBRARY: $libraries/lib/libprotobuf-lite.a
      Protobuf_PROTOC_EXECUTABLE: $root/usr/bin/protoc
  - when: {cross: yes, without: [selective]}
    reason: two operators search text
    needs: [re2]
    prepare:
      - [sh, $shared/edit.sh, cmake/external/onnxruntime_external_deps.cmake,
         "s/^pkg_check_modules(RE2 re2)/find_package(re2 CONFIG REQUIRED)/"]
  - {when: {cross: yes, isa: [aarch64, x86_64, x86]}, reason: it chooses kernels by the processor, needs: [cpuinfo]}
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics are library calls on 32-bit ARM, which has no kernels to choose between
    variables: {CMAKE_CXX_STANDARD_LIBRARIES: -latomic, onnxruntime_ENABLE_CPUINFO: "OFF"}
  - when: {isa: [armv5, armv6, armv7], cpu-lacks: neon}
    reason: this CPU has no NEON
    patches: [patches/scalar-kernels.patch]
  - when: {isa: armv7, compiler: clang}
    reason: Clang's assembler forgets NEON at a line `.arch`
    prepare: [[sh, $shared/edit.sh, onnxruntime/core/mlas/lib/aarch32/QgemmU8X8KernelNeon.S, '/[.]arch/a .fpu neon']]
  - {when: {wheel: no}, reason: no wheel is made, variables: {onnxruntime_ENABLE_PYTHON: "OFF"}}
  - when: {feature: selective}
    reason: the wheel has only what runs a model
    package: [[sh, $recipe/pack_reduced.sh, $python, $shared, $version, $build, $package]]
  - {when: {feature: selective}, reason: measured with MobileNetV2, cost-percent: 44}
  - when: {feature: selective, isa: [armv5, armv6, armv7], wheel: yes}
    reason: as on an emulated ARMv6, for MobileNetV2 and with NumPy
    result: {wheel: 3M, import: 28M}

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
  # The Python module has all of it linked in.
  - [find, $build/onnxruntime/capi, -name, "libonnxruntime.so*", -delete]
  - [env, -C, $build, $python, $source/setup.py, --quiet, bdist_wheel, --dist-dir, $package]

verify:
  - [python, $shared/small_network.py]
  - [python, $recipe/verify.py]

models:
  endings: [.onnx]
  read: models/read.py
  verify: [[python, -B, $recipe/models/run.py, $model]]

archives:
  libonnxruntime:
    package: [[sh, $recipe/pack_library.sh, $build, $package/libonnxruntime-$version-$isa.tar.gz]]
    verify: [[sh, $recipe/check_library.sh, $recipe/example/CMakeLists.txt, $recipe/example/load.c, $package, $shared, $model]]

costs:
  clang: costs-clang.tsv
