format: 3
description: The fmt library
product: tree
versions:
  "10": {debian: {package: fmtlib, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
variables:
  FMT_DOC: "OFF"
  FMT_TEST: "OFF"
package:
  - [cmake, --install, $build]
