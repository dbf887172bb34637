format: 3
description: PyTorch for the CPU, as a wheel
product: wheel
distribution: torch

versions:
  2.6.0:
    debian: {package: pytorch, suite: trixie, needs-suite: yes}
  1.13.1:
    # Debian's own patches are left out: those below do what a wheel needs.
    debian: {package: pytorch, suite: bookworm, needs-suite: yes, skip: ["*.debian.tar.*"]}

upstream:
  archive: https://github.com/pytorch/pytorch/releases/download/v$version/pytorch-v$version.tar.gz
  git: https://github.com/pytorch/pytorch.git#v$version
  archives-from: "1.10"
  versions:
    [2.15.0, 2.14.0, 2.13.0, 2.12.0, 2.11.0, 2.10.0, 2.9.1, 2.8.0, 2.7.1, 2.6.0, 2.5.1, 2.4.1, 2.3.1, 2.2.2, 2.1.2,
     2.0.1, 1.13.1, 1.12.1, 1.11.0, 1.10.2, 1.9.1, 1.9.0]
version-file: version.txt

# setup.py looks for the build there.
build-directory: build
ignore: [build, dist]
disk: 3G

unused-submodules:
  [android/*, third_party/fbgemm, third_party/fbgemm_gpu, third_party/NNPACK, third_party/QNNPACK, third_party/ittapi,
   third_party/python-*, third_party/ios-cmake, third_party/tbb, third_party/zstd, third_party/breakpad,
   third_party/onnx-tensorrt, third_party/nccl*, third_party/composable_kernel, third_party/aiter,
   third_party/VulkanMemoryAllocator, third_party/mimalloc, "*/googletest", "*/benchmark",
   third_party/kineto/*/dynolog/*, third_party/opentelemetry-cpp/*]

build-packages: [python3-dev]
python-modules: [setuptools, yaml, typing_extensions]
run-packages: [python3-typing-extensions]

variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $source/torch
  Python_EXECUTABLE: $nativepython
  BUILD_PYTHON: "ON"
  BUILD_TEST: "OFF"
  # A wheel cannot hold links, so a versioned library would be in it three times.
  HAVE_SOVERSION: "OFF"
  USE_ROCM: "OFF"
  USE_XPU: "OFF"
  USE_FBGEMM: "OFF"
  USE_NNPACK: "OFF"
  USE_ITT: "OFF"
  USE_NUMA: "OFF"
  USE_MPI: "OFF"
  # armbuild runs ccache itself, so that it can tell a hit from a compile.
  USE_CCACHE: "OFF"

environment:
  # So that one wheel loads with 4, 16 and 64 KiB pages, and under a glibc that refuses an executable stack.
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

features:
  clang:
    description: Compile with Clang and link with lld, where they are installed
    default: yes
    build-packages: [clang, lld]
  pch:
    description: A precompiled header for each group of files
    default: yes
  cold-registration:
    description: The functions that register operators at import are left unoptimised by Clang
    default: yes
  shards:
    description: The generated files in more and smaller pieces
    default: yes
    only: {from: "2.6", before: "2.7"}
    patches: [patches/shards.patch]
  lean:
    description: Nothing is compiled that is not installed, and no header is precompiled twice
    default: yes
    only: {from: "2.6", before: "2.7"}
    patches: [patches/lean.patch]
  unity:
    description: Small files are compiled in groups
    default: yes
    only: {tree: debian, from: "2.6", before: "2.7", without: [cuda]}
    prepare: [[sh, $recipe/add_unity.sh, $recipe/unity.cmake, $recipe/unity-2.6.txt]]
  hot-loops:
    description: Two loops of convolution and pooling are put so that Clang makes them as fast as GCC does
    default: yes
    only: {from: "2.6", before: "2.7"}
    patches: [patches/hot-loops.patch]
  selective:
    description: Only the operators of --set OPERATORS=NAME,NAME, which record_operators.py finds for a model
    default: no
    only: {from: "2.6", before: "2.7"}
    patches: [patches/selective.patch]
    variables: {ARMBUILD_SELECT_OPERATORS: $recipe/select_operators.py}
  libraries:
    description: On another system than Debian 13, build the libraries that it lacks
    default: yes
  openblas:
    description: Matrix products and linear algebra through OpenBLAS; without it, Eigen and no torch.linalg
    default: yes
    only: {float-abi: hard}  # Debian has none for armel
    variables: {BLAS: OpenBLAS}
    build-packages: [libopenblas-dev]
  openmp:
    description: Operators use all the cores
    default: yes
    switches: [USE_OPENMP]
  numpy:
    description: Tensors to and from NumPy
    default: yes
    only: {wheel: yes}
    switches: [USE_NUMPY]
    python-modules: [numpy]
    run-packages: [python3-numpy]
  lazy:
    description: The TorchScript back end of lazy tensors
    default: yes
  dims:
    description: functorch.dim, for tensors with named dimensions
    default: yes
  xnnpack:
    description: XNNPACK's kernels for inference
    default: no
    switches: [USE_XNNPACK]
    submodules: [third_party/XNNPACK, third_party/kleidiai]
  qnnpack:
    description: Quantized models on ARM
    default: no
    switches: [USE_PYTORCH_QNNPACK]
    costs: {clang: costs/qnnpack-clang.tsv, gcc: costs/qnnpack-gcc.tsv}
  mkldnn:
    description: oneDNN's kernels (64-bit only)
    default: no
    switches: [USE_MKLDNN]
    submodules: [third_party/ideep]
    costs: {clang: costs/mkldnn-clang.tsv}
  acl:
    description: oneDNN uses the Arm Compute Library; both are built first
    default: no
    only: {isa: aarch64, with: [mkldnn, openmp], tree: debian, from: "2.6"}
    switches: [USE_MKLDNN_ACL]
  distributed:
    description: torch.distributed (64-bit only)
    default: no
    switches: [USE_DISTRIBUTED]
    submodules: [third_party/gloo, third_party/tensorpipe]
    costs: {clang: costs/distributed-clang.tsv}
  kineto:
    description: The Kineto profiler
    default: no
    switches: [USE_KINETO]
    costs: {clang: costs/kineto-clang.tsv, gcc: costs/kineto-gcc.tsv}
  cuda:
    description: NVIDIA GPUs, through the CUDA toolkit that is installed
    default: no
    unmeasured: yes
    switches: [USE_CUDA]
    variables:
      USE_NCCL: "OFF"
      CMAKE_CUDA_COMPILER: $nvcc
      CMAKE_PROJECT_INCLUDE_BEFORE: $recipe/find_cuda.cmake
      TORCH_CUDA_ARCH_LIST: $gpu
    submodules: [third_party/cub, third_party/cutlass, third_party/cudnn_frontend, third_party/NVTX,
                 third_party/flash-attention]
  attention:
    description: The fused attention kernels for CUDA, which take several GB each to compile
    default: no
    only: {feature: cuda}
    switches: [USE_FLASH_ATTENTION, USE_MEM_EFF_ATTENTION]
  magma:
    description: The parts of torch.linalg that need MAGMA on a GPU; it is built first
    default: no
    only: {with: [cuda, openblas, openmp]}  # it calls both, and is linked with neither itself
    switches: [USE_MAGMA]

presets:
  minimal:
    lacks: quantized models, lazy tensors, functorch.dim, and all that default lacks
    switches:
      - {when: {}, disable: [lazy, dims]}
      - &no-openblas {when: {sysroot-lacks: libopenblas.so}, disable: [openblas]}
      - &no-openmp {when: {compiler: clang, sysroot-lacks: libomp.so.5}, disable: [openmp]}
  default:
    lacks: oneDNN, XNNPACK, torch.distributed and the Kineto profiler; quantized models, except on aarch64
    switches:
      - {when: {isa: aarch64, from: "2.0"}, enable: [qnnpack]}
      - *no-openblas
      - *no-openmp
  full:
    lacks: FBGEMM, NNPACK and MKL; on 32 bits also oneDNN, torch.distributed, XNNPACK and QNNPACK
    switches:
      - {when: {}, enable: [kineto]}
      - {when: {isa: [aarch64, x86_64]}, enable: [qnnpack, xnnpack, mkldnn, distributed]}
      - {when: {isa: aarch64}, enable: [acl]}
      - *no-openblas
      - *no-openmp

# None of these has been run on a Jetson.
pins:
  # Its Python 3.6 ends there, and its GCC miscompiles the NEON kernels.
  - {when: {jetpack: "4"}, version: 1.10.2, enable: [cuda, clang]}
  # The last for which NVIDIA made a wheel; it uses GCC.
  - {when: {jetpack: "5"}, version: 2.1.2, enable: [cuda], disable: [clang]}
  # The last that its CMake 3.22 allows.
  - {when: {jetpack: "6"}, version: 2.7.1, enable: [cuda], disable: [clang]}

# In the order in which they need each other.
libraries:
  cpuinfo:
    when: &elsewhere {other-suite: yes, from: "2.0", feature: libraries}
    instead-of: {libcpuinfo-dev: 0.0~git20240101}
  eigen: {when: *elsewhere, instead-of: {libeigen3-dev: "3.4"}}
  fmt: {when: *elsewhere, instead-of: {libfmt-dev: "10"}}
  psimd: {when: *elsewhere, instead-of: {libpsimd-dev: 0.0~git20200517}}
  fp16: {when: *elsewhere, instead-of: {libfp16-dev: 0.0~git20200514}}
  fxdiv: {when: *elsewhere, instead-of: {libfxdiv-dev: 0.0~git20200417}}
  pthreadpool: {when: *elsewhere, instead-of: {libpthreadpool-dev: 0.0~git20210507}}
  httplib: {when: *elsewhere, instead-of: {libcpp-httplib-dev: "0.11"}}
  json: {when: *elsewhere, instead-of: {nlohmann-json3-dev: "3.11"}}
  pybind11:
    when: {other-suite: yes, from: "2.0", feature: libraries, wheel: yes}
    instead-of: {pybind11-dev: "2.10", python3-pybind11: "2.10"}
  sleef: {when: *elsewhere, has-tools: yes, instead-of: {libsleef-dev: "3.6"}}
  flatbuffers:
    when: *elsewhere
    has-tools: yes
    instead-of: {libflatbuffers-dev: "23", flatbuffers-compiler: "23", flatbuffers-compiler-dev: "23"}
  protobuf:
    when: *elsewhere
    has-tools: yes
    instead-of: {libprotobuf-dev: "3.21", libprotoc-dev: "3.21", protobuf-compiler: "3.21"}
  onnx: {when: *elsewhere, instead-of: {libonnx-dev: "1.17"}}
  cutlass: {when: {feature: cuda, tree: debian, from: "2.0"}, instead-of: {libcutlass-dev: "3.4.1"}}
  magma: {when: {feature: magma}, instead-of: {libmagma-dev: "2.5.4"}}
  # Debian's own ACL lacks the fixed-format kernels that oneDNN calls, and its oneDNN is built without ACL.
  acl: {when: {feature: acl}}
  onednn: {when: {feature: acl}}

# Where several rules name one tool, the strictest comes last.
rules:
  # Debian's tree.
  - when: {tree: debian}
    reason: Debian's source has no third-party code
    variables: {ONNX_NAMESPACE: onnx, USE_SYSTEM_LIBS: "ON"}
    build-packages:
      [pkgconf, libcpuinfo-dev, libeigen3-dev, libfmt-dev, libfp16-dev, libflatbuffers-dev, flatbuffers-compiler,
       libfxdiv-dev, libonnx-dev, libprotobuf-dev, libprotoc-dev, protobuf-compiler, libpsimd-dev, libpthreadpool-dev,
       libsleef-dev, pybind11-dev]
    prepare: [[sh, $recipe/prepare.sh]]
  - when: {tree: debian, from: "2.0"}
    reason: Debian 13's package
    build-packages: [libcpp-httplib-dev, flatbuffers-compiler-dev, nlohmann-json3-dev, python3-pybind11]
    patches:
      - patches/relative-rpath.patch
      - patches/plain-version.patch
      - patches/newer-sympy.patch
      - patches/users-need-no-protobuf.patch
  - when: {tree: debian, from: "2.0", feature: cold-registration}
    reason: each of the generated blocks
    patches: [patches/unoptimised-registration.patch]
  - when: {tree: debian, before: "2.0"}
    reason: the tree calls itself a pre-release, and would fit its generated code to a bundled protobuf
    variables: {BUILD_CUSTOM_PROTOBUF: "OFF"}
    environment: {PYTORCH_BUILD_VERSION: $version, PYTORCH_BUILD_NUMBER: "1"}
    patches: [patches/1.13-system-libraries.patch, patches/1.13-without-kineto.patch, patches/1.13-newer-fmt.patch]
  - when: {tree: debian, before: "2.0", feature: cold-registration}
    reason: the macro of every block
    prepare: [[sh, $recipe/cold_registration.sh]]
  - when: {tree: debian, feature: xnnpack}
    reason: the system's XNNPACK
    build-packages: [libxnnpack-dev]
  - when: {tree: debian, feature: mkldnn}
    reason: the system's oneDNN
    build-packages: [libdnnl-dev, libideep-dev]
  - when: {tree: debian, feature: distributed}
    reason: the system's Gloo and TensorPipe
    build-packages: [libgloo-dev, libtensorpipe-dev, libuv1-dev]

  # Upstream's tree.
  - when: {tree: upstream}
    reason: the tree calls itself a pre-release, and CMake 4 refuses its older third-party code
    variables: {CMAKE_POLICY_VERSION_MINIMUM: "3.5"}
    environment: {PYTORCH_BUILD_VERSION: $version, PYTORCH_BUILD_NUMBER: "1"}
    prepare: [[sh, $recipe/mark_submodules.sh]]
  - when: {tree: upstream, feature: cold-registration}
    reason: the macro of every block
    prepare: [[sh, $recipe/cold_registration.sh]]
  - when: {tree: upstream, isa: aarch64, from: "2.7"}
    reason: a compiler without SVE is no error
    environment: {BUILD_IGNORE_SVE_UNAVAILABLE: "1"}

  # The versions.
  - when: {before: "2.4"}
    reason: older versions have other names, and Caffe2's parts
    variables: {PYTHON_EXECUTABLE: $nativepython, BUILD_CAFFE2: "OFF", USE_QNNPACK: "OFF", USE_BREAKPAD: "OFF"}
  - when: {from: "2.0"}
    reason: what torch imports
    run-packages: [python3-filelock, python3-fsspec, python3-jinja2, python3-networkx, python3-setuptools, python3-sympy]
  - when: {from: "2.14"}
    reason: CMake installs the Python parts only for scikit-build-core, which armbuild stands in for
    variables: {SKBUILD: "2", SKBUILD_PLATLIB_DIR: $build/platlib, CMAKE_INSTALL_PREFIX: $build/platlib/torch}
    python-modules: [scikit_build_core]
  - {when: {}, reason: its build checks that, at-least: {gcc: "5.4", cmake: "3.10", python: "3.6"}}
  - {when: {from: "1.11"}, reason: its build checks that, at-least: {python: "3.7"}}
  - {when: {from: "1.12"}, reason: its build checks that, at-least: {gcc: "7", cmake: "3.13"}}
  - {when: {from: "2.0"}, reason: its build checks that, at-least: {cmake: "3.18", python: "3.8"}}
  - {when: {from: "2.2"}, reason: it is written in C++17, at-least: {gcc: "9.3", clang: "9"}}
  - {when: {from: "2.5"}, reason: its build checks that, at-least: {python: "3.9"}}
  - {when: {from: "2.8"}, reason: its build checks that, at-least: {cmake: "3.27"}}
  - {when: {from: "2.9"}, reason: its build checks that, at-least: {python: "3.10", setuptools: "70.1"}}
  - {when: {from: "2.12"}, reason: it is written in C++20, at-least: {gcc: "11.3", clang: "16"}}
  - {when: {before: "2.13"}, reason: it uses the interpreter's insides, below: {python: "3.15"}}
  - {when: {before: "2.9"}, reason: it uses the interpreter's insides, below: {python: "3.14"}}
  - {when: {before: "2.5"}, reason: it uses the interpreter's insides, below: {python: "3.13"}}
  - {when: {before: "2.2"}, reason: it uses the interpreter's insides, below: {python: "3.12"}}
  - {when: {before: "1.13"}, reason: it uses the interpreter's insides, below: {python: "3.11"}}
  - {when: {before: "2.1", tree: upstream}, reason: its headers lack <cstdint>, below: {gcc: "13"}}
  - {when: {before: "2.3", feature: numpy}, reason: NumPy 2 has another C interface, below: {numpy: "2"}}
  - {when: {isa: aarch64}, reason: GCC 7 and 8 miscompile the NEON kernels; Clang does not, at-least: {gcc: "9"}}

  # The parts that --product and a preset leave out.
  - {when: {wheel: yes}, reason: to make the wheel, python-modules: [wheel]}
  - {when: {wheel: yes, from: "2.0"}, reason: its setup.py imports that, python-modules: [packaging]}
  - {when: {wheel: no}, reason: no wheel is made, variables: {BUILD_PYTHON: "OFF", BUILD_FUNCTORCH: "OFF"}}
  - when: {from: "2.0", without: [lazy]}
    reason: lazy is off
    variables: {BUILD_LAZY_TS_BACKEND: "OFF"}
    # The bindings call that back end all the same, except in builds that define this.
    prepare: [[sed, -i, "1i #define OVRSOURCE", torch/csrc/lazy/python/init.cpp]]
  - {when: {without: [openblas]}, reason: "without OpenBLAS, and so without torch.linalg", variables: {BLAS: Eigen}}
  - {when: {from: "2.0", without: [dims]}, reason: dims is off, variables: {BUILD_FUNCTORCH: "OFF"}}

  # CUDA.
  - {when: {feature: cuda}, reason: for --enable cuda, at-least: {cuda: "10.2"}}
  - {when: {feature: cuda, from: "2.0"}, reason: its build checks that, at-least: {cuda: "11.0"}}
  - {when: {feature: cuda, from: "2.9"}, reason: its build checks that, at-least: {cuda: "12.0"}}
  - {when: {feature: cuda, before: "2.9"}, reason: it is older than CUDA 13, below: {cuda: "13"}}
  - {when: {feature: cuda, before: "2.0"}, reason: it is older than CUDA 12, below: {cuda: "12"}}
  - when: {feature: cuda, tree: debian}
    reason: Debian's source lacks cuDNN's front end; with libcudnn-frontend-dev, give --set USE_CUDNN=ON
    variables: {USE_CUDNN: "OFF"}
  - when: {feature: cuda, jetpack: "4"}
    reason: a Nano or TX2 has too few registers for blocks of 1,024 threads
    prepare: [[sh, $recipe/smaller_blocks.sh]]
  - {when: {feature: cuda, cross: yes}, refuse: yes, reason: CUDA is built only on the machine that has the toolkit}
  - when: {with: [cuda, distributed], tree: debian}
    refuse: yes
    reason: cuda and distributed together need gloo_cuda, which the system's Gloo lacks; --disable one of them,
      or give --source upstream

  # The processor.
  - when: {isa: [x86, x86_64], cpu-lacks: avx2}
    reason: the CPU cannot run the AVX2 kernels
    variables: {C_AVX2_FOUND: "FALSE", CXX_AVX2_FOUND: "FALSE"}
  - when: {isa: [x86, x86_64], cpu-lacks: avx512bw}
    reason: the CPU cannot run the AVX-512 kernels
    variables: {C_AVX512_FOUND: "FALSE", CXX_AVX512_FOUND: "FALSE"}
  - when: {isa: aarch64, cpu-lacks: sve, from: "2.6"}
    reason: the CPU cannot run the SVE kernels
    variables: {CXX_SVE_FOUND: "FALSE"}
  - when: {compiler: clang, feature: openmp}
    reason: CMake would link GCC's OpenMP library beside Clang's, and parallel loops would go wrong
    variables: {OpenMP_libomp_LIBRARY: "-l:libomp.so.5"}
  - when: {with: [clang, openmp]}
    reason: Clang's OpenMP library
    build-packages: [libomp-dev]
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics are library calls on 32-bit ARM
    variables: {CMAKE_CXX_STANDARD_LIBRARIES: -latomic}
  - when: {isa: [armv5, armv6, armv7, x86], tree: debian, from: "2.0"}
    reason: the source takes long for 64 bits
    patches: [patches/32-bit.patch]
  - when: {cross: yes}
    reason: the target's own programs cannot answer these
    variables:
      CAFFE2_CUSTOM_PROTOC_EXECUTABLE: /usr/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: /usr/bin/protoc
      # Its probe of a cross GCC cannot run, and it would take the old ABI, which the target's libraries do not have.
      GLIBCXX_USE_CXX11_ABI: "1"
  - when: {own-libraries: yes}
    reason: the source looks for them in the system's places
    variables:
      CMAKE_PREFIX_PATH: $libraries
      ARMBUILD_LIBRARIES: $libraries
      CMAKE_PROJECT_Torch_INCLUDE: $recipe/own_libraries.cmake
  - when: {other-suite: yes, from: "2.0"}
    reason: Debian's changes expect shared libraries in /usr
    patches: [patches/static-libraries.patch]
  - when: {own-libraries: yes, cross: yes}
    reason: they lie outside the sysroot
    variables: {CMAKE_FIND_ROOT_PATH: $libraries}
  - when: {other-suite: yes, cross: yes}
    reason: the generator that was built with the library
    variables:
      CAFFE2_CUSTOM_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
  - when: {cross: yes, tree: upstream}
    refuse: yes
    reason: a cross build of upstream's tree would need native builds of its protoc and sleef's generators; use
      Debian's source, with --system debian:trixie or raspios:trixie
  - when: {isa: [armv5, armv6, armv7, x86], feature: mkldnn}
    refuse: yes
    reason: oneDNN needs a 64-bit system; give --disable mkldnn
  - when: {isa: [armv5, armv6, armv7, x86], feature: distributed}
    refuse: yes
    reason: Gloo needs a 64-bit system; give --disable distributed
  - when: {isa: [armv5, armv6, armv7, x86], feature: cuda}
    refuse: yes
    reason: CUDA needs a 64-bit system; give --disable cuda

# The first whose condition holds is the one that is mentioned.
ready-wheels:
  - when: {feature: cuda, jetpack: "4", before: "1.11"}
    name: NVIDIA's wheel for JetPack 4 (it comes without torchvision)
    below: {python: "3.7"}
  - when: {feature: cuda, jetpack: "5", from: "1.11", before: "2.2"}
    name: NVIDIA's wheel for JetPack 5 (it comes without torchvision)
    at-least: {python: "3.8"}
    below: {python: "3.9"}
  - when: {feature: cuda, jetpack: "6", from: "2.2", before: "2.6"}
    name: NVIDIA's wheel for JetPack 6 (it comes without torchvision)
    at-least: {python: "3.10"}
    below: {python: "3.11"}
  - when: {feature: cuda, jetpack: ["4", "5", "6"]}
    name: NVIDIA's wheel
    flaw: none of this version is known for this JetPack, and the official one cannot use a Jetson's GPU
  - when: {feature: cuda, isa: aarch64}
    name: &official the official wheel (pip install torch==$version)
    flaw: it has no code for most GPUs; PyTorch's own index has CUDA wheels for some server ones
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.0.0, before: 2.1.0}
    name: *official
    flaw: &illegal it has been seen to hit illegal instructions on ARMv8.0 CPUs such as a Pi 4's
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.4.0, before: 2.4.1}
    name: *official
    flaw: *illegal
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.6.0, before: 2.6.1}
    name: *official
    flaw: *illegal
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.10.0, before: 2.10.1}
    name: *official
    flaw: *illegal
  - when: {isa: aarch64, from: "2.6"}
    name: *official
    at-least: {glibc: "2.28", python: "3.9"}
  - when: {isa: aarch64}
    name: *official
    at-least: {glibc: "2.17"}

# The first group whose pattern matches an object has it.
headers:
  # These define a macro that changes what Python.h, NumPy, pybind11 or <math.h> declares.
  - name: none
    objects: ["*/csrc/dynamo/[cef]*", "*/tensor_numpy.cpp.o", "*/MathConstants.cpp.o"]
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

package:
  - [cmake, --install, $build]
  - [$python, $recipe/make_wheel.py, $package]

verify:
  - [python, $recipe/verify.py, $features]

archives:
  libtorch:
    package: [[sh, $recipe/make_libtorch.sh, $build, $package/libtorch-$version-$isa.tar.gz]]
    verify: [[sh, $recipe/check_libtorch.sh, $recipe/example/CMakeLists.txt, $recipe/example/main.cpp, $package, $shared]]

tune: tune.py

costs:
  clang: costs-clang.tsv
  gcc: costs-gcc.tsv
