format: 3
description: cpuinfo, which says what the CPU can do
product: tree
versions:
  "0.0": {debian: {package: cpuinfo, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
variables:
  CPUINFO_LIBRARY_TYPE: static
  CPUINFO_LOG_LEVEL: error
  CPUINFO_BUILD_TOOLS: "OFF"
  CPUINFO_BUILD_UNIT_TESTS: "OFF"
  CPUINFO_BUILD_MOCK_TESTS: "OFF"
  CPUINFO_BUILD_BENCHMARKS: "OFF"
package:
  - [cmake, --install, $build]
