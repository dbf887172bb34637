format: 5
description: torchvision, with the GPU's operators if PyTorch has CUDA; with JPEG and PNG, and without video
product: wheel
driver: pep517

builds-on:
  recipe: pytorch
  module: torch
  signs: {cuda: lib/libc10_cuda.so}
  versions:
    {"1.9.0": 0.10.0, "1.9.1": 0.10.1, "1.10.0": 0.11.1, "1.10.1": 0.11.2, "1.10.2": 0.11.3, "1.11.0": 0.12.0,
     "1.12.0": 0.13.0, "1.12.1": 0.13.1, "1.13.0": 0.14.0, "1.13.1": 0.14.1,
     "2.0.0": 0.15.1, "2.0.1": 0.15.2, "2.1.0": 0.16.0, "2.1.1": 0.16.1, "2.1.2": 0.16.2,
     "2.2.0": 0.17.0, "2.2.1": 0.17.1, "2.2.2": 0.17.2, "2.3.0": 0.18.0, "2.3.1": 0.18.1,
     "2.4.0": 0.19.0, "2.4.1": 0.19.1, "2.5.0": 0.20.0, "2.5.1": 0.20.1, "2.6.0": 0.21.0,
     "2.7.0": 0.22.0, "2.7.1": 0.22.1, "2.8.0": 0.23.0, "2.9.0": 0.24.0, "2.9.1": 0.24.1,
     "2.10.0": 0.25.0, "2.11.0": 0.26.0, "2.12.0": 0.27.0, "2.12.1": 0.27.1, "2.13.0": 0.28.0,
     "2.14.0": 0.29.0, "2.14.1": 0.29.1, "2.15.0": 0.29.2}

versions:
  0.21.0:
    debian: {package: pytorch-vision, suite: trixie, skip: ["*.debian.tar.*"]}
  0.14.1:
    debian: {package: pytorch-vision, suite: bookworm, skip: ["*.debian.tar.*"]}

upstream:
  archive: https://github.com/pytorch/vision/archive/refs/tags/v$version.tar.gz
  versions: [0.29.2, 0.10.0]
version-file: version.txt

ignore: [build, dist]
disk: 1G

build-packages: [libjpeg-dev, libpng-dev, ninja-build]
python-modules: [setuptools, wheel]
run-packages: [python3-numpy, python3-pil]
requires: [numpy, "pillow!=8.3.*,>=5.3.0"]

environment:
  BUILD_VERSION: $version
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack
  # Or the wheel would depend on what happens to be installed.
  TORCHVISION_USE_FFMPEG: "0"
  TORCHVISION_USE_VIDEO_CODEC: "0"
  TORCHVISION_USE_WEBP: "0"

features:
  cpu-vision:
    description: Only the CPU's operators, though PyTorch has CUDA
    default: no
    environment: {FORCE_CUDA: "0", CUDA_VISIBLE_DEVICES: "-1"}
  no-gpu:
    description: This machine has no GPU, so the GPU's operators may pass unchecked
    default: no
    environment: {ARMBUILD_NO_GPU: "1"}

presets:
  default:
    lacks: WebP and video
    switches:
      # nvcc is particular about its Clang.
      - {when: {base-with: cuda}, disable: [clang]}

rules:
  - when: {base-with: cuda, without: [cpu-vision]}
    reason: detection models need nms, roi_align and the like on the GPU; to do without them, give --enable cpu-vision
    at-least: {cuda: "10.2"}
    environment: {FORCE_CUDA: "1", PYTORCH_NVCC: $nvcc}
    checks: [[sh, $recipe/check_gpu_known.sh, $gpu]]
  - when: {base-with: cuda, gpu: yes}
    reason: only the board's own GPU
    environment: {TORCH_CUDA_ARCH_LIST: $gpu}
  - {when: {base-with: no-gpu}, reason: as for PyTorch, environment: {ARMBUILD_NO_GPU: "1"}}
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics are library calls on 32-bit ARM, and setuptools puts LDFLAGS before the objects
    environment:
      LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack -Wl,--no-as-needed -latomic

package:
  - [cp, -R, $build/dist/., $package]

verify:
  - [python, $recipe/verify.py]
