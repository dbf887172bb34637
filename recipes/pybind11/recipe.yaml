format: 5
description: pybind11's headers
product: tree
versions:
  "2.13": {debian: {package: pybind11, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {pybind11-dev: "2.10", python3-pybind11: "2.10"}
variables:
  PYBIND11_TEST: "OFF"
  PYBIND11_NOPYTHON: "ON"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
