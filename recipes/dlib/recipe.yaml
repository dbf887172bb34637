format: 5
description: dlib's Python bindings, as a wheel
product: wheel

versions:
  19.24.6:
    # The models are 200 MB that the build does not need.
    debian: {package: dlib, suite: trixie, skip: ["*-models.tar.*"]}

cmake-directory: tools/python
ignore: [build, dist]
disk: 500M

build-packages: [pkgconf, libjpeg-dev, libpng-dev, pybind11-dev, python3-dev, python3-wheel]
run-packages: [python3-numpy]

patches:
  - patches/system-pybind11.patch

variables:
  CMAKE_BUILD_TYPE: Release
  CMAKE_LIBRARY_OUTPUT_DIRECTORY: $build/module
  PYTHON_EXECUTABLE: $python
  # pybind11 would turn it on, and move most of the work and memory into one link.
  CMAKE_INTERPROCEDURAL_OPTIMIZATION: "OFF"
  DLIB_NO_GUI_SUPPORT: "ON"
  DLIB_USE_CUDA: "OFF"
  DLIB_USE_FFMPEG: "OFF"
  DLIB_GIF_SUPPORT: "OFF"
  DLIB_WEBP_SUPPORT: "OFF"
  DLIB_JXL_SUPPORT: "OFF"
  DLIB_LINK_WITH_SQLITE3: "OFF"

features:
  pch:
    description: A precompiled header for the bindings
    default: yes
  openblas:
    description: Matrix products through OpenBLAS
    default: yes
    switches: [DLIB_USE_BLAS, DLIB_USE_LAPACK]
    build-packages: [libopenblas-dev]

rules:
  - when: {gpu: yes}
    warn: yes
    reason: this wheel will not use the board's GPU, since the recipe builds dlib without CUDA. For that, build
      its own source on the board, with `armbuild run --` in front of the command
  - when: {compiler: clang}
    reason: Clang 19 refuses a stray `template` keyword in find_max_global.h
    environment: {CXXFLAGS: -Wno-unknown-warning-option -Wno-missing-template-arg-list-after-template-kw}

headers:
  - name: bindings
    objects: ["*/_dlib_pybind11.dir/*"]
    include: [dlib/python.h, dlib/geometry.h, dlib/matrix.h, pybind11/stl_bind.h, dlib/data_io.h]

package:
  - [$python, $shared/pack_wheel.py, dlib, $version, LICENSE.txt, $package, $build/module]

verify:
  - [python, $recipe/verify.py]

costs:
  clang: costs-clang.tsv
