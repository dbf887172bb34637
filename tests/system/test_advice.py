"""What `plan` says of a build before it starts: whether it is needed, and what stands in its way."""

import fcntl
import gzip
import json
import os
import subprocess
import sys

from servers import tarball
from support import ARMBUILD, ArmbuildTest, events

TREE = "format: 4\ndescription: d\nproduct: tree\npackage: [[a]]\n"
PYTHON_PARTS = "python-headers ensurepip setuptools wheel yaml packaging typing_extensions"


class AdviceTest(ArmbuildTest):
    def program(self, name, script):
        path = self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        self.environment["PATH"] = f"{path.parent}:{os.environ['PATH']}"
        return path

    def python(self, version, more=""):
        """A stand-in, which only says what it has."""
        return self.program("stand-in", f"printf '%s=\\n' {PYTHON_PARTS}; printf '%s\\n' python={version} {more}")

    def said(self, field, *options):
        return "\n".join(self.json("plan", *options)[field])


class ReadyWheels(AdviceTest):
    def debians(self, *options):
        found = [line for line in self.json("plan", *options)["advice"] if "apt install python3-torch" in line]
        return found[0].split(") ", 1)[1] if found else None

    def test_debians_package_is_offered_where_it_would_do(self):
        pi = ("--profile", "rpi-4", "--system", "debian:trixie")
        self.assertEqual(self.debians(*pi, "--preset", "minimal"), "would do, and needs no build")
        self.assertRegex(self.debians(*pi), "^would do, .*unless you need qnnpack")
        self.assertRegex(self.debians(*pi, "--enable", "qnnpack"), "^would not do: it lacks qnnpack")
        self.assertRegex(self.debians(*pi, "--preset", "full"), "^would not do: it lacks .*acl")
        self.assertRegex(self.debians(*pi, "--set", "A=1"), "^might do, but was not built with your --set")
        self.assertIsNone(self.debians(*pi, "--version", "2.7.1"))
        self.assertIsNone(self.debians("--profile", "rpi-4-32"))

    def test_nothing_is_offered_for_ones_own_source_or_for_libtorch(self):
        self.write("torch/CMakeLists.txt", "")
        for options in (("--source", "torch"), ("--product", "libtorch")):
            self.assertEqual(self.said("advice", "--profile", "rpi-5", *options), "")

    def test_a_wheel_is_held_against_the_boards_python(self):
        said = self.said("advice", "--profile", "rpi-5", "--system", "debian:trixie", "--version", "2.1.2")
        self.assertIn("would not do: it needs python older than 3.12, and this system has 3.13", said)

    def test_a_plan_that_leaves_a_boards_gpu_unused_says_so(self):
        orin = ("plan", "--profile", "jetson-orin", "--system", "debian:trixie")
        unaware, content = self.json(*orin), self.json(*orin, "--disable", "cuda")
        self.assertIn("will not use the board's GPU", " ".join(unaware["warnings"]))
        self.assertEqual(["cannot use this board's GPU" in line for line in unaware["advice"]], [True, True])
        self.assertNotIn("GPU", " ".join(content["warnings"]))
        self.assertIn("torch==2.6.0) would do", content["advice"][0])
        self.assertEqual(unaware["variables"], content["variables"])

    def test_the_official_wheel_is_named_with_the_index_that_suits_the_board(self):
        for options, said in (("rpi-5 --version 2.12.1", "whl/cpu torch==2.12.1) would do"),
                              ("rpi-5 --version 2.12.1 --enable xnnpack", "would do"),
                              ("rpi-5 --version 2.13.0 --enable xnnpack", "would not do: it lacks xnnpack"),
                              ("jetson-thor --version 2.12.1", "whl/cu130 torch==2.12.1) would do"),
                              ("jetson-thor --version 2.12.1 --enable cuda", "whl/cu130 torch==2.12.1) would do"),
                              ("jetson-thor --version 2.12.1 --disable cuda", "whl/cpu torch==2.12.1) would do"),
                              ("jetson-thor --version 2.8.0", "GPU only from 2.9 on"),
                              ("jetson-orin --version 2.12.1", "cannot use this board's GPU")):
            with self.subTest(options):
                self.assertIn(said, self.said("advice", "--profile", *options.split()))

    def test_piwheels_is_named_for_numpy_on_32_bits(self):
        self.assertIn("piwheels.org", self.said("advice", "numpy", "--profile", "rpi-zero"))
        self.assertEqual(self.said("advice", "numpy", "--profile", "rpi-4"), "")

    def test_a_package_that_is_built_without_cuda_says_so_where_there_is_a_gpu(self):
        for recipe in ("opencv", "onnxruntime", "dlib"):
            self.assertIn("will not use the board's GPU", self.said("warnings", recipe, "--profile", "jetson-orin"))
        self.assertNotIn("GPU", self.said("warnings", "opencv", "--profile", "rpi-4"))

    def test_opencv_names_the_files_that_it_cannot_read(self):
        self.assertRegex(self.said("warnings", "opencv", "--profile", "rpi-4"), "no TIFF, no WebP and no video")

    def test_nvidias_wheel_is_held_against_what_was_asked_for(self):
        """The JetPack is simulated, by its release file."""
        def advice(*options):
            script = 'mount -t tmpfs none /etc; echo "# R35 (release), REVISION: 4.1," >/etc/nv_tegra_release; "$@"'
            argv = [ARMBUILD, "plan", "--json", "--python", self.python("3.8.10"), *options]
            return json.loads(self.finish(self.start(self.with_own_mounts(script, argv))).stdout)["advice"][0]
        self.assertRegex(advice(), "^NVIDIA's wheel for JetPack 5 .* would do, and needs no build$")
        self.assertIn("would not do: it lacks distributed", advice("--enable", "distributed"))
        self.assertIn("would not do: it lacks torchvision", advice("--with", "torchvision"))
        self.assertIn("might do, but is not known to have magma", advice("--enable", "magma"))


