format: 5
description: The Arm Compute Library's NEON kernels
product: tree
versions:
  "24.11": {debian: {package: arm-compute-library, suite: trixie, skip: ["*.debian.tar.*"]}}
# No instead-of: Debian's package lacks the fixed-format kernels that oneDNN calls.
disk: 200M
features:
  clang: {build-packages: [libomp-dev]}
  pch: {description: A precompiled header, default: yes}
prepare:
  - [cp, $recipe/acl.cmake, armbuild.cmake]
  - [sh, $shared/edit.sh, CMakeLists.txt, "/^add_subdirectory(src)/a include(armbuild.cmake)"]
variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
headers:
  # The assembly kernels include almost nothing.
  - name: none
    objects: ["*/arm_gemm/*", "*/arm_conv/*", "*/kernels/convolution/*"]
  - name: core
    objects: ["*"]
    include: [arm_neon.h, arm_compute/core/Helpers.h, arm_compute/core/Validate.h, arm_compute/runtime/Tensor.h]
package:
  - [cmake, --install, $build]
costs:
  clang: costs-clang.tsv
  gcc: costs-gcc.tsv
