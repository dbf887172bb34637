"""`armbuild run` changes when a compiler starts, and nothing else."""

import os
import shutil
import signal
import subprocess
import time

from support import ARMBUILD, kill_tree, process_tree, wait_until
from test_run import RunTest, command_line


class Surroundings(RunTest):
    def assert_as_alone(self, *argv):
        alone = self.finish(self.start(list(argv))).stdout
        self.assertNotEqual(alone, "")
        self.assertEqual(self.run_(*argv).stdout, alone)

    def test_the_environment_is_the_same_at_every_depth(self):
        self.environment.update({"with-ssl": "1", "CC": shutil.which("gcc"), "BASH_FUNC_f%%": "() { :; }"})
        self.write("Makefile", "all:\n\t@env\n\t@echo $(shell env | sort | cksum) $(with-ssl) $(CC) $(MAKE)\n"
                               "\t@echo [$(MAKEFILE_LIST)] [$(MAKEFILES)]\n\t@$(MAKE) inner\n"
                               "inner:\n\t@env\n%::\n\t@echo $@\n")
        self.write("own.mk", "OWN = read\nexport OWN\n")
        for variables in ({}, {"LD_PRELOAD": ""}, {"LD_PRELOAD": "libm.so.6", "MAKEFILES": "own.mk"}):
            self.environment.update(variables)
            self.assert_as_alone("env")
            self.assert_as_alone("bash", "-c", "make --warn-undefined-variables 2>&1 | sort")

    def test_a_toolchain_is_found_where_it_is(self):
        self.write("tools/lib/board.ld", "script")
        os.mkdir(self.home / "tools/bin")
        os.symlink(shutil.which("gcc"), self.home / "tools/bin/arm-none-eabi-gcc")
        self.environment["PATH"] = f"{self.home}/tools/bin:{self.environment['PATH']}"
        self.assert_as_alone("sh", "-ec", 'cat "$(dirname "$(command -v arm-none-eabi-gcc)")/../lib/board.ld"; '
                                          "gcc -print-prog-name=cc1; gcc -print-search-dirs")

    def test_programs_that_would_mind_the_hook_do_not_get_it(self):
        self.write("show.c", '#include <stdio.h>\n#include <stdlib.h>\n'
                             'int main(void) { puts(getenv("LD_PRELOAD") ?: "-"); }')
        self.finish(self.start(["sh", "-ec", "gcc -static show.c -o static; gcc -fsanitize=address show.c -o asan"]))
        self.assert_as_alone("sh", "-ec", "./static; ./asan; ldd /bin/true | cut -d'(' -f1")

    def test_a_build_in_a_sandbox_of_its_own(self):
        self.write("tree/one.c", "int one;\n")
        jail = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--bind", f"{self.home}/tree", f"{self.home}/tree"]
        if not shutil.which("bwrap") or subprocess.run([*jail, "true"], capture_output=True).returncode:
            self.skipTest("needs bubblewrap and namespaces")
        self.run_(*jail, "make", "-C", "tree", "one.o")
        self.assertTrue((self.home / "tree/one.o").exists())

    def test_a_script_that_is_only_named_like_a_compiler(self):
        self.write("one.c", "int one;\n")
        self.write("build-gcc", "#!/bin/sh\ncat; cc -c one.c\n").chmod(0o755)
        self.assertEqual(self.run_("sh", "-c", "echo typed | ./build-gcc all").stdout, "typed\n")
        self.assertEqual(self.done(), ["one.o"])

    def test_what_is_left_in_tmpdir_stays(self):
        self.environment["TMPDIR"] = str(self.write("mine/other", "").parent)
        path = self.run_("mktemp").stdout.strip()
        self.run_("true")
        self.assertEqual((os.path.dirname(path), os.path.exists(path)), (self.environment["TMPDIR"], True))

    def test_a_tmp_in_memory_is_left_for_a_short_path(self):
        self.work = self.home / ("long" * 30)
        run = f"{ARMBUILD} run --workdir {self.work} --swap off --"
        # The test's own files may be in /tmp, so they are put back in the new one.
        script = f"""
            mount --bind /tmp /mnt; mount -t tmpfs none /tmp
            for name in /mnt/*; do if [ -d "$name" ]; then mkdir "/tmp/${{name##*/}}"
                mount --bind "$name" "/tmp/${{name##*/}}"; fi; done
            {run} sh -c 'echo "$TMPDIR"; mkdir "$TMPDIR/pip-install-1" "$TMPDIR/kept"; kill -9 $$' || true
            {run} sh -c 'ls "$TMPDIR"'
            TMPDIR=/tmp {run} printenv TMPDIR"""
        command = self.with_own_mounts(script, [])
        if subprocess.check_output(["stat", "-fc%T", "/var/tmp"], text=True) == "tmpfs\n":
            self.skipTest("needs a /var/tmp on the disk")
        short, *rest = self.finish(self.start(command)).stdout.split()
        self.armbuild("clean", "--workdir", self.work)
        self.assertRegex(short, r"^/var/tmp/armbuild-\d+-\w{8}$")
        self.assertEqual((rest, os.path.exists(short)), (["kept", "/tmp"], False))

    def test_output_that_cannot_be_written_is_a_failure(self):
        self.write("one.c", "int one;\n")
        with open("/dev/full", "w") as full:
            said = self.finish(self.start(self.command("echo", "word"), stdout=full), 1).stderr
            self.finish(self.start(self.command("true", options=["--json"]), stdout=full), 1)
        self.assertIn("cannot write the output: No space left", said)
        self.run_("sh", "-c", "cc -S one.c -o - >/dev/full", status=1)

    def test_a_slow_reader_loses_nothing(self):
        ours, theirs = os.pipe()
        os.set_blocking(theirs, False)
        process = self.start(self.command("sh", "-c", "head -c 100000 /dev/zero; touch written"), stdout=theirs)
        os.close(theirs)
        wait_until((self.home / "written").exists, "it has written more than the pipe holds")
        with open(ours, "rb") as reader:
            self.assertEqual(len(reader.read()), 100000)
        self.finish(process)

    def test_a_run_inside_a_run(self):
        self.write("one.c", "int one;\n")
        inner = self.command("sh", "-c", "cc -c one.c; echo out; exit 7")
        result = self.run_("sh", "-c", '"$@"; echo $?', "sh", *inner)
        self.assertEqual((result.stdout, self.done()), ("out\n7\n", ["one.o"]))
        self.assertIn("whose options count in place of --swap, --jobs", result.stderr)


