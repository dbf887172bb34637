format: 5
description: oneDNN, with the Arm Compute Library's kernels
product: tree
versions:
  "3.7": {debian: {package: onednn, suite: trixie, skip: ["*.debian.tar.*"]}}
# No instead-of: Debian's package is built without ACL.
needs: [acl]
disk: 600M
features:
  clang: {build-packages: [libomp-dev]}
  pch: {description: Precompiled headers, default: yes}
patches: [acl-24.11.patch]
variables:
  DNNL_LIBRARY_TYPE: STATIC
  DNNL_BUILD_TESTS: "OFF"
  DNNL_BUILD_EXAMPLES: "OFF"
  DNNL_BUILD_DOC: "OFF"
  # The profile's flags name the CPU.
  DNNL_ARCH_OPT_FLAGS: ""
  DNNL_AARCH64_USE_ACL: "ON"
  ACL_INCLUDE_DIR: $libraries/include
  ACL_EXTRA_INCLUDE_DIR: $libraries/include
  ACL_LIBRARY: $libraries/lib/libarm_compute.a
  # It is looked for, but nothing of it is called.
  ACL_GRAPH_LIBRARY: $libraries/lib/libarm_compute.a
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
headers:
  - name: none
    objects: ["*/xbyak_aarch64/*"]
  # With the graph's header in view, its data_type would name another type.
  - name: platform
    objects: ["*/graph/backend/dnnl/*/platform.cpp.o"]
  - name: graph
    objects: ["*/graph/backend/dnnl/*"]
    include: [graph/backend/dnnl/common.hpp, graph/interface/graph.hpp]
  - name: primitives
    objects: ["src/cpu/*", "src/common/*"]
    include: [common/primitive.hpp, common/dnnl_thread.hpp]
package:
  - [cmake, --install, $build]
costs:
  clang: costs-clang.tsv
  gcc: costs-gcc.tsv
