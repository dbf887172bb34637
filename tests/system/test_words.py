"""What people type first: help, a plan, short names, near misses and the Tab key."""

import re
import subprocess

from support import ARMBUILD, CHECKOUT, ArmbuildTest, save_model


def rows(text):
    return sum(1 + max(len(line) - 1, 0) // 80 for line in text.splitlines())


class Words(ArmbuildTest):
    def test_each_help_fits_one_screen(self):
        overview = self.armbuild("help").stdout
        screens = [overview]
        for command in re.findall(r"^  (\S+)", overview, re.M):
            screens.append(self.armbuild(command, "--help").stdout)
            self.assertRegex(screens[-1], f"(?s)^usage: armbuild {command} .*\n  (-., )?--.*examples:")
        for screen in screens:
            self.assertLess(len(screen.splitlines()), 24, screen)
        everything = "".join([*screens, self.armbuild("help", "-v").stdout])
        self.assertEqual([line for line in everything.splitlines() if len(line) > 80], [])
        self.assertEqual(self.armbuild("fmt", "--help").stdout, self.armbuild("help", "build").stdout)

    def test_the_man_page_is_that_of_the_table(self):
        self.need_checkout()
        self.environment["ARMBUILD"] = ARMBUILD
        self.assertEqual(self.finish(self.start([CHECKOUT / "scripts/man-page"])).stdout,
                         (CHECKOUT / "docs/man/armbuild.1").read_text(), "run scripts/man-page")

    def test_a_plan_says_it_all_on_one_screen(self):
        said = self.armbuild("plan", "--profile", "rpi-zero", "--swap", "off").stdout
        self.assertRegex(said, r"(?s)^pytorch: .*board +rpi-zero.*libraries fmt, .*expected .*minutes.*memory .*"
                               r"heaviest job.*disk .*no ready-made wheel.*--verbose")
        self.assertRegex(self.armbuild("plan", "--profile", "rpi-zero", "-v").stdout, "onnx +library, after protobuf")
        save_model(self.home / "model.pt", "")
        crowded = ("plan", "--profile", "jetson-orin", "--version", "2.9", "--with", "torchvision,torchaudio,scipy",
                   "--model", "model.pt", "--helpers", "pc", "--packages", "libjpeg-dev", "--install-deps")
        screen = self.armbuild(*crowded).stdout
        self.assertLess(max(rows(said), rows(screen)), 24, screen)
        self.assertIn(" ...\n", screen)
        warnings = self.json(*crowded)["warnings"]
        whole = self.armbuild(*crowded, "--verbose").stdout
        self.assertGreater(len(warnings), 3)
        for warning in warnings:
            self.assertIn(f"warning: {warning[:50]}", screen)
            self.assertIn(warning, whole)

    def test_short_numbers_mean_the_full_names(self):
        for number, name in (("debian:13", "debian:trixie"), ("ubuntu:24.04", "ubuntu:noble"),
                             ("ubuntu:26.04", "ubuntu:resolute")):
            short, full = (self.json("plan", "--profile", "rpi-4", "--version", version, "--system", system)
                           for version, system in (("2.9", number), ("2.9.1", name)))
            self.assertEqual((short["version"], short["system"], short["workdir"]), ("2.9.1", name, full["workdir"]))

    def test_a_near_miss_is_met_with_what_was_meant(self):
        for words, meant in {
            "biuld": "'build'", "help instal": "'install'", "instal --help": "'install'", "version": "'--version'",
            "--mem 1G": "'--memory'", "-j4": "'--jobs' or '--json'", "show profil x": "'profile'",
            "plan --profile pi4": "'rpi-4'", "plan --profile orin": "'jetson-orin'", "plan open-cv": "'opencv'",
            "plan --with vision": "'torchvision'", "plan --preset minmal": "'minimal'",
            "plan --enable OpenMP": "'openmp'", "plan --system debian13": "'debian:13'",
            "plan --system trixie": "'debian:trixie' or 'raspios:trixie'", "plan --system ubuntu:24": "'ubuntu:24.04'",
            "plan --system ubuntu:25.04": "'ubuntu:22.04', 'ubuntu:24.04' or 'ubuntu:26.04'",
            "plan --version v2.9": "'2.9.1'", "plan --version 2.60": "'2.6.0'", "plan --version lates": "'latest'",
        }.items():
            with self.subTest(words):
                self.assertIn(f"; did you mean {meant}?\n", self.armbuild(*words.split(), status=2).stderr)
        for words in ("--force", "frobnicate", "plan --version 1.0"):
            self.assertNotIn("did you mean", self.armbuild(*words.split(), status=2).stderr)
        self.assertIn("no 2.9.7; did you mean '2.9.1'?", " ".join(self.json("plan", "--version", "2.9.7")["warnings"]))

    def test_completion(self):
        self.need_checkout()

        def choices(line):
            script = '. "$0"; COMP_LINE="armbuild $3" COMP_POINT=999; _armbuild "$1" "$2"; echo "${COMPREPLY[@]}"'
            return subprocess.check_output(["bash", "-c", script, CHECKOUT / "scripts/completion.bash", ARMBUILD,
                                            re.split("[ :=]", line)[-1], line], env=self.environment, text=True).split()
        for line, offered in {
            "st": "status stop", "build py": "pybind11 pytorch pytorch-generators",
            "build --ch": "--checkpoint --check", "--profile rpi-zero2": "rpi-zero2 rpi-zero2-32", "--profile pyt": "",
            "--profile=rpi-3": "rpi-3 rpi-3-32", "--system ubuntu:2": "22.04 24.04 26.04", "--preset m": "minimal",
            "plan --version 2.9": "2.9.1 2.9.0", "--bundle ": "auto on off", "show system r": "raspios",
            "cache ": "list prune dir", "run -- ma": "", "explain ": "",
        }.items():
            self.assertEqual(choices(line), offered.split(), line)
        self.assertEqual(choices("build "), [entry["name"] for entry in self.json("list")["recipes"]])
