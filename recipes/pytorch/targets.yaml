# The processor, the compiler and cross builds.

features:
  32-bit:
    description: On a 32-bit system, the patches for code that takes a word for 64 bits. Turn it off for a source with its own
    default: yes
    rules:
      - when: {isa: [armv5, armv6, armv7, x86], from: "2.6"}
        reason: the source takes long for 64 bits
        patches: [patches/32-bit-scalar.patch]
      - when: {isa: [armv5, armv6, armv7, x86], before: "2.0"}
        warn: yes
        reason: &unmended on 32 bits, only PyTorch 2.6.0 has all its known faults mended. In $version, a padding mask may be
          refused, infinity quantized wrongly, and a tensor of 4 GiB given too little memory
      - {when: {isa: [armv5, armv6, armv7, x86], from: "2.7"}, warn: yes, reason: *unmended}
      - when: {isa: [armv5, armv6, armv7, x86], from: "2.0", before: "2.6", tree: upstream}
        refuse: yes
        reason: the recipe's patch for 32-bit systems fits only 2.6 and later; give --version 2.6.0, or a --source whose
          c10/core/Scalar.h takes a 32-bit long, with --disable 32-bit

rules:
  - when: {isa: [x86, x86_64], cpu-lacks: avx2}
    reason: the CPU cannot run the AVX2 kernels
    variables: {C_AVX2_FOUND: "FALSE", CXX_AVX2_FOUND: "FALSE"}
  - when: {isa: [x86, x86_64], cpu-lacks: avx512bw}
    reason: the CPU cannot run the AVX-512 kernels
    variables: {C_AVX512_FOUND: "FALSE", CXX_AVX512_FOUND: "FALSE"}
  - when: {isa: x86}
    reason: the AVX kernels are written for 64 bits
    variables: {C_AVX2_FOUND: "FALSE", CXX_AVX2_FOUND: "FALSE", C_AVX512_FOUND: "FALSE", CXX_AVX512_FOUND: "FALSE"}
  - when: {isa: aarch64, from: "2.4"}
    reason: one file would be compiled for ARMv8.2 whatever the CPU, and fail on a Cortex-A53 or A72
    prepare:
      - [sh, $shared/edit.sh, --if, 'BlasKernel.*-march=', caffe2/CMakeLists.txt,
         '/BlasKernel.cpp PROPERTIES COMPILE_FLAGS "-march=armv8.2/d']
  - when: {isa: aarch64, cpu-lacks: sve, from: "2.6"}
    reason: the CPU cannot run the SVE kernels
    variables: {CXX_SVE_FOUND: "FALSE"}
  - when: {compiler: clang, feature: openmp}
    reason: CMake would link GCC's OpenMP library beside Clang's, and parallel loops would go wrong
    variables: {OpenMP_libomp_LIBRARY: "-l:libomp.so.5"}
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics may be library calls on 32-bit ARM
    variables: {CMAKE_CXX_STANDARD_LIBRARIES: "-Wl,--push-state,--as-needed -latomic -Wl,--pop-state"}
  - when: {isa: [armv5, armv6, armv7]}
    reason: on 32-bit ARM no exception passes through C code, and a failed write in torch.save would end the program
    environment: {CFLAGS: -fexceptions}
  - when: {isa: [armv5, armv6, armv7, x86], from: "2.0"}
    reason: -Werror=format would stop at a Py_ssize_t that is printed as a long
    prepare:
      - [sh, $shared/edit.sh, --if, 'save_for_backward.*%ld', torch/csrc/autograd/python_function.cpp,
         '/save_for_backward can only save variables/s/%ld/%zd/']
  - when: {isa: [armv5, armv6, armv7, x86], from: "2.0"}
    reason: every loop of TorchScript would warn of an overflow, because its jump back is unsigned
    prepare:
      - [sh, $shared/edit.sh, --if, 'JMP,.*start *-', torch/csrc/jit/runtime/interpreter/code_impl.h,
         '/JMP,/s/start - instructions_.size()/-static_cast<int64_t>(instructions_.size() - start)/']
  - when: {isa: [armv5, armv6, armv7, x86], from: "2.0"}
    reason: torch.save's older format would write eight bytes of a size_t that has four, and the file could not be loaded
    prepare:
      - [sh, $shared/edit.sh, --if, 'doWrite(fd, &numel', torch/csrc/serialization.cpp,
         's/doWrite(fd, &numel, sizeof(int64_t));/{ int64_t count = numel; doWrite(fd, \&count, sizeof count); }/']
  - when: {isa: [armv5, armv6, armv7, x86]}
    reason: the source takes size_t for 64 bits
    prepare: [[sh, $recipe/signed_counts.sh, $shared/edit.sh]]
  - when: {cross: yes}
    reason: the target's own programs cannot answer these
    variables:
      CAFFE2_CUSTOM_PROTOC_EXECUTABLE: $root/usr/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: $root/usr/bin/protoc
      # Its probe of a cross GCC cannot run, and it would take the old ABI, which the target's libraries do not have.
      GLIBCXX_USE_CXX11_ABI: "1"
  - when: {cross: yes, tree: debian, other-suite: no, own-libraries: no, from: "2.0"}
    reason: Debian's changes name a header by its path, and the compilers' system need not be at /
    prepare:
      # $root may be empty, and the edit none, so the line is first marked.
      - [sh, $shared/edit.sh, cmake/Dependencies.cmake, 's|"/usr/include/fp16.h"|"@ROOT@/usr/include/fp16.h"|']
      - [sh, $shared/edit.sh, cmake/Dependencies.cmake, 's|@ROOT@|$root|']
  - when: {cross: yes, tree: upstream}
    reason: its protoc and SLEEF's generators are built first, for this machine
    needs: [pytorch-generators]
    variables:
      CAFFE2_CUSTOM_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
      protobuf_BUILD_PROTOC_BINARIES: "OFF"
      NATIVE_BUILD_DIR: $libraries/native
