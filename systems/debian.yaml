format: 2
description: Debian
package-manager: apt
python: /usr/bin/python3

archive:
  # This machine's may be missing, or older than the suite.
  keyring: [/usr/share/keyrings/debian-archive-keyring.gpg, keys/debian.asc]
  components: [main]
  mirrors: ["*/debian/"]
  # Raspberry Pi's and Docker's own archives have the same path, and none of Debian's sources.
  not-mirrors: ["*raspberrypi*", "*/linux/debian/"]

# The tools of a suite that still changes are asked once it has been set up.
suites:
  bullseye: {number: "11", python: 3.9.2, gcc: 10.2.1, clang: 11.0.1, cmake: 3.18.4, glibc: "2.31"}
  bookworm: {number: "12", python: 3.11.2, gcc: 12.2.0, clang: 14.0.6, cmake: 3.25.1, glibc: "2.36"}
  trixie: {number: "13", python: 3.13.5, gcc: 14.2.0, clang: 19.1.7, cmake: 3.31.6, glibc: "2.41"}
  forky: {number: "14"}
  duke: {}
  sid: {}
  oldoldstable: {}
  oldstable: {}
  stable: {}
  testing: {}
  unstable: {}

# Where several have an instruction set, the first is the usual one.
ports:
  arm64: {isa: aarch64, cross-gcc: g++-aarch64-linux-gnu}
  armhf: {isa: armv7, cross-gcc: g++-arm-linux-gnueabihf}
  armel:
    isa: [armv5, armv6, armv7]
    float-abi: soft
    cross-gcc: g++-arm-linux-gnueabi
    not-in: [forky, duke, sid, testing, unstable]
  amd64: {isa: x86_64}
  i386: {isa: x86}

packages:
  base: ["?essential", mawk]
  moved: [patchelf]
  root: [g++, cmake, ninja-build, dpkg-dev, patch]
  cross-root: [qemu-user, pkgconf, python3-pyelftools]
  sysroot: [g++]  # for libstdc++
  libc: [libc6-dev]
  # For a build system, in the root and in the sysroot. dh-python knows which package has which Python distribution.
  drivers:
    pep517: [dh-python, python3-venv, python3-setuptools, python3-wheel, python3-setuptools-scm, python3-mesonpy,
             python3-scikit-build-core, python3-pybind11, cython3, patchelf]
  # Those of them that a suite lacks.
  not-in:
    bullseye: [python3-mesonpy, python3-scikit-build-core]
    bookworm: [python3-scikit-build-core]
    oldoldstable: [python3-mesonpy, python3-scikit-build-core]
    oldstable: [python3-scikit-build-core]
  # By suite, libraries that a build takes as they are, where it would otherwise build its own.
  versions:
    bookworm:
      {libeigen3-dev: 3.4.0, libfp16-dev: 0.0~git20200514, libfxdiv-dev: 0.0~git20200417, libpsimd-dev: 0.0~git20200517,
       libsleef-dev: 3.5.1, nlohmann-json3-dev: 3.11.2, pybind11-dev: 2.10.3, python3-pybind11: 2.10.3}

# Of what PyTorch needs, the largest of the shipped recipes.
disk: {root: 1700M, sysroot: 450M, bare: 300M}

# Where a program's package has another name.
programs:
  bwrap: bubblewrap
  cc: g++
  clang++: clang
  dpkg-source: dpkg-dev
  ld.lld: lld
  ninja: ninja-build
  qemu-*: qemu-user
  readelf: binutils