class Order(RunTest):
    def test_a_serial_make_stays_serial_and_is_told_of_j(self):
        self.project(2)
        more = "install:\n\tcp demo installed\nclean:\n\trm -f demo *.o\nflags:\n\t@echo [$(MAKEFLAGS)]\n"
        self.write("Makefile", (self.home / "Makefile").read_text() + more)
        result = self.run_("make", "-s", "clean", "demo", "install", "flags")
        self.assertEqual(result.stdout, "[s]\n")
        self.assert_prints(3, "installed")
        self.assertIn("`make -j`", result.stderr)
        for given in ("-j", "-j1"):
            self.assertNotIn("`make -j`", self.run_("make", "-B", given).stderr)

    def test_cmakes_compiles_run_side_by_side_and_its_other_commands_as_before(self):
        self.project(2)
        script = self.write("alone.sh", 'echo "[$MAKEFLAGS]" >"$1"\n')
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(demo C)\n"
                                     "add_executable(demo main.c part1.c part2.c)\n"
                   + "".join(f"add_custom_target({name} ALL sh ../alone.sh {name}.txt)\n" for name in "abc"))
        self.finish(self.start(["cmake", "-B", "tree"]))
        self.finish(self.start(["make", "-C", "tree", "a"]))
        flags = (self.home / "tree/a.txt").read_text()
        script.write_text(f"{script.read_text()}{self.turnstile()}\n")
        for name in ("part1", "part2"):
            self.write(f"{name}.c", f'#include "{name}.h"\nint {name}(void) {{ return 1; }}\n')
            os.mkfifo(self.home / f"{name}.h")
        process = self.start(self.command("make", "-C", "tree"))
        # The first is let through only once make has started the second too.
        wait_until(lambda: all(any(f"{name}.c" in command_line(pid) for pid in process_tree(process.pid))
                               for name in ("part1", "part2")), "both have been started")
        self.assert_pass_turnstile(process, jobs=3, at_once=1)
        wait_until(lambda: [self.let_through(f"{name}.h") for name in ("part1", "part2")]
                   and process.poll() is not None, "make has ended")
        self.finish(process)
        self.assertEqual([(self.home / f"tree/{name}.txt").read_text() for name in "abc"], [flags] * 3)

    def test_cargos_own_configuration_counts(self):
        self.need("cargo")
        self.environment["RUSTUP_HOME"] = os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))
        self.write("Cargo.toml", '[package]\nname = "demo"\nversion = "1.0.0"\n')
        self.write("wrapper", '#!/bin/sh\nexec "$@" --cfg wrapped\n').chmod(0o755)
        self.write(".cargo/config.toml", '[build]\njobs = 1\nrustc-wrapper = "./wrapper"\n')
        self.write("build.rs", 'fn main() { println!("cargo:rustc-env=J={}", std::env::var("NUM_JOBS").unwrap()); }')
        self.write("src/main.rs", 'fn main() { print!("{} {}", cfg!(wrapped), env!("J")); }')
        self.assertEqual(self.run_("cargo", "run", "--offline").stdout, "true 1")
        self.assertEqual(self.done(), ["build_script_build.rlib", "demo.rlib"])


