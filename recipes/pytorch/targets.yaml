# The processor, the compiler and cross builds.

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
    prepare: [[sed, -i, '/BlasKernel.cpp PROPERTIES COMPILE_FLAGS "-march=armv8.2/d', caffe2/CMakeLists.txt]]
  - when: {isa: aarch64, cpu-lacks: sve, from: "2.6"}
    reason: the CPU cannot run the SVE kernels
    variables: {CXX_SVE_FOUND: "FALSE"}
  - when: {compiler: clang, feature: openmp}
    reason: CMake would link GCC's OpenMP library beside Clang's, and parallel loops would go wrong
    variables: {OpenMP_libomp_LIBRARY: "-l:libomp.so.5"}
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics may be library calls on 32-bit ARM
    variables: {CMAKE_CXX_STANDARD_LIBRARIES: "-Wl,--push-state,--as-needed -latomic -Wl,--pop-state"}
  - when: {isa: [armv5, armv6, armv7, x86], from: "2.0"}
    reason: the source takes long for 64 bits
    patches: [patches/32-bit.patch, patches/32-bit-loops.patch]
  - when: {isa: [armv5, armv6, armv7, x86]}
    reason: the source takes size_t for 64 bits
    prepare: [[sh, $recipe/signed_counts.sh]]
  - when: {cross: yes}
    reason: the target's own programs cannot answer these
    variables:
      CAFFE2_CUSTOM_PROTOC_EXECUTABLE: $root/usr/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: $root/usr/bin/protoc
      # Its probe of a cross GCC cannot run, and it would take the old ABI, which the target's libraries do not have.
      GLIBCXX_USE_CXX11_ABI: "1"
  - when: {cross: yes, tree: debian, other-suite: no, own-libraries: no, from: "2.0"}
    reason: Debian's changes name a header by its path, and the compilers' system need not be at /
    prepare: [[sed, -i, 's|"/usr/include/fp16.h"|"$root/usr/include/fp16.h"|', cmake/Dependencies.cmake]]
  - when: {cross: yes, tree: upstream}
    reason: its protoc and SLEEF's generators are built first, for this machine
    needs: [pytorch-generators]
    variables:
      CAFFE2_CUSTOM_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
      Protobuf_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
      protobuf_BUILD_PROTOC_BINARIES: "OFF"
      NATIVE_BUILD_DIR: $libraries/native
