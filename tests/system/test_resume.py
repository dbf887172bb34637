"""Whatever stops a build, the same command carries on."""

import json
import os
import random
import signal
import socket
import time

from support import ProjectTest, events, is_alive, kill_tree, process_tree, wait_until


class Resuming(ProjectTest):
    def start_until_held(self, file, finished):
        """Returns the driver and the hung compiler, once that many other files are in Ninja's log."""
        held = self.hold(file)
        driver = self.start(self.command())
        compiler = held()
        log = self.home / "work/build/armbuild-logs/.ninja_log"
        wait_until(lambda: log.exists() and log.read_text().count(".c.o\t") >= finished, "the other files are done")
        return driver, compiler

    def test_a_kill_redoes_only_the_running_job_and_trusts_no_torn_output(self):
        self.project(4)
        self.build()
        # The old log entry for this object still matches its command.
        self.write("project/part2.c", "int part2(void) { return 20; }")
        driver, _ = self.start_until_held("part2.c", 5)
        kill_tree(driver.pid)
        driver.wait()
        self.compiled()
        self.assertIn("redoing 1 unfinished job", self.build().stderr)
        self.assertEqual(self.compiled(), ["part2.c"])
        self.assert_prints(28)

    def test_kills_at_random_moments_lose_no_finished_job(self):
        self.project(20)
        chance, safe, kills = random.Random(1), set(), 0
        began = time.monotonic()
        self.build("--workdir", "trial", "--out", "trial-out")
        seconds = time.monotonic() - began
        for file in self.parts:
            self.hook(file, f"sleep {seconds / 10:.3f}")
        self.compiled()
        while True:
            driver = self.start(self.command("--json"))
            time.sleep(chance.uniform(0, seconds * (0.5 + kills / 20)))
            if driver.poll() is None:
                kill_tree(driver.pid)
            output = driver.communicate()[0].rpartition("\n")[0]
            self.assertFalse(safe & set(self.compiled()))
            # Ninja may not have noted the last job of each slot yet.
            safe |= {event["job"] for event in events(output, "job-finished")[:-2]}
            if driver.returncode != -signal.SIGKILL:
                break
            kills += 1
        self.assertEqual(driver.returncode, 0)
        self.assertGreaterEqual(kills, 2)
        self.assert_prints(210)

    def test_a_killed_driver_leaves_no_job_running(self):
        self.project(8)
        # A child in a session of its own, as a nested build's jobs are.
        held = self.hold("part1.c")
        hook = self.home / "hooks/part1.c"
        hook.write_text("setsid sleep 9999 &\n" + hook.read_text())
        driver = self.start(self.command("--jobs", "1"))
        held()
        tree = process_tree(driver.pid)
        self.assertGreater(len(tree), 4)
        driver.kill()
        wait_until(lambda: not any(map(is_alive, tree)), "every process has gone")

    def test_signals_stop_it_resumably(self):
        self.project(3)
        for number, name in enumerate(("SIGINT", "SIGTERM", "SIGHUP"), 1):
            with self.subTest(name):
                self.write(f"project/part{number}.c", f"int part{number}(void) {{ return 10; }}")
                driver, compiler = self.start_until_held(f"part{number}.c", 3)
                driver.send_signal(signal.Signals[name])
                result = self.finish(driver, status=75)
                self.assertIn("same command", result.stderr)
                self.assertNotIn("FAILED", result.stderr)
                self.assertFalse(is_alive(compiler))
                self.build()
        self.assert_prints(30)

    def test_a_full_disk_stops_it_resumably(self):
        self.project(2)
        self.hook("part2.c", 'rm "$here/hooks/part2.c"; cat /dev/zero >"$here/work/filler" 2>/dev/null')
        script = ('mkdir work; mount -t tmpfs -o size=16m none work; "$@" && exit 1; echo "status $?"; '
                  'rm work/filler; "$@"')
        result = self.finish(self.start(self.with_own_mounts(script, self.command("--jobs", "1"))))
        self.assertEqual(result.stdout, "status 75\n")
        self.assertIn("make room", result.stderr)
        self.assert_prints(3)

    def test_a_work_directory_in_use_is_refused_and_strangers_are_ignored(self):
        self.project(1)
        driver, compiler = self.start_until_held("part1.c", 1)
        self.assertIn(f"in use by another armbuild (process {driver.pid})", self.build(status=2).stderr)
        self.armbuild("clean", "--workdir", "work", status=2)
        self.assertEqual((self.home / "work/run").stat().st_mode & 0o777, 0o700)
        for nonsense in (b"?", b"\1" + bytes(55), b"\4" + bytes(55), b"\xff" * 4000):
            with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as stranger:
                stranger.connect(str(self.home / "work/run/governor"))
                stranger.send(nonsense)
                self.assertEqual(stranger.recv(100), b"")
        os.kill(compiler, signal.SIGKILL)
        self.finish(driver)
        self.assert_prints(1)

    def test_files_from_the_future_neither_loop_nor_hide_a_change(self):
        """As after a power cut on a board without a clock."""
        self.project(3)
        self.build()
        for directory in ("work/source", "work/build"):
            for path in (self.home / directory).rglob("*"):
                os.utime(path, ns=(0, path.stat().st_mtime_ns + 3600 * 10**9))
        self.write("project/part1.c", "int part1(void) { return 10; }")
        self.assertIn("the clock has gone back", self.build().stderr)
        self.assert_prints(15)
        self.compiled()
        self.build("--target", "demo")
        self.assertEqual(self.compiled(), [])

    def test_a_lost_log_entry_does_not_pass_off_one_commands_output_as_anothers(self):
        self.project(1, extra="add_custom_command(OUTPUT word COMMAND echo ${WORD} >word)\n"
                              "add_custom_target(speak ALL DEPENDS word)")
        log = self.home / "work/build/armbuild-logs/.ninja_log"
        self.build("--set", "WORD=first")
        before = log.read_text()
        self.build("--set", "WORD=second")
        log.write_text(before)
        self.build("--set", "WORD=first")
        self.assertEqual((self.home / "work/build/word").read_text(), "first\n")

    def test_a_start_that_a_power_cut_kept_out_of_the_journal_leaves_no_torn_output(self):
        self.project(1, extra="add_custom_command(OUTPUT word COMMAND echo more >>word)\n"
                              "add_custom_target(speak ALL DEPENDS word)")
        self.build("--target", "speak")
        journal = self.home / "work/journal"
        lines = journal.read_text().splitlines(keepends=True)
        own = [number for number, line in enumerate(lines) if line.endswith("\tword\n")]
        self.assertEqual([lines[number].split("\t")[1] for number in own], ["start", "start", "done"])
        journal.write_text("".join(lines[:own[1]]))
        (self.home / "work/build/word").write_text("mo")
        self.assertNotIn("unfinished", self.build("--target", "speak").stderr)
        self.assertEqual((self.home / "work/build/word").read_text(), "more\n")

    def test_a_job_that_only_waited_at_a_kill_keeps_its_old_output(self):
        self.project(3)
        self.build()
        for number in 1, 2, 3:
            self.write(f"project/part{number}.c", f"int part{number}(void) {{ return 10; }}")
            self.hook(f"part{number}.c", 'touch "$here/begun"; sleep 9999')
        driver = self.start(self.command("--jobs", "1"))
        wait_until((self.home / "begun").exists, "a compile has begun")
        kill_tree(driver.pid)
        driver.wait()
        self.assertIn("redoing 1 unfinished job", self.build("--target", "CMakeFiles/demo.dir/main.c.o").stderr)
        self.assertGreaterEqual(len(list(self.home.glob("work/build/**/part?.c.o"))), 2)

    def test_torn_state_only_repeats_work(self):
        self.project(2)
        self.build()
        for name in ("state.json", "journal", "build/armbuild-logs/.ninja_log", "build/armbuild-logs/.ninja_deps"):
            path = self.home / "work" / name
            os.truncate(path, path.stat().st_size // 2)
        self.build()
        self.assert_prints(3)
        self.assertEqual(json.loads((self.home / "work/state.json").read_text())["format"], 1)
