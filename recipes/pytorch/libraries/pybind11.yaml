format: 3
description: pybind11's headers
product: tree
versions:
  "2.13": {debian: {package: pybind11, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
variables:
  PYBIND11_TEST: "OFF"
  PYBIND11_NOPYTHON: "ON"
package:
  - [cmake, --install, $build]
