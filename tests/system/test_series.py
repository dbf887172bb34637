"""A release's folder: its checksum and its patches. And the edits that must not miss."""

import hashlib
import json
import runpy
import shutil
import sys
from unittest import mock

from servers import Server, tarball
from support import CHECKOUT, ArmbuildTest
from test_wheel import PACK

RECIPE = """format: 5
description: d
product: tree
package: [[cp, needed, quick, $out]]
upstream: {archive: 'URL/$version.tar.gz'}
features:
  clang: {default: no}
  safe: {description: d, default: yes, per-release: yes}
  quick: {description: d, default: yes, per-release: yes}
rules:
  - {when: {}, advisory: CVE-1, reason: it is unsafe}
  - {when: {without: [quick]}, guess: yes, reason: a slow build}
costs: {gcc: costs.tsv, clang: costs.tsv}
"""
SERIES = """series:
  - {patch: needed.patch, feature: safe, mends: CVE-1}
  - {patch: quick.patch, feature: quick, optional: yes}
"""
SOURCE = {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.18)\nproject(p NONE)\n",
          "needed": "old\n", "quick": "old\n", "other": "old\n"}


def patch(*names):
    return "Why.\n\n" + "".join(f"--- a/{name}\n+++ b/{name}\n@@ -1 +1 @@\n-old\n+new\n" for name in names)


