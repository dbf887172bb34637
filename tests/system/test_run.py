"""armbuild run, with real make and real compilers."""

import contextlib
import os
import pty
import shutil
import signal
import subprocess
import time
from pathlib import Path

from support import (ARMBUILD, ArmbuildTest, ProjectTest, events, is_alive, kill_tree, process_tree, stat_fields,
                     wait_until)
from test_memory import ballast

FROM_CCACHE = 32
MAKEFILE = "demo: main.o {objects}\n\t$(CC) -o $@ $^\n"
# Has cc compile one.c, in the way that its argument names.
STARTER = r"""#define _GNU_SOURCE
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#define IS(way) !strcmp(argv[1], #way)
int main(int argc, char **argv) {
    char object[99], line[199], *path = "/usr/bin/cc", *words[] = {"cc", "-c", "one.c", "-o", object, NULL};
    sprintf(object, "%s.o", argv[1]);
    sprintf(line, "test \"$0 ${LD_PRELOAD-none}\" = 'sh none' && cc -c 'one.c' -o %s", object);
    if (IS(execl)) execl(path, "cc", "-c", "one.c", "-o", object, NULL);
    if (IS(execle)) execle(path, "cc", "-c", "one.c", "-o", object, NULL, environ);
    if (IS(execlp)) execlp("cc", "cc", "-c", "one.c", "-o", object, NULL);
    if (IS(execv)) execv(path, words);
    if (IS(execve)) execve(path, words, environ);
    if (IS(execvp)) execvp("cc", words);
    if (IS(execvpe)) execvpe("cc", words, environ);
    if (IS(system)) return !!system(line);
    if (IS(popen)) return !!pclose(popen(line, "r"));
    int status = 1;
    if (IS(posix_spawn)) posix_spawn(NULL, path, NULL, NULL, words, environ);
    if (IS(posix_spawnp)) posix_spawnp(NULL, "cc", NULL, NULL, words, environ);
    wait(&status);
    return !!status;
}
"""
# Stands for a compiler that the kernel kills, while there is a file called heavy, unless it is given -O1 last.
KILLER = r"""#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv) {
    int fits = access("heavy", F_OK) != 0;
    FILE *calls = fopen("calls", "a");
    for (int i = 1; i < argc; i++) {
        fits |= !strcmp(argv[i], "-O1") || !strcmp(argv[i], "-E");
        fprintf(calls, "%s%c", argv[i], i + 1 < argc ? 32 : 10);
    }
    fclose(calls);
    if (!fits) {
        fputs("gcc: fatal error: Killed signal terminated program cc1\n", stderr);
        return 1;
    }
    argv[0] = "gcc";
    return execvp(argv[0], argv);
}
"""


