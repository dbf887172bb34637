"""One small extension module, as a project for each of the usual back ends."""

import json
import subprocess
import zipfile

from support import ARMBUILD, ArmbuildTest

HEADER = "#define ANSWER 42\n"
# A C++ exception and a 64-bit division each need the right run-time library.
MODULE = """
#include <Python.h>
#include "answer.h"
#ifndef BONUS
#define BONUS 0
#endif
#ifndef __OPTIMIZE__
#error the optimiser is off
#endif
static PyObject *answer(PyObject *self, PyObject *divisor)
{
    try {
        throw (ANSWER + BONUS) * 1000000000000LL;
    } catch (long long many) {
        return PyLong_FromLongLong(many / PyLong_AsLongLong(divisor));
    }
}
static PyMethodDef methods[] = {{"answer", answer, METH_O}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_core", NULL, -1, methods};
PyMODINIT_FUNC PyInit__core(void) { return PyModule_Create(&module); }
"""
PACKAGE = "from ._core import answer\nANSWER = answer(10**12)\n"
COMMON = {"answer.h": HEADER, "core.cpp": MODULE, "small/__init__.py": PACKAGE}

SETUP = """
from setuptools import Extension, setup
setup(name="small", version="1", packages=["small"], ext_modules=[Extension("small._core", ["core.cpp"])])
"""
PYPROJECT = """
[build-system]
requires = [{requires}]
build-backend = "{back_end}"
[project]
name = "small"
version = "1"
"""
SETUPTOOLS = {**COMMON, "setup.py": SETUP}
MESON = {
    **COMMON,
    "pyproject.toml": PYPROJECT.format(requires='"meson-python"', back_end="mesonpy"),
    "meson.build": """
project('small', 'cpp')
python = import('python').find_installation(pure: false)
python.extension_module('_core', 'core.cpp', install: true, subdir: 'small', cpp_args: '-DBONUS=' + get_option('bonus'))
python.install_sources('small/__init__.py', subdir: 'small')
""",
    "meson_options.txt": "option('bonus', type: 'string', value: '0')\n",
}
SCIKIT_BUILD = {
    **COMMON,
    "pyproject.toml": PYPROJECT.format(requires='"scikit-build-core", "cmake"', back_end="scikit_build_core.build"),
    "CMakeLists.txt": """
cmake_minimum_required(VERSION 3.18)
project(small CXX)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
Python_add_library(_core MODULE WITH_SOABI core.cpp)
install(TARGETS _core DESTINATION small)
""",
}


class PythonProjectTest(ArmbuildTest):
    def project(self, files):
        for name, text in files.items():
            self.write(f"project/{name}", text)

    def command(self, *options, source="project", recipe="wheel"):
        return [ARMBUILD, "build", recipe, "--source", source, "--workdir", "work", "--out", "out", "--swap", "off",
                *map(str, options)]

    def build(self, *options, status=0, **named):
        return self.finish(self.start(self.command(*options, **named)), status)

    def manifest(self):
        (path,) = self.home.glob("out/*.json")
        return json.loads(path.read_text())

    def answer(self, wheel, python="/usr/bin/python3"):
        """What the module in that wheel computes. It is left unpacked in `unpacked`."""
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(self.home / "unpacked")
        return int(subprocess.check_output([python, "-Bc", "import small; print(small.ANSWER)"],
                                           cwd=self.home / "unpacked"))
