format: 5
description: Eigen's headers
product: tree
versions:
  "3.4": {debian: {package: eigen3, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libeigen3-dev: "3.4"}
variables:
  EIGEN_BUILD_DOC: "OFF"
  CMAKE_Fortran_COMPILER: NOTFOUND
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