class HalfWritten(RunTest):
    PAUSE = 'if [ -e pause ]; then rm pause; sleep 9999; fi'

    def interrupt(self, *argv, signal_number=None):
        pause = self.write("pause", "")
        process = self.start(self.command(*argv))
        wait_until(lambda: not pause.exists(), "it has paused")
        process.send_signal(signal_number) if signal_number else kill_tree(process.pid)
        process.communicate()

    def text_of(self, name):
        return (self.home / name).read_text().split()

    def test_a_generators_file_is_made_again_and_a_finished_one_is_not(self):
        for recipe in (f"(echo first; {self.PAUSE}; echo last) >$@",
                       f"echo first >$@\n\t{self.PAUSE}\n\techo last >>$@"):
            self.write("Makefile", f"all: early table\nearly:\n\techo made >>log; touch $@\ntable:\n\t{recipe}\n")
            self.interrupt("make")
            self.run_("make")
            self.assertEqual((self.text_of("table"), self.text_of("log")), (["first", "last"], ["made"]))
            for name in ("table", "early", "log"):
                (self.home / name).unlink()

    def test_a_file_that_was_there_before_is_kept_and_made_again(self):
        self.write("Makefile", f"data: input\n\techo first >>$@; {self.PAUSE}; echo last >>$@\n")
        os.utime(self.write("data", "precious\n"), (100, 100))
        self.write("input", "")
        self.interrupt("make")
        self.run_("make")
        self.assertEqual(self.text_of("data"), ["precious", "first", "first", "last"])

    def test_a_generator_that_is_killed_by_itself(self):
        self.write("Makefile", "table:\n\tsh -c 'echo first; mkdir once && kill -9 $$$$; echo last' >$@ && true\n")
        self.run_("make", status=2)
        self.finish(self.start(["make"]))
        self.assertEqual(self.text_of("table"), ["first", "last"])

    def test_make_decides_after_an_error_or_a_signal(self):
        self.write("Makefile", f".PRECIOUS: download\ndownload:\n\techo part >$@; {self.PAUSE}\n"
                               "failed:\n\techo part >$@; false\n")
        self.run_("make", "failed", status=2)
        self.interrupt("make", signal_number=signal.SIGTERM)
        self.run_("true")
        self.assertEqual((self.text_of("failed"), self.text_of("download")), (["part"], ["part"]))

    def test_a_file_that_is_written_only_after_make_has_tidied_up(self):
        # The shell in the background is not told of the signal until make has gone.
        late = "(trap 'echo first >$@; exit' TERM; rm pause; while :; do sleep 0.01; done) & wait"
        self.write("Makefile", f"table:\n\tif [ -e pause ]; then {late}; fi\n\techo whole >$@\n")
        self.interrupt("make", signal_number=signal.SIGTERM)
        self.finish(self.start(["make"]))
        self.assertEqual(self.text_of("table"), ["whole"])

    def test_a_parallel_make_that_is_killed_between_lines(self):
        self.write("Makefile", "all: a b c\na b c: input\n\tcat input >$@\n" + "\tcat input >>$@\n" * 9)
        self.write("input", "word\n")
        for lines in range(3, 13):
            process = self.start(self.command("make", "-j"))
            for _ in range(lines):
                process.stdout.readline()
            kill_tree(process.pid)
            process.communicate()
            self.run_("make")
            for name in "abc":
                self.assertEqual(self.text_of(name), ["word"] * 10, lines)
                (self.home / name).unlink()

    def test_what_the_killed_job_never_wrote_or_another_has_made_since_stays(self):
        self.write("bin/gcc", f'#!/bin/sh\n{self.PAUSE}\nexec {shutil.which("gcc")} "$@"\n').chmod(0o755)
        self.write("m.c", "int main(void) {}\n")
        self.write("Makefile", "m: m.c\n\tbin/gcc m.c -o m\n")
        self.interrupt("make")
        long_ago = time.time() - 10
        for claim in self.work.glob("unfinished/*"):
            os.utime(claim, (long_ago, long_ago))
        self.finish(self.start(["make"]))
        made = (self.home / "m").stat()
        self.run_("true")
        self.interrupt("make", "-B")
        self.run_("true")
        self.assertEqual((self.home / "m").stat().st_mtime_ns, made.st_mtime_ns)

    def test_a_mark_that_only_lists_paths_as_releases_wrote_them(self):
        self.run_("true")
        torn = self.write("torn.o", "")
        os.utime(self.write("work/unfinished/mark", f"{torn}\0"), (1, 1))
        self.run_("true")
        self.assertFalse(torn.exists())
