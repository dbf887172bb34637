format: 5
description: The fmt library
product: tree
versions:
  "10": {debian: {package: fmtlib, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libfmt-dev: "10"}
variables:
  FMT_DOC: "OFF"
  FMT_TEST: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
