format: 5
description: NumPy, for the 32-bit boards for which pip's index has none
product: wheel
driver: pep517

# Only for Debian 13 and its like: a wheel for an older system is compiled against NumPy 1, and cannot use this.
versions:
  2.2.4:
    debian: {package: numpy, suite: trixie, needs-suite: yes}

ignore: [build, dist]
disk: 1G
costs: {clang: costs-clang.tsv}

environment:
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

features:
  clang: {default: no}
  openblas:
    description: Matrix products and linear algebra through OpenBLAS; without it, NumPy's own slower code
    default: yes
    only: {float-abi: hard}  # Debian has none for armel
    build-packages: [libopenblas-dev]
    otherwise: {variables: {setup-args: -Dallow-noblas=true}}

rules:
  - when: {cross: yes, compiler: clang}
    reason: this machine's strip cannot read the board's programs
    build-packages: [llvm]

ready-wheels:
  - when: {isa: [armv6, armv7], float-abi: hard}
    name: piwheels' build for Raspberry Pi OS (pip install --extra-index-url https://www.piwheels.org/simple numpy)

package:
  - [cp, -R, $build/dist/., $package]

verify:
  - [python, $recipe/verify.py]
