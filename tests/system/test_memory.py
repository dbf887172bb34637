"""Real compilers under real limits."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from cgroups import own_group
from support import PLAIN_ARMBUILD, ProjectTest, events, is_alive, thread_status, wait_until

# Each of two takes more memory after each of the watcher's rounds, until it sees that one stopped. By the clock, they
# could outgrow the budget between two rounds. They compute a little, because an idle job is not paused.
GROW = """import glob, os, re, sys, time
here = os.path.dirname(sys.argv[1])
open(sys.argv[1] + ".new", "w").write(str(os.getpid()))
os.rename(sys.argv[1] + ".new", sys.argv[1])
while not os.path.exists(here + "/watcher"):
    time.sleep(0.01)
def rounds():
    return re.search(r"\\bvoluntary_ctxt_switches:.*", open(here + "/watcher/status").read())[0]
held = {}
while not os.path.exists(here + "/saw-a-pause"):
    if (this_round := rounds()) not in held:
        held[this_round] = b"x" * (8 << 20)
        sum(range(3_000_000))
    time.sleep(0.01)
    if any(") T " in open(f"/proc/{open(name).read()}/stat").read() for name in glob.glob(here + "/*.pid")):
        open(here + "/saw-a-pause", "w")
"""


def ballast(mib):
    """Makes GCC touch about that much memory, by copying long strings before it parses."""
    return ('#pragma GCC diagnostic ignored "-Wattributes"\n#define QUOTE(x) #x\n#define STRING(x) QUOTE(x)\n'
            "#define X4(x) x x x x\n#define X64(x) X4(X4(X4(x)))\n"
            f"#define BLOCK STRING(X64(X64({'b' * 62})))\n"
            f"[[ignored::ballast({'X64(BLOCK) ' * (mib // 16)})]]")


def token_ballast(millions):
    """The same for any compiler, by expanding a macro's argument and then dropping it."""
    return ("#define X10(x) x x x x x x x x x x\n#define DROP(x)\n#define EXPAND(x) DROP(x)\n"
            f"EXPAND({'X10(X10(X10(X10(X10(X10(0)))))) ' * millions})")


def fill_pipe(descriptor):
    """Through a descriptor of its own, so that the other writers still block."""
    own = os.open(f"/proc/self/fd/{descriptor}", os.O_WRONLY | os.O_NONBLOCK)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(own, b"\n")
    os.close(own)


def waits_for_a_pipe(pid):
    return any("pipe_w" in wchan.read_text() for wchan in Path(f"/proc/{pid}/task").glob("*/wchan"))


def watcher_of(pid):
    """It is the one thread that takes no signals."""
    (watcher,) = (thread for thread in Path(f"/proc/{pid}/task").iterdir()
                  if int(thread_status(thread)["SigBlk"], 16) >> (signal.SIGUSR2 - 1) & 1)
    return watcher


class UnderACgroup(ProjectTest):
    runs_alone = True  # another test's armbuild would see these kills in the kernel's count

    def check_beats_plain_ninja(self, limit_mib):
        cgroup = self.cgroup(limit_mib)
        self.finish(self.start(["cmake", "-G", "Ninja", "-S", "project", "-B", "plain"]))
        self.finish(self.start(cgroup.wrap(["ninja", "-C", "plain", "-j4"]), stderr=subprocess.STDOUT), status=1)
        self.assertGreater(cgroup.oom_kills(), 0)
        self.finish(self.start(cgroup.wrap(self.command("--jobs", "4"))))
        self.assert_prints(10)

    def test_gcc_finishes_where_plain_ninja_is_killed(self):
        self.project(4, ending="cpp", preamble=ballast(150))
        self.check_beats_plain_ninja(280)

    def test_clang_and_lld_finish_where_plain_ninja_is_killed(self):
        self.need("clang", "ld.lld")
        self.project(4, preamble=token_ballast(2))
        self.environment.update(CC="clang", LDFLAGS="-fuse-ld=lld")
        self.check_beats_plain_ninja(400)

    def test_a_kill_that_a_wrapper_hides_is_still_rescued(self):
        self.project(2)
        cgroup = self.cgroup(150)
        self.hook("part1.c", 'rm "$here/hooks/part1.c"; (tail /dev/zero) 2>/dev/null; echo "it went wrong"; exit 1')
        result = self.finish(self.start(cgroup.wrap(self.command("--jobs", "1"))))
        self.assertEqual(cgroup.oom_kills(), 1)
        self.assertIn("part1.c ran out of memory", result.stderr)
        self.assertNotIn("FAILED", (self.home / "work/run/driver.out").read_text() + result.stderr)
        self.assert_prints(3)

    def test_a_file_that_cannot_fit_is_named_with_its_need(self):
        self.project(1, ending="cpp", preamble=ballast(260))
        # The sanitizers would take a quarter of the room.
        result = self.finish(self.start(self.cgroup(160).wrap([PLAIN_ARMBUILD, *self.command()[1:]])), status=3)
        need = re.search(r"part1.cpp does not fit in memory.* used up the (\d+) MiB.* give it (\d+) MiB more: swap",
                         result.stderr)
        self.assertTrue(need and 120 < int(need[1]) < 160 and int(need[1]) + int(need[2]) > 260, result.stderr)
        self.assertLessEqual(self.compiled().count("part1.cpp"), 8)

        self.build()
        self.assertNotIn("-O1", "".join(self.compile_lines()), "with more memory, the rescues are forgotten")
        self.assert_prints(1)

    def test_a_cgroup_enforces_the_cap_and_is_removed(self):
        cgroup = self.cgroup(1000)
        if cgroup.version != 1:
            self.skipTest("needs a cgroup that may hold both processes and a child group")
        self.project(1)
        self.hook("part1.c", f"cat {cgroup.path}/*/memory.limit_in_bytes /proc/self/cgroup >{self.home}/seen")
        self.finish(self.start(cgroup.wrap(self.command("--memory", "200M"))))
        self.assertRegex((self.home / "seen").read_text(), rf"(?s)^{200 << 20}\n.*:memory:\S*/armbuild-memory-")
        self.hook("part1.c", "python3 -c 'b\"x\" * (400 << 20)' || exit")
        self.write("project/part1.c", "int part1(void) { return 2; }")
        said = self.finish(self.start(cgroup.wrap(self.command("--memory", "200M"))), 3).stderr
        self.assertRegex(said, r"part1.c does not fit.*--memory")
        self.assertEqual(list(cgroup.path.glob("*/cgroup.procs")), [])


