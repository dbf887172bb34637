"""--time-limit and --checkpoint, and armbuild as a CI runner sees it."""

import os
import shutil
import signal
import sys

from applications import ApplicationTest
from support import ARMBUILD, CHECKOUT, ProjectTest, events, wait_until

CARRIED = ("--checkpoint", "saved")


class Relay(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("include/outside.h", "#define OUTSIDE 0\n")
        self.project(3, extra=f"target_include_directories(parts PRIVATE {self.home}/include)",
                     preamble='#include "outside.h"')

    def first_leg(self):
        """Stops while the last file is being compiled, and returns its name."""
        for file in (*self.parts, "main.c"):
            self.hook(file, '[ "$(wc -l <"$here/compiles")" -lt 4 ] || { touch "$here/held"; exec sleep 9999; }')
        driver = self.start(self.command(*CARRIED, "--jobs", "1"))
        wait_until((self.home / "held").exists, "the last file is being compiled")
        driver.send_signal(signal.SIGTERM)
        self.assertIn("saved the checkpoint", self.finish(driver, 75).stderr)
        shutil.rmtree(self.home / "hooks")
        self.new_runner()
        return self.compile_lines()[-1].split()[0]

    def new_runner(self):
        for name in ("work", "out", ".cache"):
            shutil.rmtree(self.home / name, ignore_errors=True)
        for path in (*self.home.glob("project/*"), *self.home.glob("include/*")):
            os.utime(path)

    def test_a_new_runner_redoes_only_what_was_running(self):
        running = self.first_leg()
        self.assertIn("configure: up to date", self.build(*CARRIED).stderr)
        self.assertEqual(self.compiled(), [running])
        self.assert_prints(6)
        self.new_runner()
        self.build(*CARRIED)
        self.assertEqual(self.compiled(), [])
        self.assert_prints(6)

    def test_permissions_that_the_umask_would_take_are_no_change(self):
        self.project(1, extra="configure_file(part1.c shared.txt COPYONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE "
                              "WORLD_WRITE)\nconfigure_file(${CMAKE_BINARY_DIR}/shared.txt again.txt COPYONLY)")
        self.build(*CARRIED)
        self.new_runner()
        self.assertIn("configure: up to date", self.build(*CARRIED).stderr)

    def test_what_really_changed_is_rebuilt(self):
        running = self.first_leg()
        self.write("project/part2.c", '#include "outside.h"\nint part2(void) { return 20 + OUTSIDE; }\n')
        self.build(*CARRIED)
        self.assertEqual(self.compiled(), sorted({running, "part2.c"}))
        self.new_runner()
        os.utime(self.write("include/outside.h", "#define OUTSIDE 100\n"), (1, 1))
        self.assertIn("outside.h differs on this machine", self.build(*CARRIED).stderr)
        self.assert_prints(124)

    def test_a_damaged_or_foreign_checkpoint_is_refused_and_left_alone(self):
        self.first_leg()
        saved = self.home / "saved"
        whole = saved.read_bytes()
        middle = len(whole) // 2
        for content in (b"", b"my notes", whole[:-1], whole[:middle],
                        whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1:]):
            saved.write_bytes(content)
            self.assertIn(f"the checkpoint {saved} is damaged", self.build(*CARRIED, status=2).stderr)
            self.assertEqual(saved.read_bytes(), content)
        saved.write_bytes(whole)
        self.assertIn(f"its workdir is {self.home}/work,", self.build(*CARRIED, "--workdir", "other", status=2).stderr)
        self.write("mine.yaml", "description: d\nproduct: tree\npackage: [[a]]\n")
        said = self.build(*CARRIED, "--workdir", "w", recipe="mine.yaml", status=2).stderr
        self.assertIn("its recipe is cmake", said)
        self.assertEqual(saved.read_bytes(), whole)
        self.assertEqual(list(self.home.glob("*/source")), [])

    def test_an_older_checkpoint_does_not_undo_later_work(self):
        self.first_leg()
        older = (self.home / "saved").read_bytes()
        self.build(*CARRIED)
        self.compiled()
        (self.home / "saved").write_bytes(older)
        self.build(*CARRIED)
        self.assertEqual(self.compiled(), [])

    def test_the_time_limit_stops_a_job_that_never_ends(self):
        self.hook("part1.c", "exec sleep 9999")
        self.assertIn("stopped at the time limit", self.build(*CARRIED, "--time-limit", "3s", status=75).stderr)
        (self.home / "hooks/part1.c").unlink()
        self.new_runner()
        self.assertIn("restored the checkpoint", self.build(*CARRIED).stderr)
        self.assert_prints(6)


