"""What a build and `run` print without --verbose: in a log, and on a real terminal, which is tmux's."""

import json
import shlex
import subprocess

from applications import ApplicationTest
from support import ARMBUILD, ProjectTest, events, slow, wait_until
from test_units import Units


class OutputTest(ProjectTest):
    def setUp(self):
        super().setUp()
        del self.environment["ARMBUILD_PROGRESS"]

    def tmux(self, *words):
        return subprocess.check_output(["tmux", "-f", "/dev/null", "-S", self.home / "tmux", *words], cwd=self.home,
                                       env=self.environment, text=True)

    def on_terminal(self, argv, columns=80, rows=24):
        self.need("tmux")
        self.tmux("new", "-d", "-x", str(columns), "-y", str(rows), "sh", "-c",
                  f'trap : INT; {shlex.join(argv)}; echo "status $?"; read -r _')
        self.addCleanup(self.tmux, "kill-server")

    def screen_with(self, text):
        """All that it has shown, with wrapped lines joined."""
        screens = []

        def is_there():
            shown = self.tmux("capture-pane", "-p", "-J", "-S", "-").splitlines()
            screens.append("\n".join(map(str.rstrip, shown)).rstrip())
            return text in screens[-1] or "\nstatus " in screens[-1]
        wait_until(is_there, f"the terminal shows '{text}'")
        self.assertIn(text, screens[-1])
        return screens[-1]

    def gate(self, name):
        """A command that waits until a file of that name is written."""
        return f"until [ -e {self.home}/{name} ]; do sleep 0.02; done"


class Narrow(OutputTest):
    def test_help_is_broken_between_words(self):
        self.on_terminal([ARMBUILD, "help"], columns=40)
        shown = self.screen_with("status 0")
        self.assertEqual(shown.split()[:-2], self.armbuild("help").stdout.split())
        self.assertLessEqual(max(map(len, shown.splitlines())), 40)

    def test_a_command_in_a_note_can_be_pasted(self):
        self.on_terminal([ARMBUILD, "plan", "--profile", "rpi-4", "--version", "2.9"], columns=40)
        self.assertRegex(self.screen_with("status 0"), r"\n  \(pip install --index-url \S+ torch==2.9.1\)\n")


class Builds(OutputTest):
    def test_a_log_has_the_plan_the_warnings_and_a_summary(self):
        self.project(1)
        built = self.build("--set", "UNUSED=1", "--json")
        self.assertRegex(built.stderr, r"^cmake: .*\n(  \w+ .*\n)+warning: .*UNUSED.*\nbuilt +cmake +\d+s\n"
                                       r"finished +cmake in \d+s: 1 built; 1 warning above\n"
                                       r"result: \S+/out\n.*:\n    armbuild report\n$")
        self.assertIn("compile", [event["stage"] for event in events(built.stdout, "stage-finished")])
        self.assertIn("armbuild: compile: peak memory", self.armbuild("log").stdout)
        self.assertRegex(self.build("--set", "UNUSED=1").stderr, r"\n  \w+ .*\nfinished +cmake in \d+s: 1 reused\n")
        self.assertIn("\ncompile: up to date\n", self.build("--set", "UNUSED=1", "--verbose").stderr)

    def test_a_terminal_has_live_lines_that_leave_nothing_behind(self):
        self.project(2)
        self.hook("part1.c", self.gate("never"))
        self.on_terminal(self.command(), columns=100)
        self.screen_with(" left, ")
        self.assertRegex(self.screen_with("compile 2/5\n"),
                         r"\n\n\[#+\.+\] \d+%, \w+ left, \d+ MiB of .*\n  cmake: compile 2/5\n +\d+ MiB +\w+  part1.c")
        self.tmux("resize-window", "-x", "24")
        wait_until(lambda: " MiB of " not in self.screen_with("compile 2/5\n"), "the lines are drawn narrower")
        self.assertEqual(self.screen_with("compile 2/5\n").count("cmake: compile"), 1)
        self.tmux("send-keys", "C-c")
        self.assertRegex(self.screen_with("status 75"),
                         r"\n  memory .*\nstopped +cmake after \d+s\narmbuild: stopped .* carry on\nstatus 75$")

    @slow
    def test_a_log_gets_a_sign_of_life_each_minute(self):
        self.project(1)
        self.hook("part1.c", "sleep 65")
        run = self.start([ARMBUILD, "run", "--swap", "off", "--", "sh", "-c", "cc -c project/part1.c; sleep 65"])
        self.assertRegex(self.build().stderr, r"\n  memory .*\nworking +\d+%, .*; cmake: compile \d/4\nbuilt ")
        self.assertRegex(self.finish(run).stderr, r"\narmbuild: 1 compiled, 0 running, \d+ MiB of ")


