# What changes from version to version. Where several rules name one tool, the strictest comes last.

rules:
  - when: {before: "2.4"}
    reason: older versions have other names, and Caffe2's parts
    variables: {PYTHON_EXECUTABLE: $nativepython, BUILD_CAFFE2: "OFF", USE_QNNPACK: "OFF", USE_BREAKPAD: "OFF"}
  - when: {from: "2.0"}
    reason: what torch imports
    run-packages: [python3-filelock, python3-fsspec, python3-jinja2, python3-networkx, python3-setuptools, python3-sympy]
  - when: {from: "2.14"}
    reason: CMake installs the Python parts only for scikit-build-core, which armbuild stands in for
    variables: {SKBUILD: "2", SKBUILD_PLATLIB_DIR: $build/platlib, CMAKE_INSTALL_PREFIX: $build/platlib/torch}
  - {when: {from: "2.14", wheel: yes}, reason: it packs the wheel, python-modules: [scikit_build_core]}
  - when: {from: "2.13", wheel: yes, cross: yes}
    refuse: yes
    reason: a wheel of 2.13 or later cannot be cross-built yet, since CMake would not name torch._C for the board's
      Python; give --version 2.12.1, or build on the board with --system host
  - when: {from: "2.14", wheel: yes, cross: no, private-system: yes}
    refuse: yes
    reason: a wheel of 2.14 or later is packed by scikit-build-core 1.0, which Debian lacks; give --version 2.13.0, or
      --system host with the --python of a venv that has it
  - {when: {}, reason: its build checks that, at-least: {gcc: "5.4", python: "3.6"}}
  - {when: {}, reason: for `cmake --install`, at-least: {cmake: "3.15"}}
  - {when: {from: "1.11"}, reason: its build checks that, at-least: {python: "3.7"}}
  - {when: {from: "1.12"}, reason: its build checks that, at-least: {gcc: "7"}}
  - {when: {from: "2.0"}, reason: its build checks that, at-least: {cmake: "3.18", python: "3.8"}}
  - {when: {from: "2.2"}, reason: it is written in C++17, at-least: {gcc: "9.3", clang: "9"}}
  - {when: {from: "2.5"}, reason: its build checks that, at-least: {python: "3.9"}}
  - {when: {from: "2.8"}, reason: its build checks that, at-least: {cmake: "3.27"}}
  - {when: {from: "2.9"}, reason: its build checks that, at-least: {python: "3.10", setuptools: "70.1"}}
  - {when: {from: "2.12"}, reason: it is written in C++20, at-least: {gcc: "11.3", clang: "16"}}
  - {when: {from: "2.1"}, reason: its code generator imports Self, at-least: {typing_extensions: "4"}}
  - {when: {from: "2.8"}, reason: its pyproject.toml asks for that, at-least: {typing_extensions: "4.10"}}
  - when: {from: "2.13", before: "2.14", wheel: yes}
    reason: its pyproject.toml asks for that
    at-least: {setuptools: "77", packaging: "24.2"}
    below: {setuptools: "82"}
  - {when: {from: "2.14", wheel: yes}, reason: its pyproject.toml asks for that, at-least: {scikit_build_core: "1.0"}}
  - {when: {before: "2.13"}, reason: it uses the interpreter's insides, below: {python: "3.15"}}
  - {when: {before: "2.9"}, reason: it uses the interpreter's insides, below: {python: "3.14"}}
  - {when: {before: "2.5"}, reason: it uses the interpreter's insides, below: {python: "3.13"}}
  - {when: {before: "2.2"}, reason: it uses the interpreter's insides, below: {python: "3.12"}}
  - {when: {before: "1.13"}, reason: it uses the interpreter's insides, below: {python: "3.11"}}
  - {when: {before: "2.1", tree: upstream}, reason: its headers lack <cstdint>, below: {gcc: "13"}}
  - {when: {isa: aarch64}, reason: GCC 7 and 8 miscompile the NEON kernels; Clang does not, at-least: {gcc: "9"}}
