# The cost tables are of Debian's 2.6 with the default features, and without the kernels for AVX or SVE.
# These rules say how other builds differ from that, as far as docs/measurements.md knows.
# GCC's is of one whole build, but for the headers and a file of each, which were timed apart and scaled to it.

costs:
  clang: costs-clang.tsv
  gcc: costs-gcc.tsv

rules:
  - when: {without: [lazy], from: "2.0"}
    reason: the back end and its generated files
    skips-jobs: ["*/lazy/generated/*", "*/lazy/ts_backend/*"]
  - {when: {without: [dims], from: "2.0"}, reason: its extension module, skips-jobs: ["functorch/*"]}
  - when: {wheel: no}
    reason: the Python bindings
    skips-jobs: ["*/torch_python.dir/*", lib/libtorch_python.so, "armbuild-headers/python-*", "functorch/*"]
  - {when: {feature: selective}, reason: measured with the operators of ResNet-18, cost-percent: 80}
  - {when: {without: [pch]}, reason: the headers, skips-jobs: ["armbuild-headers/*"]}
  - {when: {without: [pch], compiler: clang}, reason: measured with a helper, cost-percent: 210}
  - when: {feature: small}
    reason: measured with MobileNetV2
    skips-jobs: ["*/VariableType_*", "*/TraceType_*", "*/python_functions_*", "*/RegisterFunctionalization_*", "*/tensorexpr/*",
                 "*/dynamo/*", "*/inductor/*", "*/onnx/*", "*/functorch/*", "*/csrc/api/*", "*/runtime/static/*"]
    cost-percent: 48
  - when: {isa: [armv5, armv6, armv7], with: [selective, light-import], wheel: yes}
    reason: as on an emulated Pi Zero, for MobileNetV2 and without NumPy
    result: {wheel: 52M, import: 104M}
  - when: {isa: aarch64, with: [selective, light-import], without: [small], wheel: yes}
    reason: as on an emulated Pi Zero 2, for MobileNetV2 and without NumPy
    result: {wheel: 54M, import: 130M}
  - when: {isa: [armv5, armv6, armv7], feature: small}
    reason: as on an emulated ARMv6, for MobileNetV2 and with NumPy
    result: {wheel: 11M, import: 67M}

  - {when: {before: "2.6"}, guess: yes, reason: PyTorch $version}
  - {when: {from: "2.7"}, guess: yes, reason: PyTorch $version}
  - {when: {tree: upstream}, guess: yes, reason: "upstream's source, with its third-party code"}
  - {when: {cpu-has: avx2}, guess: yes, reason: the AVX kernels}
  - {when: {without: [pch]}, guess: yes, reason: a build without pch}
  - {when: {without: [cold-registration], compiler: clang}, guess: yes, reason: a build without cold-registration}
  - {when: {without: [shards], from: "2.6", before: "2.7"}, guess: yes, reason: a build without shards}
  - {when: {without: [lean], from: "2.6", before: "2.7"}, guess: yes, reason: a build without lean}
  - {when: {without: [unity], from: "2.6", before: "2.7"}, guess: yes, reason: a build without unity}
  - {when: {without: [cold-code], from: "2.6", before: "2.7"}, guess: yes, reason: a build without cold-code}
  - {when: {without: [out-of-line], from: "2.6", before: "2.7"}, guess: yes, reason: a build without out-of-line}
  - {when: {without: [heavy-files], from: "2.6", before: "2.7"}, guess: yes, reason: a build without heavy-files}
