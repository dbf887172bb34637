format: 3
description: oneDNN, with the Arm Compute Library's kernels
product: tree
versions:
  "3.7": {debian: {package: onednn, suite: trixie, skip: ["*.debian.tar.*"]}}
disk: 600M
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld, libomp-dev]}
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
  ACL_INCLUDE_DIR: $out/include
  ACL_EXTRA_INCLUDE_DIR: $out/include
  ACL_LIBRARY: $out/lib/libarm_compute.a
  # It is looked for, but nothing of it is called.
  ACL_GRAPH_LIBRARY: $out/lib/libarm_compute.a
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
