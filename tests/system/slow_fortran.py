"""Slow tier: Fortran projects, cross-built to wheels whose code is called under emulation. Needs a Debian mirror."""

from python_projects import PYPROJECT, PythonProjectTest

# A 64-bit division and a complex power need libgcc, and the formatted write needs libgfortran.
FORTRAN = """
function work(whole, divisor) bind(c)
    use iso_c_binding
    integer(c_int64_t), value :: whole, divisor
    real(c_double) :: work
    character(20) :: text
    write (text, '(I20)') whole / divisor
    read (text, *) work
    work = work + aimag(cmplx(1, 1, c_double) ** divisor) / 4
end function
"""
MODULE = """
#include <Python.h>
double work(int64_t whole, int64_t divisor);
static PyObject *call(PyObject *self, PyObject *divisor)
{
    return PyFloat_FromDouble(work(1000000000000, PyLong_AsLong(divisor)));
}
static PyMethodDef methods[] = {{"work", call, METH_O}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "NAME", NULL, -1, methods};
PyMODINIT_FUNC PyInit_NAME(void) { return PyModule_Create(&module); }
"""
COMMON = {
    "work.f90": FORTRAN,
    "by_c.c": MODULE.replace("NAME", "by_c"),
    "by_fortran.c": MODULE.replace("NAME", "by_fortran"),
    # The checks import it. Either compiler may be the one that links.
    "small/__init__.py": "from . import by_c, by_fortran\n"
                         "assert by_c.work(3) == by_fortran.work(3) == 10**12 // 3 + 0.5\n",
}
MESON = {
    **COMMON,
    "pyproject.toml": PYPROJECT.format(requires='"meson-python"', back_end="mesonpy"),
    "meson.build": """
project('small', 'c', 'fortran')
python = import('python').find_installation(pure: false)
python.extension_module('by_c', 'by_c.c', 'work.f90', install: true, subdir: 'small')
python.extension_module('by_fortran', 'by_fortran.c', 'work.f90', install: true, subdir: 'small',
                        link_language: 'fortran')
python.install_sources('small/__init__.py', subdir: 'small')
""",
}
SCIKIT_BUILD = {
    **COMMON,
    "pyproject.toml": PYPROJECT.format(requires='"scikit-build-core"', back_end="scikit_build_core.build"),
    "CMakeLists.txt": """
cmake_minimum_required(VERSION 3.18)
project(small C Fortran)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
Python_add_library(by_c MODULE by_c.c work.f90)
set_target_properties(by_c PROPERTIES LINKER_LANGUAGE C)
Python_add_library(by_fortran MODULE by_fortran.c work.f90)
install(TARGETS by_c by_fortran DESTINATION small)
""",
}


class Fortran(PythonProjectTest):
    def wheel_of(self, files, profile, wrap=list):
        self.share_cache()
        self.project(files)
        self.finish(self.start(wrap(self.command("--profile", profile, "--jobs", 1))))
        self.assertRegex((self.home / "work/journal").read_text(), r"work\.f90\S*\.o\b")
        return self.manifest()["wheel"]

    def test_meson_for_a_pi_zero(self):
        self.assertEqual(self.wheel_of(MESON, "rpi-zero"), "small-1-cp313-cp313-linux_armv6l.whl")

    def test_cmake_for_a_pi_zero(self):
        self.assertEqual(self.wheel_of(SCIKIT_BUILD, "rpi-zero"), "small-1-cp313-cp313-linux_armv6l.whl")

    def test_meson_with_gcc_for_a_zynq(self):
        self.assertEqual(self.wheel_of(MESON, "zynq-7000"), "small-1-cp313-cp313-linux_armv7l.whl")

    def test_meson_for_a_pi_4_with_no_privilege(self):
        wheel = self.wheel_of(MESON, "rpi-4", wrap=self.without_privileges)
        self.assertEqual(wheel, "small-1-cp313-cp313-linux_aarch64.whl")
