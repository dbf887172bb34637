# Where the source comes from, and what Debian's tree and upstream's each need.

versions:
  2.6.0:
    debian: {package: pytorch, suite: trixie, needs-suite: yes}
  1.13.1:
    default: no
    # Debian's own patches are left out: those in its folder do what a wheel needs.
    debian: {package: pytorch, suite: bookworm, needs-suite: yes, skip: ["*.debian.tar.*"]}

upstream:
  archive: https://github.com/pytorch/pytorch/releases/download/v$version/pytorch-v$version.tar.gz
  git: https://github.com/pytorch/pytorch.git#v$version
  archives-from: "1.10"
version-file: version.txt

unused-submodules:
  [android/*, third_party/fbgemm, third_party/fbgemm_gpu, third_party/NNPACK, third_party/QNNPACK, third_party/ittapi,
   third_party/python-*, third_party/ios-cmake, third_party/tbb, third_party/zstd, third_party/breakpad,
   third_party/onnx-tensorrt, third_party/nccl*, third_party/composable_kernel, third_party/aiter,
   third_party/VulkanMemoryAllocator, "*/googletest", "*/benchmark",
   third_party/kineto/*/dynolog/*, third_party/opentelemetry-cpp/*]

rules:
  # Debian's tree.
  - when: {tree: debian}
    reason: Debian's source has no third-party code
    variables: {ONNX_NAMESPACE: onnx, USE_SYSTEM_LIBS: "ON"}
    build-packages:
      [pkgconf, libcpuinfo-dev, libeigen3-dev, libfmt-dev, libfp16-dev, libflatbuffers-dev, flatbuffers-compiler,
       libfxdiv-dev, libonnx-dev, libprotobuf-dev, libprotoc-dev, protobuf-compiler, libpsimd-dev, libpthreadpool-dev,
       pybind11-dev]
    prepare: [[sh, $recipe/prepare.sh]]
  # Debian 12 has none for armel, where no kernel calls it.
  - {when: {tree: debian, float-abi: hard}, reason: nor has it SLEEF, build-packages: [libsleef-dev]}
  - {when: {tree: debian, other-suite: no}, reason: nor has it SLEEF, build-packages: [libsleef-dev]}
  - when: {tree: debian, from: "2.0"}
    reason: Debian 13's package
    build-packages: [libcpp-httplib-dev, flatbuffers-compiler-dev, nlohmann-json3-dev, python3-pybind11]
  - when: {tree: debian, before: "2.0"}
    reason: the tree calls itself a pre-release, and would fit its generated code to a bundled protobuf
    variables: {BUILD_CUSTOM_PROTOBUF: "OFF"}
    environment: {PYTORCH_BUILD_VERSION: $version, PYTORCH_BUILD_NUMBER: "1"}

  # Upstream's tree.
  - when: {tree: upstream}
    reason: the tree calls itself a pre-release, and CMake 4 refuses its older third-party code
    variables: {CMAKE_POLICY_VERSION_MINIMUM: "3.5"}
    environment: {PYTORCH_BUILD_VERSION: $version, PYTORCH_BUILD_NUMBER: "1"}
    prepare: [[sh, $recipe/mark_submodules.sh]]
  - when: {tree: upstream, from: "2.13", wheel: yes}
    reason: its pyproject.toml lists the licences of submodules that are not fetched
    prepare: [[$nativepython, $recipe/drop_absent_licences.py, pyproject.toml]]
  - when: {tree: upstream}
    reason: a late SLEEF would download a library that only its tests use
    variables: {SLEEF_ENABLE_TLFLOAT: "OFF"}
  - when: {tree: upstream}
    warn: yes
    reason: the recipe has never built upstream's own archive, and knows $version only from reading its sources.
      Debian's 2.6.0 and 1.13.1 have been built, and so has a 2.6.0 that was put together in upstream's shape
  - when: {isa: aarch64, from: "2.10", compiler: clang}
    reason: its linker script is GNU ld's, and with lld `import torch` would crash
    variables: {USE_PRIORITIZED_TEXT_FOR_LD: "OFF"}
  - when: {isa: aarch64, from: "2.10"}
    reason: its mimalloc would use ARMv8.1's atomics, which a Cortex-A53, A57 or A72 lacks
    variables: {MI_NO_OPT_ARCH: "ON"}
  - when: {tree: upstream, isa: aarch64, from: "2.7"}
    reason: a compiler without SVE is no error
    environment: {BUILD_IGNORE_SVE_UNAVAILABLE: "1"}
