"""What each release stored still opens, and what a script could rely on is still there. See tests/release."""

import json
import platform
import shutil
import subprocess
from pathlib import Path

from fixed_home import PLACE, UNSHARE, FixedHome, ninja_log_format
from support import ARMBUILD, CHECKOUT, ArmbuildTest
from test_tune import TORCH


def differences(old, new, path=""):
    """Fields may have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [line for name in old for line in differences(old[name], new.get(name, "gone"), f"{path}.{name}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [line for number, pair in enumerate(zip(old, new)) for line in differences(*pair, f"{path}[{number}]")]
    return [] if old == new else [f"{path} was {old!r}, and is {new!r}"]


def is_kept(path, old, fields, goes_by_machine):
    if path not in fields:
        # An array that is empty here shows nothing of its items.
        array = path.split("[]")[0]
        return goes_by_machine and fields.get(array) == "array" and f"{array}[]" not in fields
    return old in (fields[path], "null") or (goes_by_machine and fields[path] == "null")


def lost_fields(call, fields):
    return {path: f"was {old}, is {fields.get(path, 'gone')}" for path, old in call["fields"].items()
            if not is_kept(path, old, fields, goes_by_machine=call["command"] == "probe --json")}


class ReleaseTests:
    """Each release has a class at the end of this file, which names its folder."""

    def setUp(self):
        super().setUp()
        self.need_checkout()
        self.need("gcc", "xz", "dpkg-query")
        if subprocess.run([*UNSHARE, "--net", "true"], capture_output=True).returncode:
            self.skipTest("needs user namespaces, to give the fixtures the path that they were made at")
        if not Path(PLACE).is_dir() or any(path.is_relative_to(PLACE) for path in (CHECKOUT, Path(ARMBUILD))):
            self.skipTest(f"needs a {PLACE} that it may hide")
        self.fixed = FixedHome(self.home, ARMBUILD, self.environment)
        self.addCleanup(self.fixed.close)
        self.fixed.unpack(self.folder / "home.tar.xz")

    def stored(self, name):
        return json.loads((self.folder / f"{name}.json").read_text())

    def assert_kept(self, old, new):
        self.assertEqual(differences(old, new), [])

    def need_same_machine(self):
        machine = self.stored("machine")["machine"]
        if platform.machine() != machine:
            self.skipTest(f"needs an {machine} machine, as the fixtures were made on one")

    def check_resume(self, build, options=""):
        self.need_same_machine()
        if ninja_log_format() != self.stored("machine")["ninja_log"]:
            self.skipTest("this Ninja throws away the logs of the Ninja that made the fixtures")
        self.fixed.armbuild(f"{build['command']} {options}")
        self.assertEqual(self.fixed.compiled(), build["left"])
        self.assertEqual(self.fixed.printed(), build["prints"])
        self.fixed.armbuild(f"{build['command']} {options}")
        self.assertEqual(self.fixed.compiled(), [])

    def check_work_directory(self, name):
        self.fixed.unpack(self.folder / f"{name}.tar.xz")
        self.check_resume(self.stored(name))

    def check_checkpoint(self, name):
        """On a fresh runner, where another compiler hides behind the same version."""
        self.need("clang")
        self.fixed.environment["REAL_COMPILER"] = "clang"
        shutil.copy(self.folder / f"{name}.checkpoint", self.home / "saved")
        self.check_resume(self.stored(name), "--checkpoint saved")

    def check_records(self, name):
        self.need_same_machine()
        build = self.stored(name)
        self.fixed.unpack(self.folder / f"{name}.tar.xz")
        for question, answer in build["answers"].items():
            self.assert_kept(answer, self.fixed.answer(question))
        log = self.fixed.armbuild("log").stdout.splitlines()
        self.assertEqual([line for line in build["log"] if line not in log], [])
        self.fixed.armbuild("report --trace trace.json")
        trace = json.loads((self.home / "trace.json").read_text())["traceEvents"]
        for job in build["jobs"]:
            kept = {key: job[key] for key in ("name", "dur", "cat", "args")}
            self.assertTrue(any(not differences(kept, event) for event in trace), f"the report lacks {kept}")
        work = self.home / Path(build["answers"]["status"][0]["workdir"]).relative_to(PLACE)
        self.assertTrue(work.exists())
        self.fixed.armbuild(build["command"].replace("build", "clean", 1))
        self.assertFalse(work.exists())

    def test_a_stopped_build_resumes(self):
        self.check_work_directory("stopped")

    def test_a_build_that_stopped_in_a_library_resumes(self):
        self.check_work_directory("stopped-in-a-library")

    def test_a_build_that_stopped_after_its_libraries_resumes(self):
        self.check_work_directory("stopped-after-its-libraries")

    def test_a_checkpoint_resumes(self):
        self.check_checkpoint("stopped")

    def test_a_checkpoint_from_within_a_library_resumes(self):
        self.check_checkpoint("stopped-in-a-library")

    def test_a_checkpoint_from_after_the_libraries_resumes(self):
        self.check_checkpoint("stopped-after-its-libraries")

    def test_a_stopped_build_can_be_looked_at_and_cleaned(self):
        for name in ("stopped", "stopped-in-a-library", "stopped-after-its-libraries"):
            with self.subTest(name):
                self.check_records(name)

    def check_recipe(self, name):
        recipe = self.stored("recipes")[name]
        self.assert_kept(recipe["shown"], self.fixed.answer(f"show recipe {name}")[0])
        self.assert_kept(recipe["plan"], self.fixed.answer(f"plan {name} {recipe['options']}")[0])
        self.fixed.armbuild(f"build {name} {recipe['options']}")
        self.assertEqual(self.fixed.printed(), recipe["prints"])

    def test_a_recipe_of_format_1_builds_and_its_cost_table_counts(self):
        self.need_same_machine()
        self.check_recipe("one")

    def test_a_recipe_of_format_2_builds(self):
        self.check_recipe("two")

    def test_a_recipe_of_format_3_builds(self):
        self.check_recipe("three")

    def test_a_users_copies_of_the_shipped_recipes_plan_the_same(self):
        self.need_same_machine()
        subprocess.check_call(["tar", "-C", self.home / ".config/armbuild", "--no-same-owner", "--warning=no-timestamp",
                               "-xf", self.folder / "recipes.tar.xz"])
        for options, plan in self.stored("shipped-recipes").items():
            with self.subTest(options):
                self.assert_kept(plan, self.fixed.answer(f"plan {options}")[0])

    def test_profiles_mean_the_same(self):
        shutil.copytree(self.folder / "profiles", self.home / ".config/armbuild/profiles", dirs_exist_ok=True)
        for name, profile in self.stored("profiles").items():
            with self.subTest(name):
                self.assert_kept(profile, self.fixed.answer(f"show profile {name}")[0])
                self.assertEqual(self.fixed.answer(f"plan cmake --source project --profile {name}")[0]["isa"],
                                 profile["isa"])

    def put_in_place_of_the_shipped(self, name):
        (shipped,) = CHECKOUT.glob(f"recipes/**/{name}")
        self.fixed.mounts[shipped] = shutil.copy(self.folder / name, self.home)

    def test_failure_rules_find_the_same(self):
        self.put_in_place_of_the_shipped("failures.yaml")
        for log, kinds in self.stored("failures").items():
            self.write("log", log)
            self.assertEqual([finding["kind"] for finding in self.fixed.answer("explain log")[0]["findings"]], kinds)

    def test_package_names_are_read(self):
        self.put_in_place_of_the_shipped("package-names.yaml")
        subprocess.check_call(["/usr/bin/python3", "-m", "venv", "--without-pip", self.home / "venv"])
        plan = self.fixed.answer("plan .config/armbuild/needy.yaml --source project --python venv/bin/python")[0]
        self.assertIn("pip install pyyaml", " ".join(plan["obstacles"]))

    def test_a_manifest_still_says_what_to_check(self):
        self.need_modules("ensurepip", "elftools")
        for path in self.folder.glob("*.whl*"):
            shutil.copy(path, self.home)
        said = self.fixed.armbuild("verify tiny-1-py3-none-any.whl --python /usr/bin/python3").stderr
        self.assertIn("checking: more\n", said)
        self.assertNotIn("ignored", said)

    def test_all_that_a_swap_record_names_is_undone(self):
        """The kernel's side is simulated: plain files lie over its own."""
        (record,) = self.folder.glob("swap-*")
        record = self.write(f"var-lib/armbuild/{record.name}", record.read_text())
        swap_file = self.write(f"armbuild-{record.name}-3", "")
        swappiness, removed = self.write("swappiness", "100\n"), self.write("class/zram-control/hot_remove", "")
        for name in ("dev/null", "dev/zram250"):
            self.write(name, "")
        self.write("boot_id", "00000000\n")
        self.write("bin/rmmod", f'#!/bin/sh\necho "$1" >{PLACE}/unloaded\n').chmod(0o755)
        self.fixed.mounts = {"dev/null": "/dev/null", "/dev": "dev", "/var/lib": "var-lib", "/sys/class": "class",
                             "/proc/sys/vm/swappiness": "swappiness", "/proc/sys/kernel/random/boot_id": "boot_id"}
        self.fixed.armbuild("clean --keep-work --workdir work")
        self.assertEqual([path.exists() for path in (record, swap_file)], [False, False])
        self.assertEqual([path.read_text().strip() for path in (swappiness, removed, self.home / "unloaded")],
                         ["60", "250", "zram"])

    def test_every_command_flag_field_and_status_is_still_there(self):
        self.need_same_machine()
        self.need_modules("ensurepip", "elftools")
        interface = self.stored("interface")
        words = self.fixed.armbuild("help --verbose").stdout.split()
        self.assertEqual([name for name in interface["commands"] + interface["flags"] if name not in words], [])
        self.fixed.add_python_with_torch(TORCH)
        for call in interface["calls"]:
            with self.subTest(call["command"], file=call.get("file")):
                self.assertEqual(lost_fields(call, self.fixed.play(call)), {})


class Release6d5c1a4(ReleaseTests, ArmbuildTest):
    folder = CHECKOUT / "tests/release/6d5c1a4"


class Release8c8bc3b(ArmbuildTest):
    """It has newer formats of the catalog's files, and of nothing that a build stores."""

    folder = CHECKOUT / "tests/release/8c8bc3b"

    def test_a_users_copy_of_the_whole_catalog_plans_the_same(self):
        self.need_checkout()
        self.need("xz")
        if platform.machine() != "x86_64":
            self.skipTest("needs an x86_64 machine, as the plans were made on one")
        (self.home / ".config/armbuild").mkdir(parents=True)
        subprocess.check_call(["tar", "-C", self.home / ".config/armbuild", "--no-same-owner", "--warning=no-timestamp",
                               "-xf", self.folder / "catalog.tar.xz"])
        for options, plan in json.loads((self.folder / "plans.json").read_text()).items():
            with self.subTest(options):
                self.assertEqual(differences(plan, self.json("plan", *options.split())), [])
