# Debian's source has no third-party code. These are the libraries that are built first, and linked in.

features:
  libraries:
    description: Build the libraries that the system lacks, and the small ones of a wheel for another system
    default: yes
    rules:
      - when: {other-suite: yes, from: "2.0"}
        reason: Debian's source has none of its own
        needs: [cpuinfo, eigen, fmt, psimd, fp16, fxdiv, pthreadpool, json]
      - when: {other-suite: yes, from: "2.0", wheel: yes}
        reason: for the Python bindings
        needs: [pybind11]
      - {when: {other-suite: yes, from: "2.0", feature: distributed}, reason: for its web server, needs: [httplib]}
      - {when: {other-suite: yes, from: "2.0", isa: [aarch64, x86_64]}, reason: for the kernels, needs: [sleef]}
      - when: {other-suite: yes, from: "2.0"}
        reason: nor has it these, which generate code
        needs: [flatbuffers]
      - {when: {other-suite: yes, from: "2.0", without: [small]}, reason: for the exporter, needs: [protobuf, onnx]}
      - when: {bundled: yes, tree: debian, from: "2.0"}
        reason: so that the wheel needs none of them on the board
        needs: [fmt]
      - {when: {bundled: yes, tree: debian, from: "2.0", without: [small]}, reason: likewise, needs: [protobuf, onnx]}
      - when: {bundled: yes, tree: debian, from: "2.0", without: [xnnpack]}
        reason: likewise, unless they have to be those that the system's XNNPACK uses
        needs: [cpuinfo, pthreadpool]
      - when: {other-suite: yes, cross: yes, without: [small]}
        reason: the generator that was built with the library
        variables: &own-protoc
          CAFFE2_CUSTOM_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
          Protobuf_PROTOC_EXECUTABLE: $libraries/native/bin/protoc
      - when: {bundled: yes, tree: debian, from: "2.0", other-suite: no, cross: yes, without: [small]}
        reason: the generator that was built with the library
        variables: *own-protoc

rules:
  - when: {tree: debian, from: "2.0", isa: [armv5, armv6, armv7, x86]}
    reason: only the 64-bit kernels call SLEEF
    variables: {SLEEF_LIBRARY: unused}
    prepare: [[sh, $shared/edit.sh, aten/src/ATen/CMakeLists.txt, "/list(APPEND ATen_CPU_DEPENDENCY_LIBS sleef)/d"]]
  - when: {tree: debian, from: "2.0", without: [distributed]}
    reason: only torch.distributed has a web server
    variables: {HTTPLIB_LIBRARY: unused}
    prepare:
      - [sh, $shared/edit.sh, torch/CMakeLists.txt, "/^ *httplib$/d"]
      - [sh, $shared/edit.sh, caffe2/CMakeLists.txt, "/(torch_cpu PRIVATE cpp-httplib)/d"]
  - when: {own-libraries: yes}
    reason: the source looks for them in the system's places
    variables:
      CMAKE_PREFIX_PATH: $libraries
      ARMBUILD_LIBRARIES: $libraries
      CMAKE_PROJECT_Torch_INCLUDE: $recipe/own_libraries.cmake
  - when: {own-libraries: yes, cross: yes}
    reason: they lie outside the sysroot
    variables: {CMAKE_FIND_ROOT_PATH: $libraries}
  - when: {other-suite: yes, from: "2.0", wheel: yes}
    reason: those of Debian 12 and Ubuntu are too old
    newer-packages: &too-old [python3-sympy, python3-typing-extensions]
  - when: {tree: upstream, on-suite: [bullseye, bookworm, focal, jammy, noble], from: "2.2", wheel: yes}
    reason: as for Debian's source
    newer-packages: *too-old