class WithoutACgroup(ProjectTest):
    def command(self, *options, recipe="cmake"):
        """Root could make one for --memory."""
        argv = super().command(*options, recipe=recipe)
        if "--memory" in options and os.access(own_group()[0], os.W_OK):
            return self.with_own_mounts('mount -t tmpfs none /sys/fs/cgroup; exec "$@"', argv)
        return argv

    def test_peaks_are_measured_and_exported(self):
        self.project(1, ending="cpp", preamble=ballast(144))
        finished = events(self.build("--json").stdout, "job-finished")
        jobs = {event["job"]: event["peak_bytes"] >> 20 for event in finished}
        with subprocess.Popen(["c++", "-O3", "-c", "project/part1.cpp"], cwd=self.home) as by_hand:
            resident_mib = os.wait4(by_hand.pid, 0)[2].ru_maxrss >> 10
        # The kernel's figure also counts the compiler's own code.
        self.assertTrue(100 < resident_mib - 30 < jobs["part1.cpp"] < resident_mib + 10, (jobs, resident_mib))
        self.assertLess(jobs["main.cpp"], 60)
        table = self.armbuild("costs", "--workdir", "work").stdout
        row = re.search(r"^(\d+)\t\d+\tCMakeFiles/parts.dir/part1.cpp.o$", table, re.M)
        self.assertEqual(int(row[1]) >> 10, jobs["part1.cpp"])

    def test_a_cost_table_does_not_hold_the_work_directory(self):
        self.write("project/far/a.c", "int a;\n")
        self.write("project/cmake/CMakeLists.txt", "project(p C)\nadd_library(a ../far/a.c)\n")
        self.write("inner.yaml", "description: d\nproduct: tree\ncmake-directory: cmake\npackage: []\n")
        self.build("--until", "compile", recipe="inner.yaml")
        self.assertIn("\tCMakeFiles/a.dir/__/far/a.c.o\n", self.armbuild("costs", "--workdir", "work").stdout)

    def hog(self, file, mib, then):
        """Holds that much memory while `then` runs."""
        self.hook(file, f"python3 -c 'import os, sys; held = b\"x\" * ({mib} << 20); os.system(sys.argv[1])' '{then}'")

    def test_memory_is_a_cap(self):
        self.project(1)
        self.hog("part1.c", 200, "sleep 9999")
        result = self.build("--memory", "120M", status=3)
        self.assertRegex(result.stderr, r"part1.c does not fit.*--memory")

    def test_a_job_gives_way_before_the_budget_is_passed(self):
        self.project(4)
        self.build("--memory", "200M")
        # Known to be tiny, so both are admitted; then each grows, and stays until one has been put back.
        for file in ("part1.c", "part2.c"):
            self.hog(file, 110, f'until grep -q "gave way" {self.home}/work/build.log; do sleep 0.1; done')
            self.write(f"project/{file}", f"int {file[:-2]}(void) {{ return 10; }}")
        self.assertIn("gave way", self.build("--memory", "200M").stderr)
        self.assert_prints(27)

    def test_a_job_is_paused_rather_than_lost(self):
        self.project(2)
        self.build("--memory", "300M")
        self.write("grow.py", GROW)
        for file in ("part1.c", "part2.c"):
            self.hook(file, f'python3 "$here/grow.py" "$here/{file}.pid"')
            self.write(f"project/{file}", f"int {file[:-2]}(void) {{ return 10; }}")
        build = self.start(self.command("--memory", "300M"))
        wait_until(lambda: len([*self.home.glob("*.pid")]) == 2, "both run")
        (self.home / "watcher").symlink_to(watcher_of(build.pid))
        self.assertRegex(self.finish(build).stderr, r"peak memory \d+ MiB\n", "no attempt is lost")
        self.assertTrue((self.home / "saw-a-pause").exists())
        self.assert_prints(20)

    def test_what_was_measured_serves_the_next_version_in_another_work_directory(self):
        self.project(1)
        self.build("--memory", "200M")
        shutil.copytree(self.home / "project", self.home / "project-2.0")
        # Files that nothing is known of would each be given all the memory.
        for own, other in (("part1.c", "main.c"), ("main.c", "part1.c")):
            self.hook(own, f"touch $here/in-{own}; until [ -e $here/in-{other} ]; do sleep 0.05; done")
        self.build("--memory", "200M", "--source", "project-2.0", "--workdir", "another")
        self.assert_prints(1)

    def test_jobs_are_watched_while_armbuild_cannot_write(self):
        self.project(3)
        self.build("--memory", "200M", "--until", "compile")
        # The third ends, and armbuild hangs as it says so. Then the other two each outgrow the cap.
        start = 'rm "$here/hooks/$file"; echo $$ >"$here/$file.new"; mv "$here/$file.new" "$here/$file.pid"\n'
        grow = "exec python3 -c 'import time; held = b\"x\" * (230 << 20); time.sleep(9999)'"
        for file, cue, then in (("part1.c", "grow", grow), ("part2.c", "grow", grow), ("part3.c", "end", "")):
            self.hook(file, f'{start}until [ -e "$here/{cue}" ]; do sleep 0.05; done; {then}')
            self.write(f"project/{file}", f"int {file[:-2]}(void) {{ return 10; }}")
        build = self.start(self.command("--memory", "200M", "--jobs", "3", "--json"))
        pid_files = [self.home / f"{file}.pid" for file in self.parts]
        wait_until(lambda: all(map(Path.exists, pid_files)), "all three run")
        fill_pipe(build.stdout.fileno())
        self.write("end", "")
        wait_until(lambda: waits_for_a_pipe(build.pid), "armbuild hangs")
        self.write("grow", "")
        wait_until(lambda: not any(is_alive(int(path.read_text())) for path in pid_files), "both are killed")
        self.assertTrue(waits_for_a_pipe(build.pid))
        self.assertIn("gave way", self.finish(build).stdout)
        self.assert_prints(30)

    def test_the_watcher_is_locked_in_memory(self):
        self.project(1)
        held = self.hold("part1.c")
        build = self.start(self.command())
        held()
        mappings = re.findall(r"^\S+ (\S+) \S+ \S+ \S+ +(.*)\n(?:[A-Z].*\n)*?VmFlags: (.*)",
                              Path(f"/proc/{build.pid}/smaps").read_text(), re.M)
        code = {Path(name).name for rights, name, flags in mappings if "x" in rights and "lo" in flags.split()}
        self.assertEqual({name.split(".")[0] for name in code} - {"libpthread"}, {"armbuild", "libc"})

    def test_a_killed_compiler_or_linker_runs_again(self):
        self.project(2)
        linker = self.write("linker",
                            f'#!/bin/sh\ncase "$*" in *"-o demo"*) mkdir {self.home}/once && kill -9 $$;; esac\n"$@"')
        linker.chmod(0o755)
        self.hook("part1.c", f'rm "$here/hooks/part1.c"; kill -{signal.SIGTERM.value} $$')
        result = self.build("--set", f"CMAKE_C_LINKER_LAUNCHER={linker}")
        self.assertEqual(sorted(re.findall(r"(\S+) ran out of memory", result.stderr)), ["demo", "part1.c"])
        self.assert_prints(3)

    def test_a_crash_gets_one_try_at_a_lower_level(self):
        self.project(1)
        self.hook("part1.c", 'case "$*" in *-O1) ;; *) echo "part1.c:1: internal compiler error: in x"; exit 4;; esac')
        self.assertIn("part1.c.o could only be compiled at -O1", self.build().stderr)
        self.assert_prints(1)

    def test_jobs_are_what_the_kernel_kills_first(self):
        self.project(1)
        self.hook("part1.c", 'cat /proc/self/oom_score_adj >"$here/score"')
        self.build("--until", "compile")
        self.assertEqual((self.home / "score").read_text(), "1000\n")

    def test_a_hot_board_runs_fewer_jobs_and_a_weak_supply_is_reported(self):
        """The sensors are simulated, by files mounted over /sys."""
        self.project(4)
        self.build("--until", "configure")
        turnstile = self.turnstile()
        for file in self.parts:
            self.hook(file, turnstile)
        self.write("class/thermal/thermal_zone0/temp", "85000\n")
        self.write("class/hwmon/hwmon0/name", "rpi_volt\n")
        self.write("class/hwmon/hwmon0/in0_lcrit_alarm", "1\n")
        script = 'mount --bind class /sys/class; mount -t tmpfs none /sys/devices/platform; exec "$@"'
        build = self.start(self.with_own_mounts(script, self.command("--until", "compile")))
        self.assert_pass_turnstile(build, jobs=4, at_once=1)
        result = self.finish(build)
        self.assertIn("85 degrees C: now at most 1 at once", result.stderr)
        self.assertIn("under-voltage", result.stderr)
