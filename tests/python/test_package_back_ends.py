"""Calling a back end: its requirements, its settings, and the parts that it leaves out."""

import json
import os
import shutil
from unittest import mock

from scratch import PACKAGE, ScratchTest

from armbuild import back_end, left_out, needs

CROSS = {"ARMBUILD_SYSROOT": "/sysroot", "ARMBUILD_MACHINE": "armv6l", "ARMBUILD_EMULATOR": "emulate",
         "PKG_CONFIG_LIBDIR": "a:b", "CC": "clang", "CFLAGS": "-marm", "ARMBUILD_TRIPLET": "arm-linux-gnueabihf"}


class Settings(ScratchTest):
    def set_up(self, name, settings, **variables):
        with mock.patch.dict(os.environ, variables, clear=True):
            back_end.set_up(back_end.BackEnd(name, {}, self.home, "python3", settings))
            return dict(os.environ)

    def test_meson_gets_a_cross_file_before_the_users_arguments(self):
        settings = {"setup-args": "-Dblas=none"}
        self.set_up("mesonpy", settings, **CROSS)
        self.assertEqual(settings["setup-args"], [f"--cross-file={self.home}/cross.ini", "-Dblas=none"])
        self.assertRegex((self.home / "cross.ini").read_text(), r"(?s)c = \['clang', '-marm'\].*cpu_family = 'arm'")

    def test_a_name_in_capitals_is_cmakes_or_the_environments(self):
        settings = {"WITH_A": ["0", "1"], "build-dir": "mine"}
        self.assertEqual(self.set_up("setuptools.build_meta", dict(settings))["WITH_A"], "1")
        self.set_up("scikit_build_core.build", settings)
        self.assertEqual(settings, {"cmake.define.WITH_A": "1", "build-dir": "mine"})

    def test_a_cross_build_names_the_toolchain_file_of_its_work_directory(self):
        copy = shutil.copytree(PACKAGE, self.home / "shared/python", ignore=shutil.ignore_patterns("__pycache__"))
        self.write("pyproject.toml", '[build-system]\nrequires = []\nbuild-backend = "own:hooks"\nbackend-path = ["."]')
        self.write("own.py", "import os\nclass hooks:\n    def get_requires_for_build_wheel(settings):\n"
                             "        print(os.environ['CMAKE_TOOLCHAIN_FILE'], settings)\n")
        said = self.command("pep517_call", "requirements", "report", *[""] * 6, "a=1\n2", package=copy, **CROSS).stdout
        self.assertEqual(said, f"{self.home.resolve()}/shared/cross.cmake {{'a': ['1', '2']}}\n")
        self.assertEqual(list(self.home.rglob("__pycache__")), [])


class Requirements(ScratchTest):
    def missing(self, uses_pip, *lines):
        with mock.patch.multiple(needs, uses_pip=lambda: uses_pip, installed_versions=lambda: {"old-one": "1"},
                                 debian_table=lambda: {"known": "python3-other-name"}):
            found = needs.Needs()
            found.add_missing(lines)
            found.write(self.home / "report")
        return json.loads((self.home / "report").read_text())

    def test_another_version_is_tried_only_where_pip_cannot_get_the_right_one(self):
        self.assertEqual(self.missing(True, "Old_One>=2")["requirements"], ["Old_One>=2"])
        report = self.missing(False, "Old_One>=2")
        self.assertEqual((report["requirements"], len(report["warnings"])), ([], 1))

    def test_packages_have_debians_names(self):
        report = self.missing(False, "Cython", "known", "unknown", "absent; python_version < '3'")
        self.assertEqual((report["packages"], report["unpackaged"]), (["cython3", "python3-other-name"], ["unknown"]))

    def test_what_is_no_requirement_is_named(self):
        with self.assertRaisesRegex(SystemExit, "asks for 'a b'"):
            self.missing(True, "a b")


class LeftOut(ScratchTest):
    def test_only_an_own_file_that_failed_last_in_this_build_is_a_part(self):
        for name in "fast.c", "retried.c", "earlier.c", "check_neon.c":
            self.write(name)
        self.write("sse.c", "int main(void) {}")
        log = self.write("log", "failed: earlier.c\n")
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.home)
        watch = left_out.Watch(log)
        with log.open("a") as file:
            file.write("failed: check_neon.c\nfailed: sse.c\nfailed: retried.c\ndone: retried.c\nfailed: fast.c\n")
        self.assertEqual(watch.report(self.wheel("a", "1")),
                         {"left_out": ["fast.c"], "log_offset": log.read_text().index("failed: fast.c")})