def command_line(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_text()
    except OSError:
        return ""


def journal(work):
    """(event, job, flags) of each record."""
    lines = [line.split("\t") for line in (work / "journal").read_text().splitlines()]
    return [(fields[1], fields[9], int(fields[7])) for fields in lines]


class RunTest(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.work = self.home / "work"
        self.seen = 0

    def command(self, *argv, options=()):
        return [ARMBUILD, "run", "--workdir", "work", "--swap", "off", "--jobs", "2", *options, "--", *map(str, argv)]

    def run_(self, *argv, options=(), status=0):
        return self.finish(self.start(self.command(*argv, options=options)), status)

    def use_ccache(self):
        self.need("ccache")
        del self.environment["CCACHE_DISABLE"]

    def project(self, parts, ending="c", preamble=""):
        """Its program prints the sum of 1 to `parts`."""
        calls = [f"part{number}()" for number in range(1, parts + 1)]
        for number in range(1, parts + 1):
            self.write(f"part{number}.{ending}", f"{preamble}\nint part{number}(void) {{ return {number}; }}\n")
        self.write(f"main.{ending}", f"#include <stdio.h>\nint {', '.join(calls)};\n"
                                     f"int main(void) {{ printf(\"%d\", {' + '.join(calls)}); }}\n")
        self.write("Makefile", MAKEFILE.format(objects=" ".join(calls).replace("()", ".o")))

    def gate(self, name):
        """A header that blocks whoever includes it. The function returned waits for that, and then makes it plain."""
        path = self.home / name
        os.mkfifo(path)

        def is_being_read():
            with contextlib.suppress(OSError):
                self.addCleanup(os.close, os.open(path, os.O_WRONLY | os.O_NONBLOCK))
                return True

        def reached():
            wait_until(is_being_read, f"{name} is being read")
            path.unlink()
            path.write_text("")
        return reached

    def let_through(self, fifo):
        """Whether anything was waiting to read it."""
        with contextlib.suppress(OSError):
            os.close(os.open(self.home / fifo, os.O_WRONLY | os.O_NONBLOCK))
            return True

    def done(self, with_hits=True):
        """The jobs that have finished since the last call."""
        records = journal(self.work)
        news, self.seen = records[self.seen:], len(records)
        return sorted(job for event, job, flags in news if event == "done" and (with_hits or not flags & FROM_CCACHE))

    def await_done(self, job):
        wait_until(lambda: ("done", job, 0) in journal(self.work), f"{job} is done")

    def assert_prints(self, text, program="demo"):
        self.assertEqual(subprocess.check_output(self.home / program, text=True), str(text))


class PassingThrough(RunTest):
    def test_a_compiler_that_cannot_ask_says_so_and_runs(self):
        self.project(1)
        said = self.run_("sh", "-c", "rm work/run/governor && cc -c part1.c").stderr
        self.assertIn("cc starts without waiting for memory", said)
        self.assertTrue((self.home / "part1.o").exists())

    def test_input_output_environment_and_status(self):
        self.environment.update(DESTDIR="there", TMPDIR="/tmp")
        process = self.start(self.command("sh", "-c", 'cat; echo "$DESTDIR $TMPDIR $1"; echo aside >&2; exit 42',
                                          "sh", "--json $x"), stdin=subprocess.PIPE)
        stdout, stderr = process.communicate("typed\n")
        self.assertEqual((process.returncode, stdout), (42, "typed\nthere /tmp --json $x\n"))
        self.assertIn("\naside\n", stderr)
        self.assertFalse((self.home / "armbuild-out").exists())

    def test_a_terminal_stays_one(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.finish(self.start(self.command("sh", "-c", "test -t 1 && echo yes"), stdout=theirs))
        self.assertEqual(os.read(ours, 100), b"yes\r\n")

    def test_bad_usage(self):
        for arguments, words in [((), "usage: armbuild run"), (("make", "-j"), "put -- before"),
                                 (("--", "CC=gcc", "make"), "put variables before armbuild"),
                                 (("--profile", "rpi-4", "--", "make"), "run does not take --profile")]:
            self.assertIn(words, self.armbuild("run", *arguments, status=2).stderr)

    def test_a_compiler_answers_as_it_would_alone(self):
        self.write("bad.c", "#error no such luck\n")
        self.write("warns.c", "#warning mind this\nint main(void) { return 7; }\n")
        self.write("keep.c", "kept")
        self.write("words", "-c 'warns.c' -o \"with space.o\"")
        result = self.run_("sh", "-c", """
            cc -c bad.c; echo "status $?"
            cc -o keep.c missing.c 2>/dev/null; cat keep.c
            cc -w -S warns.c -o - | grep -c '^main:'
            cc -w -c warns.c -o /dev/null
            cc -w -x c - -o typed <warns.c; ./typed; echo $?
            cc @words; cc --version >/dev/null; cc -E warns.c -w >/dev/null
            cp warns.c conftest.c; cc -w -c conftest.c""")
        self.assertEqual(result.stdout, "status 1\nkept1\n7\n")
        self.assertEqual((result.stderr.count("error: #error"), result.stderr.count("warning: #warning")), (1, 1))
        self.assertEqual(self.done(), ["-", "/dev/null", "bad.o", "keep.c", "with space.o"])
        self.assertTrue(os.path.exists("/dev/null") and (self.home / "with space.o").exists())

    def test_json_has_stdout_to_itself_and_a_failure_is_explained(self):
        self.write("main.c", "#include <Python.h>\n")
        result = self.run_("sh", "-c", "echo plain; cc -c main.c", options=["--json"], status=1)
        self.assertIn("plain\n", result.stderr)
        self.assertRegex(events(result.stdout, "error")[0]["message"], r"(?s)sh ended with status 1.*Cause: ")


class Governing(RunTest):
    def test_compilers_by_name_by_variable_and_by_path(self):
        self.project(1)
        gcc = shutil.which("gcc")
        for command in (["make", "-B"], ["make", "-B", f"CC={gcc} -pipe"]):
            self.run_(*command)
            self.assertEqual(self.done(), ["demo", "main.o", "part1.o"], command)
        self.environment["CC"] = f"{gcc} -DX"
        self.assertTrue(self.run_("make", "-B").stdout.startswith(f"{gcc} -DX"))
        self.assertEqual(self.done(), ["demo", "main.o", "part1.o"])
        self.assert_prints(1)

    def test_compilers_however_they_are_started(self):
        self.write("one.c", "int one;\n")
        self.write("start.c", STARTER)
        self.finish(self.start(["cc", "start.c", "-o", "start"]))
        ways = "execl execle execlp execv execve execvp execvpe posix_spawn posix_spawnp system popen".split()
        self.run_("sh", "-ec", f"for way in {' '.join(ways)}; do ./start $way; done; env -i $(command -v gcc) -S one.c")
        self.assertEqual(self.done(), sorted(["one.s", *(f"{way}.o" for way in ways)]))

    def test_a_compiler_that_a_static_front_end_starts(self):
        self.write("one.c", "int one;\n")
        self.write("start.c", STARTER)
        self.finish(self.start(["cc", "-static", "start.c", "-o", "maturin"]))
        self.run_("./maturin", "execvp")
        self.assertEqual(self.done(), ["execvp.o"])

    def test_generators_are_held_back_and_tried_again(self):
        self.need("cython3", "swig", "protoc")
        self.write("a.pyx", "x = 1\n")
        self.write("b.pyx", "x = 2\n")
        self.write("c.i", "%module c\n")
        self.write("d.proto", 'syntax = "proto3";\nmessage D { int32 x = 1; }\n')
        # A stand-in for a Cython that the kernel kills once.
        self.write("bin/cython", '#!/bin/sh\nif mkdir once 2>&-; then echo torn >>a.c; kill -9 $$; fi\n'
                                 'test ! -e a.c && exec cython3 "$@"\n').chmod(0o755)
        result = self.run_("sh", "-ec", """
            bin/cython -3 a.pyx -o a.c; /usr/bin/python3 -m cython -3 b.pyx; swig -python c.i
            protoc --cpp_out=. d.proto; echo x:7 | protoc --encode=D d.proto >encoded""")
        self.assertIn("a.pyx ran out of memory", result.stderr)
        self.assertEqual(self.done(), ["a.c", "b.pyx", "c.i", "d.proto"])
        self.assertEqual((self.home / "encoded").read_bytes(), b"\x08\x07")

    def test_another_program_that_is_killed_is_named(self):
        self.write("hog.py", "import time\nheld = []\nwhile True:\n"
                             "    held.append(b'x' * (20 << 20))\n    time.sleep(0.5 if len(held) < 6 else 0)\n")
        self.write("Makefile", "all:\n\t/usr/bin/python3 hog.py && true\n")
        said = self.finish(self.start(self.cgroup(250).wrap(self.command("make"))), 2).stderr
        self.assertIn("python3 was killed for lack of memory", said)
        self.assertNotIn("armbuild run", said)

    def test_a_kill_that_only_the_log_shows_is_not_answered_with_run(self):
        self.write("Makefile", "all:\n\t@exit 137\n")
        said = self.run_("make", status=2).stderr
        self.assertIn("Cause: oom-kill", said)
        self.assertNotIn("armbuild run", said)

    def test_a_rescue_neither_outlives_an_edit_nor_raises_the_level(self):
        self.use_ccache()
        self.write("killer.c", KILLER)
        self.finish(self.start(["cc", "killer.c", "-o", "my-gcc"]))
        self.write("level.c", "#ifdef __OPTIMIZE__\nint fast;\n#endif\n")
        self.write("heavy", "")
        compile_ = ["./my-gcc", "-c", "level.c"]
        self.assertIn("could only be compiled at -O1", self.run_(*compile_, "-O3").stderr)
        for level in ([], ["-O3", "-O0"]):
            self.assertNotIn("-O1", self.run_(*compile_, *level, status=3).stderr)
        self.run_(*compile_, "-O3")
        (self.home / "heavy").unlink()
        self.write("level.c", "int edited;\n")
        self.assertNotIn("-O1", self.run_(*compile_, "-O3").stderr)
        self.assertNotIn("-O1", (self.home / "calls").read_text().splitlines()[-1])

    def test_the_nvcc_that_pytorchs_extensions_call_by_its_path(self):
        self.write("toolkit/bin/nvcc", '#!/bin/sh\ntouch kernel.o\n').chmod(0o755)
        self.write("kernel.cu", "")
        self.environment["CUDA_HOME"] = str(self.home / "toolkit")
        self.run_("sh", "-c", '"$CUDA_HOME/bin/nvcc" -c kernel.cu -o kernel.o')
        self.assertRegex(" ".join(self.done()), r"^\S*kernel\.\w+$")

    def test_a_bare_j_starts_only_a_few(self):
        self.write("Makefile", "all:\n\t@$(MAKE) -s -j flags\nflags:\n\t@echo $(MAKEFLAGS)\n")
        self.assertRegex(self.run_("make", "-j", "flags").stdout, r"-j[2-8] ")
        self.assertRegex(self.run_("make").stdout, r"-j[2-8] ")
        self.assertRegex(self.run_("env", "MAKEFLAGS=kj", "make", "flags").stdout, r"-j[2-8] ")
        self.assertRegex(self.run_("make", "-j", "19", "flags").stdout, r"-j19 ")

    def test_more_jobs_than_the_governor_has_places_for(self):
        self.write("one.s", "")
        self.run_("sh", "-c", "for n in $(seq 60); do cc -c one.s -o $n.o & done; wait")
        self.assertEqual(len(self.done()), 60)

    def test_make_finishes_where_it_is_killed_alone(self):
        self.project(3, ending="cpp")
        parts = [f"part{number}.cpp" for number in (1, 2, 3)]
        for part in parts:
            self.write(part, f'{ballast(150)}\n#include "{part}.h"\n{(self.home / part).read_text()}')
            os.mkfifo(self.home / f"{part}.h")
        cgroup = self.cgroup(280)
        make = ["make", "-j4"]

        def running(program):
            lines = [command_line(pid) for pid in cgroup.members() if (stat_fields(pid) or "T")[0] != "T"]
            return [part for part in parts if any(program in line and part in line for line in lines)]

        # Each compiler keeps its memory until it is let through, so alone they cannot miss each other.
        plain = self.start(cgroup.wrap(make))
        wait_until(cgroup.oom_kills, "one is killed")
        wait_until(lambda: [self.let_through(f"{part}.h") for part in parts] and plain.poll() is not None, "make ends")
        self.assertIn("Killed signal terminated program", self.finish(plain, 2).stderr)
        for made in self.home.glob("*.o"):
            made.unlink()
        governed = self.start(cgroup.wrap(self.command(*make)))

        def has_ended():
            """One is let through only once make has started all, and the governor keeps the others back."""
            compiling = running("cc1plus")
            if len(compiling) == 1 and all(part in running("g++") or (self.home / part).with_suffix(".o").exists()
                                           for part in parts):
                self.let_through(f"{compiling[0]}.h")
            return governed.poll() is not None
        wait_until(has_ended, "make ends")
        self.assertNotIn("Killed", self.finish(governed).stderr)
        self.assert_prints(6)

    def test_make_never_hears_of_a_real_kill(self):
        self.project(1)
        self.write("bin/gcc", f'#!/bin/sh\ncase "$*" in *part1.c*) if mkdir once; then echo torn >part1.o; '
                              f'echo half; exec tail /dev/zero; fi 2>&-; esac\nexec {shutil.which("gcc")} "$@"\n')
        (self.home / "bin/gcc").chmod(0o755)
        self.environment["CC"] = str(self.home / "bin/gcc")
        cgroup = self.cgroup(150)
        result = self.finish(self.start(cgroup.wrap(self.command("make", "-s", "-j1"))))
        self.assertEqual((cgroup.oom_kills(), result.stdout), (1, ""))
        self.assertIn("part1.c ran out of memory", result.stderr)
        self.assert_prints(1)

    def test_a_check_that_does_not_fit_is_not_taken_for_a_no(self):
        # It waits with its memory, since without a cgroup a peak may fall between two measurements.
        self.write("check.cpp", ballast(260) + '\n#include "never.h"\nint x;')
        os.mkfifo(self.home / "never.h")
        result = self.run_("sh", "-c", "c++ -c check.cpp || touch lacks-it", options=["--memory", "100M"], status=3)
        self.assertIn("check.cpp does not fit in memory", result.stderr)
        self.assertFalse((self.home / "lacks-it").exists())

    def test_a_compiler_out_of_reach_is_reported_once_it_holds_more_than_a_probe(self):
        def is_reported():
            return "armbuild cannot hold it back" in (self.work / "build.log").read_text()

        self.write("one.c", f'#include "small.h"\n{ballast(96)}\n#include "large.h"\n')
        self.write("start.c", STARTER)
        self.finish(self.start(["cc", "-static", "start.c", "-o", "start"]))
        os.mkfifo(self.home / "small.h")
        reached = self.gate("large.h")
        self.start(self.command("./start", "execvp"))
        with (self.home / "small.h").open("w"):
            time.sleep(3)  # as long as a board takes for a probe
            self.assertFalse(is_reported())
        reached()
        wait_until(is_reported, "it is reported")

    def test_a_configured_tree_outlives_armbuild(self):
        self.project(1)
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(demo C)\n"
                                     "add_executable(demo main.c part1.c)\n")
        self.run_("cmake", "-G", "Ninja", "-B", "tree")
        self.assertEqual(self.done(), [], "probes do not wait")
        self.run_("cmake", "--build", "tree")
        self.assertEqual(len(self.done()), 3)
        self.armbuild("clean", "--workdir", "work")
        self.assertFalse(self.work.exists())
        self.finish(self.start(["cmake", "--build", "tree", "--clean-first"]))
        self.assert_prints(1, "tree/demo")


class Resuming(RunTest):
    def start_held(self, *argv, options=()):
        """Returns once part2.c is being compiled, with a torn object, and the others are done."""
        self.project(2)
        self.write("part2.c", '#include "gate.h"\nint part2(void) { return 2; }\n')
        reached = self.gate("gate.h")
        process = self.start(self.command(*argv, options=options))
        reached()
        self.write("part2.o", "torn")
        self.await_done("main.o")
        self.await_done("part1.o")
        self.done()
        return process

    def check_a_kill_of_everything(self, *command):
        process = self.start_held(*command)
        wait_until(lambda: len([*self.work.glob("unfinished/*/*")]) == 1, "make has finished with the others")
        kill_tree(process.pid)
        process.wait()
        self.assertIn("1 job redone", self.run_(*command).stderr)
        self.assertEqual(self.done(), ["demo", "part2.o"])
        self.assert_prints(3)

    def test_after_a_kill_no_torn_object_is_trusted(self):
        self.check_a_kill_of_everything("make", "-j")

    def test_nor_one_of_a_gcc_that_is_called_by_its_path(self):
        self.check_a_kill_of_everything("make", "-j", f"CC={shutil.which('gcc')}")

    def test_if_armbuild_alone_is_killed_nothing_goes_on(self):
        process = self.start_held("sh", "-c", "make -j; sleep 9999")
        tree = process_tree(process.pid)
        process.send_signal(signal.SIGKILL)
        wait_until(lambda: not any(map(is_alive, tree)), "all have ended")
        self.assertFalse((self.home / "part2.o").exists())

    def test_detach_status_stop_report_and_a_checkpoint(self):
        self.use_ccache()
        options = ["--checkpoint", "saved"]
        self.finish(self.start_held("make", "-j", options=[*options, "--detach"]))
        status = self.json("status")
        self.addCleanup(lambda: is_alive(status["pid"]) and kill_tree(status["pid"]))
        self.assertEqual(status["state"], "running")
        self.armbuild("stop")
        self.assertEqual(self.json("status")["state"], "stopped")
        self.armbuild("report", "--save", "page.html")
        self.assertIn("part1.o", (self.home / "page.html").read_text())
        self.seen = len(journal(self.work))
        shutil.rmtree(self.work)
        self.run_("make", "-B", options=options)
        self.assertEqual(self.done(with_hits=False), ["demo", "part2.o"])
        self.assert_prints(3)

    def test_the_time_limit(self):
        self.assertIn("time limit", self.run_("sleep", "9999", options=["--time-limit", "1s"], status=75).stderr)


class ThroughCcache(RunTest):
    # As pip does it: the source and the headers lie in directories with new names each time.
    SCRIPT = """set -e
        there=$(mktemp -d "$TMPDIR/pip-install-XXXXXXXX"); headers=$(mktemp -d "$TMPDIR/pip-build-env-XXXXXXXX")
        cp main.c "$there"; cp -r early late "$headers"; cd "$there"
        cc -g -ffile-prefix-map=/build/python=. -I"$headers/early" -isystem "$headers/late" -c "$there/main.c"
        cc main.o -o "$HOME/demo"
    """

    def build(self):
        self.run_("sh", "-c", self.SCRIPT)
        return "pip-install-*/main.o" in self.done(with_hits=False)

    def test_it_is_reused_in_a_new_directory_and_only_if_all_is_the_same(self):
        self.use_ccache()
        self.environment.update(TMPDIR=str(self.write("tmp/other", "").parent), CCACHE_DEPEND="1",
                                CCACHE_SLOPPINESS="time_macros,system_headers")
        self.write("main.c", '#include <stdio.h>\n#include <word.h>\nint main(void) { fputs(WORD, stdout); }\n')
        self.write("early/other.h", "")
        self.write("late/word.h", '#define WORD "first"\n')
        self.assertTrue(self.build())
        self.assertFalse(self.build())
        self.assert_prints("first")
        self.write("late/word.h", '#define WORD "changed"\n')
        self.build()
        self.assert_prints("changed")
        self.write("early/word.h", "#define WORD __DATE__\n")
        for epoch, date in (("0", "Jan  1 1970"), ("86400", "Jan  2 1970")):
            self.environment["SOURCE_DATE_EPOCH"] = epoch
            self.build()
            self.assert_prints(date)

    def test_an_object_names_pips_directory_and_none_of_armbuilds(self):
        self.use_ccache()
        self.environment["TMPDIR"] = str(self.write("tmp/other", "").parent)
        self.write("main.c", '#include <stdio.h>\n#include "near.h"\n#include <word.h>\n'
                             'int main(void) { printf("%s %s %s", __FILE__, near, word); }\n')
        self.write("near.h", "const char *near = __FILE__;\n")
        self.write("early/other.h", "")
        self.write("late/word.h", "const char *word = __FILE__;\n")
        self.SCRIPT = self.SCRIPT.replace("cp main.c", "cp main.c near.h")
        for is_compiled in (True, False):
            self.assertEqual(self.build(), is_compiled)
            self.assertRegex(subprocess.check_output(self.home / "demo", text=True).replace(f"{self.home}/tmp/", ""),
                             r"^(pip-install-\w{8})/main.c \1/near.h pip-build-env-\w{8}/late/word.h$")
            self.assertNotIn(bytes(self.work), (self.home / "demo").read_bytes())

    def test_a_map_of_the_temporary_directory_still_matches(self):
        self.use_ccache()
        self.write("main.c", "#include <stdio.h>\nint main(void) { fputs(__FILE__, stdout); }\n")
        self.environment["TMPDIR"] = str(self.write("tmp/other", "").parent)
        self.run_("sh", "-ec", """there=$(mktemp -d "$TMPDIR/pip-install-XXXXXXXX"); cp main.c "$there"; cd "$there"
                                  cc -ffile-prefix-map="$there"=. -c "$there/main.c"; cc main.o -o "$HOME/demo" """)
        self.assert_prints("./main.c")

    def test_what_a_compile_writes_beside_its_object(self):
        self.use_ccache()
        self.write("m.c", "int main(void) {}\n")
        for option, file in [("-fcallgraph-info", "m.ci"), ("-fdump-tree-original=dump", "dump"),
                             ("-Wa,-al=listing", "listing"), ("-aux-info=aux", "aux")]:
            for _ in range(2):
                self.run_("gcc", option, "-c", "m.c")
                (self.home / file).unlink()

    def test_what_a_compile_reads_beside_its_headers(self):
        self.use_ccache()
        self.write("module.cc", "import a;\nint main() { return v(); }\n")
        self.write("assembler.c", 'extern char v;\nint main(void) { return v; }\n'
                                  '__asm__(".data; v: .include \\"v.inc\\"; .text");\n')
        self.write("precompiled.c", '#include "v.h"\nint main(void) { return V; }\n')
        self.write("v.h", "#define V VALUE\nenum { VALUE = GIVEN };\n")
        for value in (1, 2):
            self.write("a.cc", f"export module a;\nexport consteval int v() {{ return {value}; }}\n")
            self.write("v.inc", f".byte {value}\n")
            self.write("given/v.h", f"#define V {value}\n")
            result = self.run_("sh", "-ec", """
                for name in a module; do g++ -std=c++20 -fmodules-ts -c $name.cc; done; g++ a.o module.o -o module
                gcc -c given/v.h -o v.h.gch
                for name in assembler precompiled; do gcc -c $name.c; gcc $name.o -o $name; done
                for name in module assembler precompiled; do ./$name || echo $?; done""")
            self.assertEqual(result.stdout.split(), [str(value)] * 3)

    def test_a_comment_counts(self):
        self.use_ccache()
        code = "int f(int x) { switch (x) { case 1: x++; %s\n default: return x; } }\n"
        for comment, status in (("/* fall through */", 0), ("/* nothing at all */", 1)):
            self.write("f.c", code % comment)
            self.run_("gcc", "-Werror=implicit-fallthrough", "-c", "f.c", status=status)

    def test_clang_has_hits_too(self):
        self.use_ccache()
        self.need("clang")
        self.write("f.c", "int f;\n")
        for compiled in (["f.o"], []):
            self.run_("clang", "-O2", "-Wall", "-Werror", "-c", "f.c")
            self.assertEqual(self.done(with_hits=False), compiled)

    def test_a_torn_entry_is_compiled_again(self):
        self.use_ccache()
        self.project(1)
        self.run_("make")
        for entry in self.work.glob("ccache/*/*/*R"):
            os.truncate(entry, entry.stat().st_size - 20)
        self.done()
        self.run_("make", "-B")
        self.assertEqual(self.done(with_hits=False), ["demo", "main.o", "part1.o"])
        self.assert_prints(1)


class NestedUnderBuild(ProjectTest):
    def test_an_external_project_is_governed_file_by_file_even_with_one_job(self):
        self.project(1, extra="include(ExternalProject)\nExternalProject_Add(inner SOURCE_DIR "
                              '${CMAKE_SOURCE_DIR}/inner CONFIGURE_COMMAND "" INSTALL_COMMAND "" '
                              "BUILD_COMMAND make -j -f <SOURCE_DIR>/Makefile VPATH=<SOURCE_DIR>)")
        self.write("project/inner/Makefile", "all: one.o two.o\n")
        self.write("project/inner/one.c", "int one;\n")
        self.write("project/inner/two.c", "int two;\n")
        result = self.build("--jobs", "1", "--until", "compile", "--json")
        jobs = [os.path.basename(event["job"]) for event in events(result.stdout, "job-finished")]
        self.assertEqual((jobs.count("one.c"), jobs.count("two.c")), (1, 1))

    def commands(self, *scripts):
        """A project that runs these in turn, each as a job of its own, in every build."""
        lines = ["cmake_minimum_required(VERSION 3.18)", "project(x NONE)", "add_custom_target(step0)"]
        for number, script in enumerate(scripts, 1):
            lines += [f"add_custom_target(step{number} ALL sh {self.write(f'step{number}.sh', script)})",
                      f"add_dependencies(step{number} step{number - 1})"]
        self.write("project/CMakeLists.txt", "\n".join(lines))

    def test_a_nested_make_stays_serial_and_finds_the_real_compiler(self):
        seen = self.home / "seen"
        self.write("Makefile", f"all:\n\techo $(filter -j%,$(MAKEFLAGS)) $(shell command -v cc) >{seen}\n")
        self.commands(f"make -f {self.home}/Makefile")
        self.build("--target", "step1")
        self.assertEqual(seen.read_text(), f"{shutil.which('cc')}\n")

    def test_what_a_killed_nested_build_left_half_written_is_gone_when_it_is_tried_again(self):
        # A stand-in for the compiler kills the command and its own job, as the kernel might. The command comes
        # first, since the end of the job is the end of the stand-in too.
        compiler = self.write("tools/gcc", '#!/bin/sh\necho torn >one.o\n'
                                           'kill -9 "$(cat script.pid)" "$PPID" $$\n')
        compiler.chmod(0o755)
        self.environment["PATH"] = f"{compiler.parent}:{self.environment['PATH']}"
        self.commands("true", f"if [ -e script.pid ]; then ls >{self.home}/seen; exit; fi\n"
                              "echo $$ >script.pid; touch one.c; gcc -c one.c -o one.o")
        self.build("--target", "step2")
        self.assertEqual({"one.c", "one.o"} & set((self.home / "seen").read_text().split()), {"one.c"})
