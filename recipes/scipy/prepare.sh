#!/bin/sh
# Leaves out of SciPy's build what a board does not need, and what a Pi Zero cannot run.
# usage: prepare.sh EDIT_SCRIPT
set -eu
here=$(dirname "$0") editor=$1

edit() {
    sh "$editor" "$@"
}

# Debian ships the submodules in a folder of their own.
if [ -d submodules ]; then
    rm -rf submodules/doc submodules/scipy/_lib/boost_math/doc submodules/scipy/_lib/boost_math/test
    cp -Rl submodules/. .
    rm -r submodules
fi

# Here and not as config settings, which a --set of the same name would replace.
edit pyproject.toml '/^ *"pythran[>=]/d'
edit pyproject.toml "s/^install = \['--skip-subprojects'/setup = ['-Duse-pythran=false', '-Doptimization=2']\n&, \
'--tags=runtime,python-runtime,devel'/"

# The tags keep the tests out of the wheel, but their modules would be compiled, and their data packed under emulation.
for folder in _lib integrate io ndimage special; do
    edit "scipy/$folder/meson.build" -E "/^py3.extension_module\('_(test_|ctest|cytest)/,/^\)/d"
done
edit scipy/special/meson.build '/^foreach npz_file/,/^endforeach/d'

# SciPy compiles HiGHS's files itself, and would have HiGHS compile them again for a library that nothing links.
edit subprojects/highs/src/meson.build 's/^ *install: do_install)$/build_by_default: false, &/'

# Debian's libnpymath.a for armhf is ARMv7 code.
cp "$here/npymath.c" scipy
edit scipy/meson.build "s/^npymath_lib = .*/npymath_lib = declare_dependency(link_with: \
static_library('npymath', 'npymath.c', gnu_symbol_visibility: 'hidden'))/"
