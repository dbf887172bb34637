format: 5
description: A wheel of any Python project, from --source DIR or an sdist
product: wheel
driver: pep517

ignore: [.venv, venv, .tox, .nox, _skbuild]

features:
  # An unknown project gets the compiler that a plain `pip install` would take.
  clang: {default: no}
  partial:
    description: The wheel will do without an optional compiled part that fails to build
    default: no
    environment: {ARMBUILD_PARTIAL: "1"}

rules:
  - when: {cross: yes, compiler: clang}
    reason: this machine's strip cannot read the board's programs
    build-packages: [llvm]

package:
  - [cp, -R, $build/dist/., $package]

verify:
  - [python, $shared/python/run.py, imports, $package]
