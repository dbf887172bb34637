format: 5
description: RE2, a library of regular expressions
product: tree
# The last version that does without Abseil, which takes longer to compile than RE2 itself.
versions:
  "20220601": {debian: {package: re2, suite: bookworm, skip: ["*.debian.tar.*"]}}
build-packages: [perl, python3, unicode-data]
prepare:
  - [sh, $recipe/make_tables.sh, $shared, $nativepython, $root/usr/share/unicode]
variables:
  RE2_BUILD_TESTING: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_CXX_FLAGS_RELEASE: -O2 -DNDEBUG -ffunction-sections -fdata-sections
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
costs: {clang: costs-clang.tsv}
