# The parts of PyTorch that can be left out or added.

features:
  openblas:
    description: Matrix products and linear algebra through OpenBLAS; without it, Eigen and no torch.linalg
    default: yes
    only: {float-abi: hard}  # Debian has none for armel
    variables: {BLAS: OpenBLAS}
    build-packages: [libopenblas-dev]
    otherwise:
      reason: without OpenBLAS, and so without torch.linalg
      variables: {BLAS: Eigen}
  openmp:
    description: Operators use all the cores
    default: yes
    switches: [USE_OPENMP]
    rules:
      - {when: {feature: clang}, reason: Clang's OpenMP library, build-packages: [libomp-dev]}
  numpy:
    description: Tensors to and from NumPy
    default: yes
    only: {wheel: yes}
    switches: [USE_NUMPY]
    python-modules: [numpy]
    run-packages: [python3-numpy]
    rules:
      - {when: {before: "2.3"}, reason: NumPy 2 has another C interface, below: {numpy: "2"}}
      - {when: {}, reason: whoever has PyTorch expects it, requires: [numpy]}
      - {when: {on-suite: [bullseye, bookworm], private-system: yes}, reason: it is built for NumPy 1, requires: [numpy<2]}
  numpy-wheel:
    description: NumPy itself is built too, since pip's index has none for 32-bit ARM
    default: yes
    only: {feature: numpy, wheel: yes, cross: yes, isa: [armv5, armv6, armv7], on-suite: trixie}
    sends-along: [numpy]
  lazy:
    description: The TorchScript back end of lazy tensors
    default: yes
    otherwise:
      when: {from: "2.0"}
      variables: {BUILD_LAZY_TS_BACKEND: "OFF"}
      # The bindings call that back end all the same, except in builds that define this.
      prepare: [[sh, $shared/edit.sh, torch/csrc/lazy/python/init.cpp, -z, '/(OVRSOURCE)/s/^/#define OVRSOURCE\n/']]
  dims:
    description: functorch.dim, for tensors with named dimensions
    default: yes
    otherwise:
      when: {from: "2.0"}
      variables: {BUILD_FUNCTORCH: "OFF"}
  xnnpack:
    description: XNNPACK's kernels for inference
    default: no
    switches: [USE_XNNPACK]
    submodules: [third_party/XNNPACK, third_party/kleidiai]
    otherwise:
      when: {isa: aarch64, from: "2.7"}
      reason: KleidiAI comes with xnnpack
      variables: {USE_KLEIDIAI: "OFF"}
    rules:
      - {when: {tree: debian}, reason: the system's XNNPACK, build-packages: [libxnnpack-dev]}
  qnnpack:
    description: Quantized models on ARM
    default: no
    switches: [USE_PYTORCH_QNNPACK]
    costs: {clang: costs/qnnpack-clang.tsv, gcc: costs/qnnpack-gcc.tsv}
    rules:
      - when: {isa: [armv5, armv6, armv7, aarch64], from: "2.0"}
        reason: PyTorch would use it only if each script asked for it
        prepare:
          - [sh, $shared/edit.sh, aten/src/ATen/Context.cpp,
             "/^#if defined(C10_MOBILE) && defined(USE_PYTORCH_QNNPACK)$/s/defined(C10_MOBILE) && //"]
      - when: {isa: [armv5, armv6, armv7, aarch64], before: "2.0"}
        reason: likewise; here the last engine in a list is the usual one
        prepare:
          - [sh, $shared/edit.sh, aten/src/ATen/Context.cpp,
             '/Context::supportedQEngines/,/^}/s/^#ifdef C10_MOBILE$/#if 1/']
      - when: {isa: [armv5, armv6]}
        reason: there is no NEON
        build-packages: [libsimde-dev]
        prepare: &portable [[sh, $recipe/portable_qnnpack.sh, $shared/edit.sh, $recipe/portable_sse2.h]]
      - when: {isa: armv7, cpu-lacks: neon}
        reason: there is no NEON
        build-packages: [libsimde-dev]
        prepare: *portable
      - when: {isa: armv7, cpu-has: neon, float-abi: soft}
        reason: this system's compilers do not use NEON
        build-packages: [libsimde-dev]
        prepare: *portable
      - when: {isa: armv7, cpu-has: neon, float-abi: hard, compiler: gcc}
        reason: only Clang assembles its 32-bit kernels
        build-packages: [libsimde-dev]
        prepare: *portable
  mkldnn:
    description: oneDNN's kernels (64-bit only)
    default: no
    switches: [USE_MKLDNN]
    submodules: [third_party/ideep]
    costs: {clang: costs/mkldnn-clang.tsv}
    rules:
      - {when: {tree: debian}, reason: the system's oneDNN, build-packages: [libdnnl-dev, libideep-dev]}
      - when: {isa: [armv5, armv6, armv7, x86]}
        refuse: yes
        reason: oneDNN needs a 64-bit system; give --disable mkldnn
  acl:
    description: oneDNN uses the Arm Compute Library; both are built first
    default: no
    only: {isa: aarch64, with: [mkldnn, openmp], tree: debian, from: "2.6"}
    switches: [USE_MKLDNN_ACL]
    needs: [acl, onednn]
  distributed:
    description: torch.distributed (64-bit only)
    default: no
    switches: [USE_DISTRIBUTED]
    submodules: [third_party/gloo, third_party/tensorpipe]
    costs: {clang: costs/distributed-clang.tsv}
    rules:
      - when: {tree: debian}
        reason: the system's Gloo and TensorPipe
        build-packages: [libgloo-dev, libtensorpipe-dev, libuv1-dev]
      - when: {isa: [armv5, armv6, armv7, x86]}
        refuse: yes
        reason: Gloo needs a 64-bit system; give --disable distributed
  kineto:
    description: The Kineto profiler
    default: no
    switches: [USE_KINETO]
    costs: {clang: costs/kineto-clang.tsv, gcc: costs/kineto-gcc.tsv}
  clang-22:
    description: Clang 22 in place of the system's usual one, which takes longer
    default: yes
    # OpenMP would need its library too, and a helper the same version.
    only: {cross: yes, private-system: yes, on-suite: trixie, compiler: clang, tree: debian, from: "2.6", before: "2.7",
           helpers: no, without: [openmp, selective]}
    # The libraries, and what builds on the wheel, are the usual one's. On 32-bit ARM it passes empty structs otherwise.
    environment: {CC: clang-22, CXX: clang++-22, CXXFLAGS: -fclang-abi-compat=19}
    build-packages: [clang-22]
