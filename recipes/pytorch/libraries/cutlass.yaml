format: 3
description: CUTLASS's headers
product: tree
versions:
  "3.4": {debian: {package: nvidia-cutlass, suite: trixie, component: contrib, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
prepare: [[cp, $shared/headers-only.cmake, CMakeLists.txt]]
variables: {HEADER_DIRECTORIES: include;tools/util/include}
package:
  - [cmake, --install, $build]
