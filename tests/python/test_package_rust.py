"""What cargo and rustc are told. Scripts that print their arguments stand in for them; slow_rust has the real ones."""

import os
import subprocess
from unittest import mock

from scratch import ScratchTest

from armbuild import back_end, needs, rust

ARMV6, ARMV7 = "arm-unknown-linux-gnueabihf", "armv7-unknown-linux-gnueabihf"


class Rust(ScratchTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.home)
        variables = mock.patch.dict(os.environ, {"PATH": str(self.home / "bin"), "HOME": "/home/user"}, clear=True)
        variables.start()
        self.addCleanup(variables.stop)
        (self.home / "objects").mkdir()
        self.back_end = back_end.BackEnd("maturin", {}, self.home / "objects", f"{self.home}/usr/bin/python3", {})

    def program(self, name, text='echo "$@"'):
        self.write(f"bin/{name}", f"#!/bin/sh\n{text}\n").chmod(0o755)

    def cross(self, machine, triplet="arm-linux-gnueabihf"):
        os.environ.update(ARMBUILD_SYSROOT=str(self.home / "board"), ARMBUILD_MACHINE=machine, ARMBUILD_TRIPLET=triplet,
                          CC="clang -marm", CFLAGS="-marm", LDFLAGS="-fuse-ld=lld", HOME="scratch", TMPDIR="scratch")

    def with_debians_std(self, machine):
        self.cross(machine)
        self.write(f"board/usr/lib/rustlib/{ARMV7}/lib/libstd-1.rlib")
        self.program("cargo", 'echo "${CC-none} ${CFLAGS-none} $CFLAGS_armv7_unknown_linux_gnueabihf"')
        self.program("rustc")
        self.program("clang")

    def said(self, *words):
        return subprocess.check_output(words, text=True).strip()

    def packages(self):
        found = needs.Needs()
        rust.add_needs(self.back_end, found)
        return found.tools, found.optional

    def test_a_project_is_known_by_its_requirements_or_its_import(self):
        for line, is_rust in {"maturin>=1": True, "Setuptools_Rust": True, "maturin-import-hook": False}.items():
            project = self.back_end._replace(pyproject={"build-system": {"requires": [line]}})
            self.assertEqual(rust.is_used(project), is_rust, line)
        self.write("setup.py", "try:\n    from setuptools_rust import RustExtension\n")
        self.assertTrue(rust.is_used(self.back_end))

    def test_armv6_gets_the_source_of_std_and_the_others_debians(self):
        self.cross("armv7l")
        self.assertEqual(self.packages(), (["cargo", "rustc"], ["libstd-rust-dev"]))
        self.write("usr/lib/os-release", "VERSION_CODENAME=trixie\n")
        self.cross("armv6l")
        self.assertEqual(self.packages(), (["cargo-web", "rustc-web", "rust-web-src"], []))

    def test_another_compilers_std_is_not_taken(self):
        self.with_debians_std("armv7l")
        self.assertEqual(self.packages(), ([], []))
        self.program("rustc", "exit 1")
        self.assertEqual(self.packages(), (["rust-src"], []))

    def test_armv7s_std_is_not_taken_for_armv6(self):
        self.with_debians_std("armv6l")
        with self.assertRaisesRegex(SystemExit, f"no standard library for {ARMV6}.*--packages rust-src"):
            rust.set_up(self.back_end)

    def test_only_what_is_for_the_board_gets_its_compiler_and_flags(self):
        self.with_debians_std("armv7l")
        rust.set_up(self.back_end)
        self.assertEqual((self.said("cargo"), os.environ["CFLAGS"]), ("none none -marm", "-marm"))
        self.assertEqual(self.said(os.environ["RUSTC"], "-Ctarget-cpu=native", "a.rs"), "-Ctarget-cpu=native a.rs")
        *_, cpu, sysroot, linker = self.said(os.environ["RUSTC"], "-Ctarget-cpu=native", "--target", ARMV7).split()
        self.assertEqual((cpu, sysroot), ("-Ctarget-cpu=generic", f"--sysroot={self.home}/board/usr"))
        self.assertEqual(self.said(linker.split("=")[1], "a.o"), "-marm -fuse-ld=lld a.o")

    def test_a_root_takes_the_users_settings_and_keeps_its_downloads(self):
        self.with_debians_std("armv7l")
        settings = self.write("users/config.toml")
        os.environ.update(CARGO_HOME=str(settings.parent), ARMBUILD_RUST_CACHE=str(self.home / "kept"))
        rust.set_up(self.back_end)
        self.assertTrue(settings.samefile(os.environ["CARGO_HOME"] + "/config.toml"))
        self.assertTrue((self.home / "kept/registry").samefile(os.environ["CARGO_HOME"] + "/registry"))

    def test_on_the_users_system_a_missing_cargo_is_named_and_their_home_stays(self):
        with self.assertRaisesRegex(SystemExit, "cargo not found.*rustup"):
            rust.set_up(self.back_end)
        self.program("cargo")
        rust.set_up(self.back_end)
        self.assertFalse({"CARGO_HOME", "CARGO_BUILD_TARGET", "RUSTC"} & set(os.environ))

    def test_musl_is_refused(self):
        self.with_debians_std("armv7l")
        self.cross("armv7l", "arm-linux-musleabihf")
        with self.assertRaisesRegex(SystemExit, "not set up for arm-linux-musleabihf"):
            rust.set_up(self.back_end)
