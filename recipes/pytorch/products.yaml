# The wheel, and libtorch.

package:
  - [cmake, --install, $build]
  - [$python, $recipe/make_wheel.py, $package]
  - [$nativepython, $shared/zip_wheel.py, $package]

verify:
  - [python, $recipe/verify.py, $features]
  - [python, $recipe/checkpoints.py, $features]
  - [python, $recipe/word_size.py, $features]

models:
  read: models/read.py
  verify: [[python, -B, $recipe/models/run.py, $model]]

archives:
  libtorch:
    package: [[sh, $recipe/make_libtorch.sh, $build, $package/libtorch-$version-$isa.tar.gz]]
    verify: [[sh, $recipe/check_libtorch.sh, $recipe/example/CMakeLists.txt, $recipe/example/main.cpp, $package, $shared]]

tune: tune.py

rules:
  - {when: {wheel: yes}, reason: to make the wheel, python-modules: [wheel]}
  - {when: {wheel: yes, from: "2.0"}, reason: its setup.py imports that, python-modules: [packaging]}
  - when: {wheel: yes, tree: upstream, before: "2.14"}
    reason: a fault in the packing should show before the compile
    prepare: [[$python, $recipe/make_wheel.py, --of-nothing]]
  - {when: {wheel: no}, reason: no wheel is made, variables: {BUILD_PYTHON: "OFF", BUILD_FUNCTORCH: "OFF"}}
