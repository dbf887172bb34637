format: 2
description: Ubuntu
inherits: debian

archive:
  keyring: [/usr/share/keyrings/ubuntu-archive-keyring.gpg, keys/ubuntu.asc]
  components: [main, universe]

suites:
  jammy: {number: "22.04", python: 3.10.12, gcc: 11.4.0, clang: 14.0.0, cmake: 3.22.1, glibc: "2.35"}
  noble: {number: "24.04", python: 3.12.3, gcc: 13.3.0, clang: 18.1.3, cmake: 3.28.3, glibc: "2.39"}
  resolute: {number: "26.04", python: 3.14.4, gcc: 15.2.0, clang: 21.1.8, cmake: 4.2.3, glibc: "2.43"}

ports:
  armel: {isa: []}
  i386: {isa: []}

packages:
  host: [distro-info-data]  # by which mmdebstrap knows Ubuntu's suites
  not-in:
    jammy: [python3-mesonpy, python3-scikit-build-core]
