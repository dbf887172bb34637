format: 5
description: cpuinfo, which says what the CPU can do
product: tree
versions:
  "0.0": {debian: {package: cpuinfo, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libcpuinfo-dev: 0.0~git20240101}
variables:
  CPUINFO_LIBRARY_TYPE: static
  CPUINFO_LOG_LEVEL: error
  CPUINFO_BUILD_TOOLS: "OFF"
  CPUINFO_BUILD_UNIT_TESTS: "OFF"
  CPUINFO_BUILD_MOCK_TESTS: "OFF"
  CPUINFO_BUILD_BENCHMARKS: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
