format: 5
description: The packages that the requirements come to
product: wheel
driver: pep517

# A ready wheel may count on these.
run-packages: [python3-venv, libstdc++6]

features:
  clang: {default: no}
  import-check:
    description: A package that cannot be imported is a failure, and not only a warning
    default: yes

rules:
  - when: {cross: yes, compiler: clang}
    reason: the packages' builds have this too, and can then share its copy of the system
    build-packages: [llvm]

package: []