class Obstacles(AdviceTest):
    def driver(self, number):
        """A stand-in for NVIDIA's library."""
        source = self.write("driver/cuda.c", f"int cuDriverGetVersion(int *v) {{ *v = {number}; return 0; }}")
        subprocess.check_call(["cc", "-shared", "-fPIC", "-o", source.parent / "libcuda.so.1", source])
        self.environment["LD_LIBRARY_PATH"] = str(source.parent)

    def cuda_obstacles(self, toolkit):
        self.program("nvcc", f"echo 'Cuda compilation tools, release {toolkit}, V{toolkit}.1'")
        return self.said("obstacles", "--version", "2.1.2", "--enable", "cuda", "--python", sys.executable)

    def test_a_toolkit_is_held_against_the_driver(self):
        self.need("cc")
        self.driver(11040)
        self.assertIn("toolkit is CUDA 12.2, and the GPU's driver is for CUDA 11.4", self.cuda_obstacles("12.2"))
        for toolkit in ("11.8", "11.0"):
            self.assertNotIn("driver", self.cuda_obstacles(toolkit))
        self.environment["CUDA_VISIBLE_DEVICES"] = "-1"
        self.assertNotIn("driver", self.cuda_obstacles("12.2"))

    def test_a_check_that_fails_in_silence_is_named(self):
        self.write("project/CMakeLists.txt", "")
        self.write("mine/recipe.yaml", TREE + "rules: [{when: {}, reason: r, checks: [['true'], ['false'], [gone]]}]")
        self.assertEqual(self.said("obstacles", "./mine", "--source", "project"),
                         "the recipe's check `false` failed\nthe recipe's check `gone` failed")


class Check(AdviceTest):
    PROJECT = ("cmake", "--source", "project", "--swap", "off")

    def setUp(self):
        super().setUp()
        self.write("project/CMakeLists.txt", "")

    def assert_refused_alike(self, status, message, *options):
        self.armbuild("plan", *self.PROJECT, *options)
        for command in (("plan", "--check"), ("build",)):
            self.assertIn(message, self.armbuild(*command, *self.PROJECT, *options, status=status).stderr)

    def test_with_nothing_in_the_way_it_passes_and_changes_nothing(self):
        self.assertIn("expected", self.armbuild("plan", "--check", *self.PROJECT).stdout)
        self.assertEqual(os.listdir(self.home), ["project"])
        self.assertIn("plan --check", self.armbuild("build", "--check", *self.PROJECT, status=2).stderr)

    def test_a_file_is_no_place_for_results_or_work(self):
        self.write("file", "mine")
        (self.home / "dangling").symlink_to("nowhere")
        for option, path in (("--out", "file"), ("--out", "file/below"), ("--out", "dangling"), ("--workdir", "file"),
                             ("--checkpoint", "file/saved")):
            with self.subTest(option=option, path=path):
                self.assert_refused_alike(3, f"is not a directory; give another {option}", option, path)
        self.assertEqual((self.home / "file").read_text(), "mine")

    def test_a_work_directory_that_is_not_this_builds(self):
        self.write("foreign/notes", "")
        self.assert_refused_alike(2, "files that armbuild did not make", "--workdir", "foreign")
        self.write("work/state.json", '{"format": 1, "recipe": "dlib"}')
        with open(self.write("work/armbuild.lock", ""), "w") as lock:
            self.assert_refused_alike(2, "holds a build of dlib", "--workdir", "work")
            fcntl.lockf(lock, fcntl.LOCK_EX)
            self.assert_refused_alike(2, "is in use", "--workdir", "work")

    def test_json_has_the_plan_and_then_the_error(self):
        plan, error = self.armbuild("plan", "--check", "--json", *self.PROJECT, "--system", "debian:nonesuch",
                                    status=3).stdout.splitlines()
        self.assertIn("no suite 'nonesuch'", json.loads(plan)["obstacles"][0])
        self.assertEqual(events(error, "error")[0]["status"], 3)

    def test_packages_that_would_be_installed_are_not_in_the_way(self):
        self.need("dpkg-query")
        self.write("mine/recipe.yaml", TREE + "build-packages: [no-such-package]")
        self.program("apt-get", f"touch {self.home}/installed")
        options = ("plan", "--check", "./mine", "--source", "source.tar")
        (self.home / "source.tar").write_bytes(tarball({"CMakeLists.txt": ""}))
        self.armbuild(*options, status=3)
        self.assertIn("--install-deps will install", self.armbuild(*options, "--install-deps").stdout)
        self.assertFalse((self.home / "installed").exists())


