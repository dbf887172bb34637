format: 5
description: OpenCV's cv2 module, without windows, as a wheel
product: wheel
distribution: opencv_python_headless
stands-for: [opencv-python]

versions:
  4.10.0:
    debian: {package: opencv, suite: trixie, skip: ["*.orig-contrib.tar.*"]}

ignore: [build]
disk: 500M

build-packages: [pkgconf, python3-dev, zlib1g-dev, libjpeg-dev, libpng-dev]
python-modules: [numpy, wheel]
run-packages: [python3-numpy]
requires: [numpy]

variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $build/installed
  OPENCV_PYTHON_INSTALL_PATH: python
  PYTHON3_EXECUTABLE: $nativepython
  # It would be the native Python's, in a cross build too.
  PYTHON3_CVPY_SUFFIX: .so
  BUILD_SHARED_LIBS: "OFF"
  BUILD_TESTS: "OFF"
  BUILD_PERF_TESTS: "OFF"
  BUILD_JAVA: "OFF"
  BUILD_opencv_apps: "OFF"
  BUILD_opencv_gapi: "OFF"
  # armbuild runs ccache itself, so that it can tell a hit from a compile.
  ENABLE_CCACHE: "OFF"
  # These are downloaded, or are third-party code that Debian's source lacks.
  WITH_ADE: "OFF"
  WITH_CAROTENE: "OFF"
  WITH_FLATBUFFERS: "OFF"
  WITH_IPP: "OFF"
  WITH_ITT: "OFF"
  WITH_OBSENSOR: "OFF"
  WITH_OPENCL: "OFF"
  # These would be taken if this machine happened to have them, and the board would then need them too.
  WITH_1394: "OFF"
  WITH_EIGEN: "OFF"
  WITH_FFMPEG: "OFF"
  WITH_GSTREAMER: "OFF"
  WITH_GTK: "OFF"
  WITH_JASPER: "OFF"
  WITH_LAPACK: "OFF"
  WITH_OPENEXR: "OFF"
  WITH_OPENJPEG: "OFF"
  WITH_TIFF: "OFF"
  WITH_VA: "OFF"
  WITH_VA_INTEL: "OFF"
  WITH_VTK: "OFF"
  WITH_WEBP: "OFF"

environment:
  LDFLAGS: -Wl,-z,max-page-size=65536 -Wl,-z,noexecstack

features:
  dnn:
    description: cv2.dnn, which runs neural networks
    default: yes
    switches: [BUILD_opencv_dnn, WITH_PROTOBUF]
    build-packages: [libprotobuf-dev, protobuf-compiler]
    variables:
      BUILD_PROTOBUF: "OFF"
      PROTOBUF_UPDATE_FILES: "ON"
      Protobuf_PROTOC_EXECUTABLE: $root/usr/bin/protoc

rules:
  - {when: {on-suite: [bullseye, bookworm], private-system: yes}, reason: it is built for NumPy 1, requires: [numpy<2]}
  # cv2 raises nothing for such a file: imread gives None, and VideoCapture no frames.
  - when: {}
    warn: yes
    reason: this cv2 reads no TIFF, no WebP and no video but cameras and Motion JPEG, and has no imshow. For those,
      use the system's python3-opencv in its place
  - when: {gpu: yes}
    warn: yes
    reason: this wheel will not use the board's GPU, since the recipe builds OpenCV without CUDA. For that, build
      its own source on the board, with `armbuild run --` in front of the command
  - when: {isa: [armv5, armv6, armv7]}
    reason: 64-bit atomics are library calls on 32-bit ARM
    variables: {CMAKE_CXX_STANDARD_LIBRARIES: -latomic}
  - {when: {without: [dnn]}, reason: that module, skips-jobs: ["modules/dnn/*", lib/libopencv_dnn.a]}
  - {when: {isa: [aarch64, x86, x86_64]}, guess: yes, reason: the kernels for newer processors}

package:
  - [sh, $recipe/install.sh, $build]
  - [$python, $shared/pack_wheel.py, opencv_python_headless, $version, LICENSE, $package, $build/installed/python,
     --requires, numpy]

verify:
  - [python, $shared/small_network.py]
  - [python, $recipe/verify.py, $features]

costs:
  clang: costs-clang.tsv
