format: 4
description: NumPy, for the 32-bit boards for which pip's index has none
product: wheel
driver: pep517

# That of the board's own system, since other wheels for it are compiled against that one.
versions:
  2.2.4:
    debian: {package: numpy, suite: trixie, needs-suite: yes}
  1.24.2:
    debian: {package: numpy, suite: bookworm, needs-suite: yes}

ignore: [build, dist]
disk: 1G

environment:
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

features:
  clang: {default: no}
  openblas:
    description: Matrix products and linear algebra through OpenBLAS; without it, NumPy's own slower code
    default: yes
    only: {float-abi: hard}  # Debian has none for armel
    build-packages: [libopenblas-dev]
    otherwise:
      when: {from: "1.26"}
      variables: {setup-args: -Dallow-noblas=true}

rules:
  - when: {cross: yes, compiler: clang}
    reason: this machine's strip cannot read the board's programs
    build-packages: [llvm]
  - when: {before: "1.26"}
    reason: its setup.py is written for Python's own distutils
    environment: {SETUPTOOLS_USE_DISTUTILS: stdlib, NPY_DISABLE_SVML: "1"}

package:
  - [cp, -R, $build/dist/., $package]

verify:
  - [python, $recipe/verify.py]
