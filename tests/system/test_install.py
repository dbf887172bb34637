"""`make install`, and what comes with it."""

import re
import shutil
import subprocess

from support import ARMBUILD, CHECKOUT, ProjectTest


class Installed(ProjectTest):
    def setUp(self):
        super().setUp()
        self.need_checkout()

    def test_an_install_runs_a_build_and_leaves_nothing_when_it_is_removed(self):
        def make(target):
            self.finish(self.start(["make", "-s", "-C", CHECKOUT, target, f"DESTDIR={self.home}/a b", "PREFIX=/opt"]))
        make("install")
        self.project(1)
        (self.home / "link").symlink_to(self.home / "a b/opt/bin/armbuild")
        self.finish(self.start(["./link", *self.command()[1:]]))
        self.assert_prints(1)
        shown = self.finish(self.start(["./link", "show", "recipe", "pytorch", "--origins"])).stdout
        self.assertIn(f"{self.home}/a b/opt/share/armbuild/recipes/pytorch/recipe.yaml:", shown)
        make("uninstall")
        self.assertEqual([path for path in (self.home / "a b").rglob("*") if not path.is_dir()], [])

    def test_a_program_without_its_files_says_so(self):
        shutil.copy(ARMBUILD, self.home / "alone")
        self.assertIn("parted from its files", self.finish(self.start(["./alone", "list"]), status=3).stderr)

    def test_the_manual_has_every_command_option_and_key(self):
        names = re.findall(r"^  (?!armbuild)(\S+)", self.armbuild("--help", "--verbose").stdout, re.M)
        for kind, documents, words in (
                ("", ("man/armbuild.1", "commands.md"), names),
                ("profile", ("man/armbuild-profile.5",), None),
                ("system", ("man/armbuild-system.5",), None),
                ("recipe", ("man/armbuild-recipe.5", "recipe-reference.md"), None)):
            if kind:
                said = self.armbuild("show", kind, self.write("x.yaml", "zzzzzzzzzzzz: 1"), status=2).stderr
                words = said.split("known: ")[1].strip().split(", ")
            self.assertGreater(len(words), 10)
            for document in documents:
                text = (CHECKOUT / "docs" / document).read_text().replace("\\-", "-")
                self.assertEqual([word for word in words if word not in text], [], document)

    def test_help_and_the_plan_fit_one_screen(self):
        overview = self.armbuild("help").stdout
        screens = [overview, self.armbuild("plan", "--profile", "rpi-zero", "--swap", "off").stdout]
        for command in re.findall(r"^  (\S+)", overview, re.M):
            screens.append(self.armbuild(command, "--help").stdout)
            self.assertRegex(screens[-1], f"(?s)^usage: armbuild {command} .*\n  --.*examples:")
        for screen in screens:
            self.assertLessEqual(sum(1 + max(len(line) - 1, 0) // 80 for line in screen.splitlines()), 24, screen)
        whole = self.armbuild("plan", "--profile", "rpi-zero", "--verbose").stdout
        self.assertRegex(whole, "onnx +library, after protobuf")
        self.assertIn("did you mean 'install'", self.armbuild("help", "instal", status=2).stderr)

    def test_short_numbers_mean_the_full_names(self):
        short, full = (self.json("plan", "--profile", "rpi-4", "--version", version, "--system", system)
                       for version, system in (("2.9", "debian:13"), ("2.9.1", "debian:trixie")))
        self.assertEqual((short["version"], short["workdir"]), ("2.9.1", full["workdir"]))

    def test_completion(self):
        def choices(before, word):
            script = '. "$0"; _armbuild "$@"; echo "${COMPREPLY[@]}"'
            return subprocess.check_output(["bash", "-c", script, CHECKOUT / "scripts/completion.bash", ARMBUILD, word,
                                            before], env=self.environment, text=True).split()
        self.assertEqual(choices("armbuild", "st"), ["status", "stop"])
        self.assertEqual(choices("build", ""), [entry["name"] for entry in self.json("list")["recipes"]])
        self.assertEqual(choices("build", "py"), ["pybind11", "pytorch", "pytorch-generators"])
        self.assertEqual(choices("build", "--ch"), ["--checkpoint", "--check"])
        self.assertEqual(choices("--profile", "rpi-zero2"), ["rpi-zero2", "rpi-zero2-32"])
        self.assertEqual(choices("--profile", "pyt"), [])