class Series(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.need("patch", "cmake", "ninja")
        self.server = Server(self)
        self.recipe = RECIPE.replace("URL", self.server.url)
        self.write("mine/recipe.yaml", self.recipe)
        self.write("mine/costs.tsv", "# armbuild cost table, format 1\n1024\t1000\ta.o\n")
        self.write("mine/releases/1.9.0/release.yaml", SERIES)
        self.write("mine/releases/1.9.0/needed.patch", patch("needed"))
        self.write("mine/releases/1.9.0/quick.patch", patch("quick", "other"))

    def serve(self, **changed):
        self.server.files["/1.9.0.tar.gz"] = tarball({**SOURCE, **changed})
        return hashlib.sha256(self.server.files["/1.9.0.tar.gz"]).hexdigest()

    def directory(self, **changed):
        for name, text in {**SOURCE, **changed}.items():
            self.write(f"project/{name}", text)
        return "--source", "project"

    def build(self, *options, until="prepare", status=0):
        return self.armbuild("build", "./mine", "--workdir", "work", "--out", "out", "--swap", "off", "--until", until,
                             *options, status=status).stderr

    def prepared(self):
        return [(self.home / "work/source" / name).read_text().strip() for name in ("needed", "quick", "other")]

    def test_a_new_release_is_a_new_folder(self):
        plan = self.json("plan", "./mine")
        self.assertEqual((plan["version"], plan["features"]), ("1.9.0", ["safe", "quick"]))
        self.assertNotIn("CVE-1", str(plan["warnings"]))
        self.write("mine/releases/1.10.0/release.yaml", f"sha256: {'a' * 64}\n")
        plan = self.json("plan", "./mine")
        self.assertEqual((plan["version"], plan["features"], plan["warnings"]),
                         ("1.10.0", [], ["CVE-1 is not mended: it is unsafe"]))

    def test_the_printed_recipe_reads_back_the_same(self):
        self.write("again/recipe.yaml", self.armbuild("show", "recipe", "./mine").stdout)
        self.assertEqual(*(self.json("show", "recipe", name)["releases"] for name in ("./mine", "./again")))

    def test_a_pinned_sum_is_checked_unless_another_is_given(self):
        self.write("mine/releases/1.9.0/release.yaml", f"sha256: {self.serve()}\n")
        other = self.serve(needed="changed\n")
        self.assertIn("wrong checksum", self.build(until="fetch", status=1))
        self.build("--sha256", other, until="fetch")

    def test_without_a_sum_the_first_archive_is_trusted_and_no_other(self):
        self.serve()
        self.assertIn("trusted on first use", self.build(until="fetch"))
        (cached,) = self.home.glob("**/downloads/*.tar.gz")
        cached.unlink()
        other = self.serve(needed="changed\n")
        self.assertIn("the archive that was first used", self.build(until="fetch", status=1))
        self.assertNotIn("trusted on first use", self.build("--sha256", other, until="fetch"))

    def test_a_needed_patch_stops_the_build_and_for_a_directory_the_plan(self):
        self.serve(needed="changed\n")
        self.assertRegex(self.build(status=1), "needed.patch does not apply .* --disable safe")
        shutil.rmtree(self.home / "work")
        source = self.directory(needed="changed\n")
        self.assertIn("needed.patch does not apply", self.json("plan", "./mine", *source)["obstacles"][0])
        self.build(*source, status=3)
        self.assertIn("CVE-1 is not mended", self.build(*source, "--disable", "safe"))

    def test_an_edit_that_would_miss_in_a_directory_stops_the_plan(self):
        edits = ("plain, s/a/b/", "plain, s/b/c/", "needed, s/new/newer/", "--if, x, CMakeLists.txt, s/x/y/")
        self.write("mine/recipe.yaml",
                   self.recipe + "prepare:\n" + "".join(f"  - [sh, $shared/edit.sh, {each}]\n" for each in edits))
        self.assertEqual(self.json("plan", "./mine", *self.directory(plain="a"))["obstacles"], [])
        self.assertEqual((self.home / "project/plain").read_text(), "a")
        (obstacle,) = self.json("plan", "./mine", *self.directory(plain="z"))["obstacles"]
        self.assertRegex(obstacle, "^the recipe has to edit plain, and `sed s/a/b/` changes nothing")

    def test_added_lines_do_not_land_among_other_ones(self):
        self.write("mine/releases/1.9.0/needed.patch", "--- a/needed\n+++ b/needed\n@@ -1,2 +1,3 @@\n a\n+new\n b\n")
        self.assertIn("needed.patch does not apply", self.build(*self.directory(needed="x\ny\n"), status=3))

    def test_a_patch_that_the_source_has_already_is_no_obstacle(self):
        self.build(*self.directory(needed="new\n"))
        self.assertEqual(self.prepared(), ["new", "new", "new"])

    def test_one_that_saves_time_is_skipped_whole_and_the_estimate_follows(self):
        self.assertNotIn("a slow build", self.armbuild("plan", "-v", "./mine", *self.directory()).stdout)
        source = self.directory(other="changed\n")
        self.assertIn("a slow build", self.armbuild("plan", "-v", "./mine", *source).stdout)
        self.assertIn("the feature quick is skipped", self.build(*source))
        self.assertEqual(self.prepared(), ["new", "old", "changed"])

    def test_the_manifest_has_what_was_really_done(self):
        self.need("dpkg-query")
        self.need_modules("ensurepip")
        self.write("mine/pack.py", PACK)
        self.write("mine/recipe.yaml", self.recipe.replace("product: tree", "product: wheel")
                   .replace("[cp, needed, quick, $out]", "[$python, $recipe/pack.py, $build, $package]"))
        cmake = SOURCE["CMakeLists.txt"].replace("NONE", "C") + "add_library(tiny SHARED lib.c)\n"
        self.serve(**{"other": "changed\n", "lib.c": "int answer;\n", "CMakeLists.txt": cmake})
        self.assertIn("quick.patch does not apply", self.build("--python", sys.executable, until="verify"))
        self.assertEqual(self.prepared(), ["new", "old", "changed"])
        manifest = json.loads((self.home / "out/tiny-1-py3-none-any.whl.json").read_text())
        self.assertEqual((manifest["mended_advisories"], manifest["features"], manifest["source"]["patches"]),
                         (["CVE-1"], ["safe"], ["releases/1.9.0/needed.patch"]))

    def test_only_an_older_format_does_without_a_plain_patch(self):
        source = self.directory(needed="changed\n")
        self.write("mine/releases/1.9.0/release.yaml", "series: []\n")
        for number, status in ((5, 3), (4, 0)):
            self.write("mine/recipe.yaml", f"format: {number}\ndescription: d\nproduct: tree\npackage: []\n"
                                           "patches: [releases/1.9.0/needed.patch]\n")
            self.assertIn("needed.patch does not apply", self.build(*source, status=status))

    def test_debians_tree_of_another_release_does_not_go_unpatched(self):
        self.write("mine/releases/1.9.0/release.yaml", "series: [{patch: needed.patch, when: {tree: debian}}]")
        source = self.directory(**{"debian/changelog": ""})
        for version, is_refused in (("1.9.0", False), ("1.10.0", True)):
            obstacles = self.json("plan", "./mine", *source, "--version", version)["obstacles"]
            self.assertEqual("no patches for Debian's tree" in str(obstacles), is_refused)

    def test_a_wrong_folder_is_refused_with_its_place(self):
        for text, complaint in (("sha256: abc", "is not a SHA-256"),
                                ("series: [{patch: a, optional: yes}]", "needs a 'feature'"),
                                ("series: [{patch: a, feature: slow}]", "no feature 'slow'"),
                                ("series: [{patch: a, feature: safe, optional: yes, mends: A}]", "cannot be optional"),
                                ("series: [{patch: a, feature: safe, optional: yes}, {patch: b, feature: safe}]",
                                 "can have no other")):
            with self.subTest(text):
                self.write("mine/releases/1.9.0/release.yaml", text)
                self.assertRegex(self.armbuild("plan", "./mine", status=2).stderr, f"release.yaml:1: .*{complaint}")


class Edits(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.need_checkout()

    def test_an_edit_that_misses_fails(self):
        for words, status, after in (("file s/a/c/", 0, "c b"), ("file s/x/c/", 1, "a b"), ("gone s/a/c/", 1, "a b"),
                                     ("--if x file s/x/c/", 0, "a b"), ("--if a file s/a/c/", 0, "c b"),
                                     ("--if a file s/x/c/", 1, "a b"), ("--if [ab] file s/a/c/", 1, "c b"),
                                     ("--if x gone s/x/c/", 1, "a b")):
            with self.subTest(words):
                file = self.write("file", "a b")
                self.finish(self.start(["sh", CHECKOUT / "recipes/_shared/edit.sh", *words.split()]), status)
                self.assertEqual(file.read_text(), after)

    def test_no_shipped_recipe_calls_sed_itself(self):
        for path in CHECKOUT.glob("recipes/*/*.yaml"):
            self.assertNotRegex(path.read_text(), r"\[sed,", path)

    def test_pytorchs_scripts_fail_on_files_that_they_do_not_know(self):
        recipes = CHECKOUT / "recipes"
        qnnpack = "aten/src/ATen/native/quantized/cpu/qnnpack"
        for name in ("aten/src/ATen/cuda/detail/KernelUtils.h", "aten/src/ATen/cuda/CUDAContext.cpp",
                     f"{qnnpack}/CMakeLists.txt", f"{qnnpack}/src/qnnpack/a.h"):
            self.write(name, "")
        self.write("torch/csrc/jit/serialization/python_print.cpp", "renamed(u.user, u.offset - 1);\n")
        for script in ("smaller_blocks.sh", "portable_qnnpack.sh", "signed_counts.sh"):
            with self.subTest(script):
                said = self.finish(self.start(["sh", recipes / "pytorch" / script, recipes / "_shared/edit.sh",
                                               recipes / "pytorch/portable_sse2.h"]), 1).stderr
                self.assertIn("the recipe has to", said)


class Checkpoints(ArmbuildTest):
    def test_a_loader_that_accepts_or_only_stumbles_fails_a_mended_wheel(self):
        self.need_checkout()
        torch = mock.Mock()
        with mock.patch.dict(sys.modules, torch=torch):
            check = runpy.run_path(str(CHECKOUT / "recipes/pytorch/checkpoints.py"))["check"]
        check.__globals__.update(check_sound_ones=lambda: None, malformed=lambda: {"CVE-1": [("it", b"", "refused")]})
        for outcome, is_safe in ((None, False), (RuntimeError("cut short"), False), (RuntimeError("refused"), True)):
            with self.subTest(outcome), mock.patch("builtins.print") as printed:
                torch.load = mock.create_autospec(lambda file, weights_only: None, side_effect=outcome)
                self.assertEqual(check(is_mended=False), is_safe)
                self.assertEqual("armbuild-warning: this PyTorch has CVE-1" in str(printed.call_args), not is_safe)
                if not is_safe:
                    self.assertRaisesRegex(SystemExit, "has CVE-1", check, is_mended=True)