class Slips(AdviceTest):
    def test_a_tilde_after_an_equals_sign_is_the_home_directory(self):
        self.environment["HOME"] = str(self.home / "me")
        self.write("me/project/CMakeLists.txt", "")
        plan = self.json("plan", "cmake", "--source=~/project", "--out=~/o", "--workdir=~/w")
        self.assertEqual([plan[key] for key in ("source", "out", "workdir")],
                         [str(self.home / "me" / name) for name in ("project", "o", "w")])
        self.assertIn("write the whole path", self.armbuild("plan", "--out=~pi/o", status=2).stderr)

    def test_cmakes_own_option_is_pointed_to_set(self):
        for words, setting in ((["-DFOO=ON"], "FOO=ON"), (["-D", "FOO:BOOL=ON"], "FOO=ON"),
                               (["-DA=b c"], "A='b c'"), (["-D"], "NAME=VALUE")):
            self.assertIn(f"give --set {setting}\n", self.armbuild("plan", *words, status=2).stderr)

    def test_a_source_without_cmake_is_pointed_to_what_would_build_it(self):
        for file, command in (("setup.py", "armbuild build wheel"), ("pyproject.toml", "armbuild build wheel"),
                              ("Makefile", "armbuild run --")):
            source = self.write(f"with-{file}/{file}", "").parent
            self.assertIn(command, self.armbuild("plan", "cmake", "--source", source, status=2).stderr)

    def test_a_file_that_is_no_archive_is_no_source(self):
        self.write("requirements.txt", "psutil\ncffi\n")
        self.write("empty.tar", "")
        (self.home / "text.tar.gz").write_bytes(gzip.compress(b"psutil\n"))
        for name in ("requirements.txt", "empty.tar", "text.tar.gz"):
            self.assertIn("is no archive", self.armbuild("plan", "wheel", "--source", name, status=2).stderr)
        (self.home / "nameless").write_bytes(tarball({"setup.py": ""}))
        self.armbuild("plan", "wheel", "--source", "nameless")


class Repeats(AdviceTest):
    def test_lists_add_up(self):
        shown = self.armbuild("plan", "--profile", "rpi-4", "--with", "torchvision", "--with", "torchaudio",
                              "--product", "wheel", "--product", "libtorch", "--product", "wheel").stdout
        self.assertRegex(shown, r"(?s)products +wheel libtorch\n.*with +torchvision \S+, torchaudio ")
        self.assertIn(" pc,laptop\n", self.armbuild("plan", "--helpers", "pc", "--helpers", "laptop").stdout)

    def test_a_value_that_is_replaced_is_named(self):
        result = self.armbuild("plan", "--json", "--profile", "rpi-4", "--profile", "rpi-5", "--jobs", "1", "--jobs=2",
                               "--set", "A=1", "--set", "A=2", "--set", "B=1", "--out", "o", "--out", "./o",
                               "--mirror", "http://me:secret@localhost/a", "--mirror", "http://localhost/b")
        self.assertEqual(result.stderr.splitlines(), [
            "warning: --profile is given again: 'rpi-5' replaces 'rpi-4'",
            "warning: --jobs is given again: '2' replaces '1'",
            "warning: --mirror is given again: 'http://localhost/b' replaces 'http://localhost/a'"])
        self.assertEqual(json.loads(result.stdout)["variables"]["A"], "2")
        self.assertIn("A is given more than one value; the last counts", json.loads(result.stdout)["warnings"])

    def test_a_python_projects_settings_add_up_without_a_warning(self):
        self.write("project/setup.py", "")
        result = self.armbuild("plan", "wheel", "--source", "project", "--set", "args=-Da", "--set", "args=-Db")
        self.assertNotIn("last counts", result.stdout + result.stderr)
        self.assertIn("-Db", result.stdout)

    def test_a_second_script_is_refused(self):
        for name in "ab":
            self.write(f"{name}.py", "")
        said = self.armbuild("plan", "--check", "a.py", "--check", "b.py", status=2).stderr
        self.assertRegex(said, "--check takes one value, and got '.*a.py' and '.*b.py'")
        self.armbuild("plan", "--check", "a.py", "--check", "./a.py")
