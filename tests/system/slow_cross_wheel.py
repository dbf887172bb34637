"""Slow tier: a small C++ extension, cross-built to a verified wheel. Needs a Debian mirror."""

import json
import shutil

from servers import Server
from support import ARMBUILD, ArmbuildTest, save_wheel

RECIPE = """
description: a small extension
product: wheel
build-packages: [python3-dev]
python-modules: [setuptools, wheel]
features: {clang: {description: Compile with Clang, default: yes}}
variables: {CMAKE_BUILD_TYPE: Release}
package: [[$python, setup.py, --quiet, bdist_wheel, --dist-dir, $package]]
verify: [[python, -c, "import small; assert small.work(10**12, 7.5) == 10**12 // 3 + 7.5"]]
"""
CMAKE = """
cmake_minimum_required(VERSION 3.18)
project(small CXX)
add_library(work STATIC work.cpp)
set_target_properties(work PROPERTIES POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR})
"""
# An exception, a 64-bit division, an atomic, a float argument and a half float: each needs the right run-time library.
WORK = """
#include <atomic>
#include <stdexcept>
std::atomic<long long> divisor{3};
extern "C" double work(long long whole, double part)
{
#ifdef __ARM_FP16_FORMAT_IEEE
    volatile __fp16 half = float(part);
    part = half;
#endif
    try {
        throw std::runtime_error("");
    } catch (const std::exception &) {
        return double(whole / divisor.fetch_add(0)) + part;
    }
}
"""
MODULE = """
#include <Python.h>
double work(long long, double);
static PyObject *call(PyObject *self, PyObject *arguments)
{
    long long whole;
    double part;
    return PyArg_ParseTuple(arguments, "Ld", &whole, &part) ? PyFloat_FromDouble(work(whole, part)) : NULL;
}
static PyMethodDef methods[] = {{"work", call, METH_VARARGS}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "small", NULL, -1, methods};
PyMODINIT_FUNC PyInit_small(void) { return PyModule_Create(&module); }
"""
SETUP = """
from setuptools import Extension, setup
setup(name="small", version="1", ext_modules=[
    Extension("small", ["small.c"], extra_objects=["libwork.a"], libraries=["stdc++"])])
"""


class SmallWheel(ArmbuildTest):
    def build(self, *options, recipe=RECIPE, setup=SETUP, wrap=list):
        self.share_cache()
        self.write("small.yaml", recipe)
        for name, text in {"CMakeLists.txt": CMAKE, "work.cpp": WORK, "small.c": MODULE, "setup.py": setup}.items():
            self.write(f"project/{name}", text)
        self.finish(self.start(wrap([ARMBUILD, "small.yaml", "--source", "project", "--swap", "off", *options])))
        return json.loads(next(self.home.glob("armbuild-out/*.json")).read_text())

    def test_for_a_pi_zero(self):
        manifest = self.build("--profile", "rpi-zero")
        self.assertEqual(manifest["wheel"], "small-1-cp313-cp313-linux_armv6l.whl")
        self.assertIn("libstdc++6", manifest["run_packages"])

    def test_for_a_pi_zero_with_no_privilege(self):
        manifest = self.build("--profile", "rpi-zero", wrap=self.without_privileges)
        self.assertEqual(manifest["wheel"], "small-1-cp313-cp313-linux_armv6l.whl")
        self.assertRegex(manifest["compiler"], r"^Clang 19\.")

    def test_for_a_pi_4_with_gcc_and_no_privilege(self):
        manifest = self.build("--profile", "rpi-4", "--disable", "clang", wrap=self.without_privileges)
        self.assertRegex(manifest["compiler"], r"^GNU 14\.")

    def test_for_this_processor_in_another_system(self):
        manifest = self.build("--system", "debian:trixie")
        self.assertRegex(manifest["wheel"], "^small-1-cp313-")
        self.assertIn("libstdc++6", manifest["run_packages"])

    def test_for_this_processor_with_no_privilege(self):
        manifest = self.build("--system", "debian:trixie", wrap=self.without_privileges)
        self.assertRegex(manifest["wheel"], "^small-1-cp313-")

    def test_for_a_pi_4(self):
        manifest = self.build("--profile", "rpi-4")
        self.assertEqual(manifest["wheel"], "small-1-cp313-cp313-linux_aarch64.whl")
        self.assertEqual(manifest["emulated_cpu"], "cortex-a72")

    def test_for_a_pi_4_with_gcc(self):
        manifest = self.build("--profile", "rpi-4", "--disable", "clang", "--workdir", "work")
        self.assertEqual(manifest["wheel"], "small-1-cp313-cp313-linux_aarch64.whl")
        self.assertIn("aarch64-linux-gnu-g++", (self.home / "work/build/CMakeCache.txt").read_text())

    def test_its_libraries_go_into_the_wheel_where_they_suit_the_board(self):
        recipe = RECIPE.replace("[python3-dev]", "[python3-dev, libfmt-dev]")
        setup = SETUP.replace('["stdc++"]', '["stdc++"], extra_link_args=["-Wl,--no-as-needed,-lfmt"]')
        for profile, is_bundled in (("rpi-4", True), ("rpi-zero", False)):
            manifest = self.build("--profile", profile, recipe=recipe, setup=setup, wrap=self.without_privileges)
            self.assertEqual("libfmt10" in manifest["run_packages"], not is_bundled)
            shutil.rmtree(self.home / "armbuild-out")

    def test_verify_takes_a_features_library_from_the_manifest(self):
        recipe = RECIPE.replace("features: {", "features: {fmt: {description: d, default: no, "
                                "build-packages: [libfmt-dev]}, ")
        setup = SETUP.replace('["stdc++"]', '["stdc++"], extra_link_args=["-Wl,--no-as-needed,-lfmt"]')
        manifest = self.build("--profile", "rpi-4", "--enable", "fmt", "--bundle", "off", recipe=recipe, setup=setup)
        wheel = self.home / "armbuild-out" / manifest["wheel"]
        self.armbuild("verify", wheel, "--profile", "rpi-4")
        wheel.with_suffix(".whl.json").unlink()
        self.assertIn("libfmt.so", self.armbuild("verify", wheel, "--profile", "rpi-4", status=1).stderr)


class GivenWheel(ArmbuildTest):
    def test_what_the_system_lacks_comes_from_the_index(self):
        self.share_cache()
        server, needed = Server(self), save_wheel(self.home / "needed-1-py3-none-any.whl", {"needed.py": ""})
        server.files = {"/simple/needed/": f'<a href="/{needed.name}">it</a>'.encode(),
                        f"/{needed.name}": needed.read_bytes()}
        self.environment["PIP_INDEX_URL"] = f"{server.url}/simple"
        wheel = save_wheel(self.home / "given-1-py3-none-any.whl", {"given.py": "import needed"},
                           "Requires-Dist: needed\n")
        for target in ("--system", "debian:trixie"), ("--profile", "rpi-2"):
            with self.subTest(target):
                self.armbuild("verify", wheel, *target)
