# What changes from version to version. Where several rules name one tool, the strictest comes last.

rules:
  - when: {before: "2.4"}
    reason: older versions have other names, and Caffe2's parts
    variables: {PYTHON_EXECUTABLE: $nativepython, BUILD_CAFFE2: "OFF", USE_QNNPACK: "OFF", USE_BREAKPAD: "OFF"}
  - when: {from: "2.0"}
    reason: what torch imports
    run-packages: [python3-filelock, python3-fsspec, python3-jinja2, python3-networkx, python3-setuptools, python3-sympy]
    requires: [filelock, fsspec, jinja2, networkx, 'setuptools; python_version >= "3.12"', sympy>=1.13.1,
               typing-extensions>=4.10.0]
  - when: {before: "2.14"}
    reason: setup.py packs what lies there
    variables: &into-the-source {CMAKE_INSTALL_PREFIX: $source/torch}
  - {when: {from: "2.14", wheel: no}, reason: as for earlier versions, variables: *into-the-source}
  - when: {from: "2.14", wheel: yes}
    reason: this version's wheel is made by scikit-build-core. No such version has been built yet
    driver: pep517
    python-modules: [numpy, requests, six]
    prepare: [[sh, $recipe/fetch_back_end.sh, $python, $nativepython, back-end]]
    environment: {ARMBUILD_BACK_END: $source/back-end}
    package: [[cp, -R, $build/dist/., $package]]
  - when: {from: "2.13", wheel: yes, cross: yes}
    reason: torch._C has to be named for the board's Python
    prepare: [[sh, $recipe/boards_suffix.sh, $shared/edit.sh, $python]]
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
  - {when: {before: "2.13"}, reason: it uses the interpreter's insides, below: {python: "3.15"}}
  - {when: {before: "2.9"}, reason: it uses the interpreter's insides, below: {python: "3.14"}}
  - {when: {before: "2.5"}, reason: it uses the interpreter's insides, below: {python: "3.13"}}
  - {when: {before: "2.2"}, reason: it uses the interpreter's insides, below: {python: "3.12"}}
  - {when: {before: "1.13"}, reason: it uses the interpreter's insides, below: {python: "3.11"}}
  - {when: {before: "2.1", tree: upstream}, reason: its headers lack <cstdint>, below: {gcc: "13"}}
  - {when: {isa: aarch64}, reason: GCC 7 and 8 miscompile the NEON kernels; Clang does not, at-least: {gcc: "9"}}