class SeveralUnits(OutputTest, Units):
    def test_one_bar_and_one_time_are_for_all_of_them(self):
        """The libraries are compiling, and nearly all of the time is that of the project, which waits for them."""
        self.recipe("top", "needs: [one, two]\nvariables: {CMAKE_INSTALL_PREFIX: $out}\ncosts: {gcc: costs.tsv}\n")
        self.write(".config/armbuild/recipes/top/costs.tsv",
                   f"# armbuild cost table, format 1\n1000\t{4 * 3600 * 1000}\tCMakeFiles/parts.dir/part1.c.o\n")
        for name in ("one.c", "two.c"):
            self.hook(name, self.gate("go"))
        self.on_terminal(self.command(recipe="top"))
        self.screen_with("  one.c")
        self.assertRegex(self.screen_with("  two.c"),
                         r"\n\[\.+\] 0%, 2h\d\dm left, 0/3 packages, .*\n  one: compile 0/2, two: compile 0/2\n")
        self.write("go", "")
        self.assertRegex(self.screen_with("status 0"),
                         r" use\n(built +(one|two) 1.0.0 +\d+s\n){2}built +top +\d+s\nfinished .*: 3 built; ")

    def test_a_package_that_has_compiled_nothing_still_counts_as_done(self):
        self.write("headers/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(h NONE)\n"
                                             "install(FILES CMakeLists.txt DESTINATION include)\n")
        self.server.files["/h.tar.gz"] = subprocess.check_output(["tar", "cz", "headers"], cwd=self.home)
        self.recipe("headers", f"upstream: {{archive: '{self.server.url}/h.tar.gz', versions: [1.0.0]}}\n")
        self.recipe("top", "needs: [headers]\nvariables: {CMAKE_INSTALL_PREFIX: $out}\n")
        self.project(1, extra=f'execute_process(COMMAND sh -c "{self.gate("never")}")')
        self.on_terminal(self.command(recipe="top"))
        self.assertRegex(self.screen_with("top: configure"), r"\] [1-9]\d%, 1/2 packages")
        self.tmux("send-keys", "C-c")
        self.screen_with("status 75")


class Applications(ApplicationTest):
    def test_each_package_gets_one_line_and_the_last_lines_install_them(self):
        del self.environment["ARMBUILD_PROGRESS"]
        self.ready("plain", "1")
        self.sdist("tool", "2")
        said = self.armbuild("wheel", "plain", "tool", "--python", "/usr/bin/python3", "--swap", "off").stderr
        self.assertRegex(said, r"\n  builds +tool 2\n  ready +plain\n(  \w+ .*\n)+built +tool 2 +\d+s\n"
                               r"finished +plain in \d+s: 1 built, 1 ready-made\nresult: \S+/requirements.lock\n"
                               r"to install them:\n(    sudo .*\n)?    python3 -m venv venv\n    venv/bin/pip .*\n$")
        pip = shlex.split(said.splitlines()[-1])
        self.finish(self.start(["/usr/bin/python3", "-m", "pip", *pip[1:], "--target", "there"]))
        self.assertEqual(sorted(path.name for path in self.home.glob("there/*.dist-info")),
                         ["plain-1.dist-info", "tool-2.dist-info"])


class Run(OutputTest):
    def under_run(self, script, *options):
        self.write("a.c", "int a;\n")
        return [ARMBUILD, "run", "--swap", "off", *options, "--", "sh", "-c", script]

    def test_the_status_stays_below_a_line_that_is_still_being_written(self):
        script = (f"seq 9; cc -c a.c; printf 'spinning |'; {self.gate('go')}; printf '\\bdone\\n'; "
                  "stty size <&1")
        self.on_terminal(self.under_run(script), columns=70, rows=6)
        self.assertRegex(self.screen_with("1 compiled"),
                         r"\n9\nspinning \|\narmbuild: 1 compiled, 0 running, \d+ MiB of [^\n]*$")
        self.write("go", "")
        self.assertRegex(self.screen_with("status 0"),
                         r"\n1\n2\n3\n4\n5\n6\n7\n8\n9\nspinning done\n6 70\n"
                         r"armbuild: 1 compiled in \d+s; peak memory \d+ MiB\nstatus 0$")
        self.assertNotIn("compiled,", self.armbuild("log").stdout)

    def test_a_narrow_terminal_gets_the_figures_first(self):
        self.on_terminal(self.under_run(f"cc -c a.c; {self.gate('go')}"), columns=24)
        self.assertRegex(self.screen_with("1 compiled"), r"\n1 compiled, 0 running$")
        self.write("go", "")
        self.screen_with("status 0")

    def test_a_full_row_and_a_torn_sequence_are_left_alone(self):
        script = r"cc -c a.c; printf %040d 0; sleep 0.7; printf '1\033['; sleep 0.7; printf '1mbold\033[0m\n'"
        self.on_terminal(self.under_run(script), columns=40)
        self.assertIn(f"\n{'0' * 40}1bold\n", self.screen_with("status 0"))

    def test_a_note_waits_for_the_end_of_the_commands_line(self):
        compiler = '#!/bin/sh\n[ -e once ] || { touch once; kill -9 $$; }\nexec gcc "$@"\n'
        self.write("killed-once/cc", compiler).chmod(0o755)
        said = self.finish(self.start(self.under_run("printf checking... >&2; killed-once/cc -c a.c; echo yes >&2")))
        self.assertRegex(said.stderr, r"\nchecking\.\.\.yes\narmbuild: a.c .*trying again")
        self.assertIn("; so far 1 attempt lost (", said.stderr)

    def test_an_earlier_run_of_the_same_command_tells_the_time_left(self):
        def first_progress(script):
            process = self.start(self.under_run(script, "--json"))
            progress = next(event for event in map(json.loads, process.stdout) if event["event"] == "progress")
            self.finish(process)
            return progress["total"], progress["remaining_ms"] is not None
        script = "cc -c a.c -o 1.o; [ -e little ] || for n in 2 3 4; do cc -c a.c -o $n.o; done"
        self.assertEqual(first_progress(script), (0, False))
        self.write("little", "")
        self.assertEqual([first_progress(script), first_progress(script)], [(4, True), (4, True)])
        self.assertEqual(first_progress("cc -c a.c"), (0, False))
