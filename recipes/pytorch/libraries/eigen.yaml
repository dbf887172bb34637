format: 3
description: Eigen's headers
product: tree
versions:
  "3.4": {debian: {package: eigen3, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
variables:
  EIGEN_BUILD_DOC: "OFF"
  CMAKE_Fortran_COMPILER: NOTFOUND
package:
  - [cmake, --install, $build]
