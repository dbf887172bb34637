format: 5
description: SLEEF's vectorised mathematics
product: tree
versions:
  "3": {debian: {package: sleef, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libsleef-dev: "3.5"}
variables:
  SLEEF_BUILD_TESTS: "OFF"
  SLEEF_BUILD_GNUABI_LIBS: "OFF"
  SLEEF_BUILD_DFT: "OFF"
  SLEEF_BUILD_SCALAR_LIB: "OFF"
  SLEEF_DISABLE_SVE: "ON"
  SLEEF_DISABLE_OPENMP: "ON"
  SLEEF_ENABLE_TLFLOAT: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
rules:
  - when: {cross: yes}
    reason: its generators run here
    runs: [sleef]
    variables: {NATIVE_BUILD_DIR: $libraries/native}
package:
  - [cmake, --install, $build]
  # Its generators, which a cross build takes from a native one.
  - [mkdir, -p, $build/bin]
  - [cp, -r, $build/bin, $out]