class Github(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project(1)
        self.environment.update(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(self.home / "summary"),
                                GITHUB_OUTPUT=str(self.home / "outputs"))

    def test_an_error_is_annotated_and_its_text_stays_text(self):
        self.hook("part1.c", "echo 'part1.c:1:1: error: 5% <b>'; echo ::add-mask::x; exit 1")
        lines = self.build(status=1).stderr.splitlines()
        self.assertEqual([line for line in lines if "group::" in line][-2:], ["::group::compile", "::endgroup::"])
        self.assertRegex(lines[lines.index("::endgroup::", lines.index("::group::compile")) + 1],
                         "^::error::part1.c failed.*%0Apart1.c:1:1: error: 5%25 <b>%0A::add-mask::x%0ACause: ")
        token = next(line for line in lines if line.startswith("::stop-commands::")).split("::")[2]
        self.assertLess(lines.index(f"::stop-commands::{token}"), lines.index("::add-mask::x"))
        self.assertEqual(lines[-1], f"::{token}::")
        summary = (self.home / "summary").read_text()
        self.assertIn("cmake failed", summary)
        self.assertIn("5% &#60;b&#62;", summary)

    def test_the_actions_script_relays_a_build(self):
        self.need_checkout()

        def leg(limit, status=0):
            shutil.rmtree(self.home / "state/work", ignore_errors=True)
            (self.home / "outputs").write_text("")
            self.environment.update(
                ARMBUILD_PROGRAM=self.command()[0], LEG_DIRECTORY=str(self.home / "state"), LEG_TIME_LIMIT=limit,
                LEG_OUT="out", LEG_PYTHON=sys.executable,
                LEG_ARGUMENTS="cmake --source project\n--swap off --set A=$(x)*")
            said = self.finish(self.start([CHECKOUT / "scripts/ci-leg"]), status).stderr
            self.assertIn("A=$(x)*", said)
            return (self.home / "outputs").read_text().split()[0]

        self.hook("part1.c", "exec sleep 9999")
        self.assertEqual(leg("2s"), "finished=false")
        self.hook("part1.c", "exit 1")
        self.assertEqual(leg("1h", status=1), "finished=false")
        self.hook("part1.c", "")
        self.assertEqual(leg("1h"), "finished=true")
        self.assert_prints(1)


class CachedStore(ApplicationTest):
    def test_a_new_runner_that_has_only_the_store_builds_nothing(self):
        self.need_checkout()
        self.sdist("one", "1")
        self.write("my requirements.txt", "one\n")
        runner = self.home / "runner"
        store = runner / "cache/armbuild/store"
        del self.environment["ARMBUILD_STORE_SIZE"]
        self.environment.update(ARMBUILD_PROGRAM=ARMBUILD, XDG_CACHE_HOME=str(runner / "cache"), LEG_TIME_LIMIT="1h",
                                LEG_DIRECTORY=str(runner), LEG_OUT="out", LEG_ARGUMENTS="--swap off --json",
                                LEG_REQUIREMENTS="my requirements.txt", GITHUB_OUTPUT=str(runner / "outputs"))

        def job(number):
            self.environment["GITHUB_RUN_ID"] = str(number)
            said = self.finish(self.start([CHECKOUT / "scripts/ci-leg"])).stdout
            outcomes = {row["name"]: row["outcome"] for row in events(said, "package")}
            return [outcomes["one"], *(runner / "outputs").read_text().split()]

        self.assertEqual(job(1), ["built", "finished=true", "stored=true"])
        store.rename(self.home / "uploaded")
        shutil.rmtree(runner)
        store.parent.mkdir(parents=True)
        (self.home / "uploaded").rename(store)
        self.assertEqual(job(2), ["reused", "finished=true", "stored=false"])
