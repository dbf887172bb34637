format: 3
description: SLEEF's vectorised mathematics
product: tree
versions:
  "3": {debian: {package: sleef, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
variables:
  SLEEF_BUILD_TESTS: "OFF"
  SLEEF_BUILD_GNUABI_LIBS: "OFF"
  SLEEF_BUILD_DFT: "OFF"
  SLEEF_BUILD_SCALAR_LIB: "OFF"
  SLEEF_DISABLE_SVE: "ON"
  SLEEF_DISABLE_OPENMP: "ON"
  SLEEF_ENABLE_TLFLOAT: "OFF"
rules:
  - {when: {cross: yes}, reason: its generators run here, variables: {NATIVE_BUILD_DIR: $out/native}}
package:
  - [cmake, --install, $build]
  # Its generators, which a cross build takes from a native one.
  - [mkdir, -p, $build/bin]
  - [cp, -r, $build/bin, $out]
