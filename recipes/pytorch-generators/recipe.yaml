format: 5
description: The code generators in upstream's PyTorch, for a cross build of it
product: tree
shares-source: yes
disk: 2G
prepare:
  - [cp, $recipe/CMakeLists.txt, CMakeLists.txt]
variables:
  CMAKE_INSTALL_PREFIX: $out
  CMAKE_POLICY_VERSION_MINIMUM: "3.5"
package:
  - [cmake, --install, $build]
