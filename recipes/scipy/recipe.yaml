format: 5
description: SciPy, for the 32-bit boards for which pip's index has none
product: wheel
driver: pep517

# Only for Debian 13 and its like: older systems have too old a Meson, Cython and pybind11.
versions:
  1.15.3:
    debian: {package: scipy, suite: trixie, needs-suite: yes}

ignore: [build, build-install, dist]
disk: 1G
costs: {clang: costs-clang.tsv}

build-packages: [libopenblas-dev, python3-numpy]
requires: ["numpy<2.5,>=1.23.5"]

environment:
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

# The build is at -O2, as Debian's is, and has no tests and no Pythran. SciPy has all of Pythran's modules in Cython or
# Python as well, so no function is missing. RBFInterpolator, linalg.funm and a few functions of stats are slower.
prepare:
  - [sh, $recipe/prepare.sh, $shared/edit.sh]

rules:
  - when: {float-abi: soft}
    reason: SciPy needs a system with hard float; Debian has no OpenBLAS for armel, and SciPy's tests crash there
    refuse: yes
  - when: {cross: yes, compiler: clang}
    reason: this machine's strip cannot read the board's programs
    build-packages: [llvm]
  - when: {cross: no}
    reason: SciPy has Fortran in it
    build-packages: [gfortran]
  - when: {cross: yes, private-system: yes, isa: [armv6, armv7]}
    reason: SciPy has Fortran in it
    build-packages: [gfortran-arm-linux-gnueabihf]
  - when: {cross: yes, private-system: yes, isa: aarch64}
    reason: SciPy has Fortran in it
    build-packages: [gfortran-aarch64-linux-gnu]

ready-wheels:
  - when: {isa: [armv6, armv7], float-abi: hard}
    name: piwheels' build for Raspberry Pi OS (pip install --extra-index-url https://www.piwheels.org/simple scipy)

package:
  - [cp, -R, $build/dist/., $package]

verify:
  - [python, $recipe/verify.py]
