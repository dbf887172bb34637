format: 5
description: torchaudio for the CPU, without SoX and FFmpeg; soundfile reads and writes the files
product: wheel
driver: pep517

builds-on:
  recipe: pytorch
  module: torch
  signs: {cuda: lib/libc10_cuda.so}
  versions:
    {"2.2.0": 2.2.0, "2.2.1": 2.2.1, "2.2.2": 2.2.2, "2.3.0": 2.3.0, "2.3.1": 2.3.1, "2.4.0": 2.4.0,
     "2.4.1": 2.4.1, "2.5.0": 2.5.0, "2.5.1": 2.5.1, "2.6.0": 2.6.0, "2.7.0": 2.7.0, "2.7.1": 2.7.1,
     "2.8.0": 2.8.0, "2.9.0": 2.9.0, "2.9.1": 2.9.1, "2.10.0": 2.10.0, "2.11.0": 2.11.0, "2.12": 2.11.0,
     "2.13": 2.11.0, "2.14": 2.11.0, "2.15": 2.11.0}

versions:
  2.6.0:
    debian: {package: pytorch-audio, suite: trixie, skip: ["*.debian.tar.*"]}

upstream:
  archive: https://github.com/pytorch/audio/archive/refs/tags/v$version.tar.gz
  versions: [2.11.0, 2.2.0]
version-file: version.txt

ignore: [build, dist]
disk: 1G

# A PyTorch from Debian's source leaves pybind11 to the system.
build-packages: [cmake, ninja-build, pybind11-dev]
python-modules: [setuptools, wheel]

# The first two would be downloaded.
variables: {BUILD_SOX: "OFF", USE_FFMPEG: "OFF", USE_CUDA: "OFF", USE_OPENMP: "OFF"}

environment:
  BUILD_VERSION: $version
  ARMBUILD_FIND_ROOT: $base
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

rules:
  - when: {base-with: cuda}
    warn: yes
    reason: this PyTorch has CUDA, and the recipe compiles rnnt_loss and forced_align only for the CPU
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics are library calls on 32-bit ARM, and LDFLAGS come before the objects
    environment:
      LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack -Wl,--no-as-needed -latomic

package:
  - [cp, -R, $build/dist/., $package]

verify:
  - [python, $recipe/verify.py]
