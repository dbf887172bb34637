"""Several units in one run: what they share, and what needs root before any of them starts."""

import json
import shutil
from pathlib import Path

from servers import Server
from support import ARMBUILD, ProjectTest, events, is_alive, process_tree, wait_until

TREE = "format: 4\ndescription: d\nproduct: tree\npackage: [[cmake, --install, $build]]\n"


class Units(ProjectTest):
    """The project needs the libraries one and two, which do not need each other."""

    def setUp(self):
        super().setUp()
        self.server = Server(self)
        self.project(1, extra="find_library(ONE one REQUIRED)\nfind_library(TWO two REQUIRED)\n"
                              "find_path(HEADERS one.h REQUIRED)\ninclude_directories(${HEADERS})\n"
                              "target_link_libraries(parts ${ONE} ${TWO})")
        self.write("project/part1.c", "#include <one.h>\n#include <two.h>\nint part1(void) { return one() + two(); }\n")
        self.library("one", 10)
        self.library("two", 20)
        self.recipe("top", "needs: [one, two]\nvariables: {CMAKE_INSTALL_PREFIX: $out}\n")

    def recipe(self, name, text):
        self.write(f".config/armbuild/recipes/{name}/recipe.yaml", TREE + text)

    def library(self, name, value, more=""):
        self.write(f"{name}/CMakeLists.txt",
                   f"cmake_minimum_required(VERSION 3.18)\nproject({name} C)\nadd_library({name} {name}.c)\n"
                   f"install(TARGETS {name})\ninstall(FILES {name}.h DESTINATION include)\n")
        self.write(f"{name}/{name}.h", f"int {name}(void);\n")
        self.write(f"{name}/{name}.c", f"int {name}(void) {{ return {value}; }}\n")
        path = f"/{name}-{value}.tar.gz"
        self.server.files[path] = Path(shutil.make_archive(self.home / name, "gztar", self.home, name)).read_bytes()
        self.recipe(name, f"upstream: {{archive: '{self.server.url}{path}', versions: [1.0.0]}}\n{more}")

    def top(self, *options, status=0):
        return self.build(*options, recipe="top", status=status)


class Sharing(Units):
    def test_independent_libraries_are_compiled_at_once_and_reported_together(self):
        for own, other in (("one", "two"), ("two", "one")):
            self.hook(f"{own}.c", f"touch $here/in-{own}; until [ -e $here/in-{other} ]; do sleep 0.05; done")
        summary = self.home / "summary"
        self.environment.update(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(summary))
        run = self.top("--json")
        self.assert_prints(30)
        (plan,) = (event["plan"] for event in events(run.stdout, "plan"))
        self.assertEqual([(unit["name"], unit["role"], unit["needs"]) for unit in plan["units"]],
                         [("one", "library", []), ("two", "library", []), ("top", "project", ["one", "two"])])
        for row in ("| one fetch | done in", "| two compile | done in", "| compile | done in"):
            self.assertIn(row, summary.read_text())
        self.armbuild("report", "--trace", "trace.json")
        for job in ("one: CMakeFiles/one.dir/one.c.o", "two: CMakeFiles/two.dir/two.c.o", "part1.c.o"):
            self.assertIn(job, (self.home / "trace.json").read_text())

    def test_they_keep_to_one_limit_of_jobs(self):
        turnstile = self.turnstile()
        for name in ("one", "two"):
            sources = [f"{name}{number}.c" for number in range(3)]
            for source in sources:
                self.write(f"{name}/{source}", "")
                self.hook(source, turnstile)
            self.library(name, 1, f"prepare: [[sh, -c, \"echo 'add_library(more {' '.join(sources)})\n\n"
                                  "  install(TARGETS more DESTINATION " + name + ")' >>CMakeLists.txt\"]]\n")
        build = self.start(self.command(recipe="top"))
        self.assert_pass_turnstile(build, jobs=6, at_once=2)
        self.finish(build)

    def test_a_failure_in_one_ends_the_other_and_is_the_one_that_is_named(self):
        self.hook("one.c", "rm $here/hooks/one.c; echo $$ >$here/new; mv $here/new $here/held; exec sleep 9999")
        broken = self.hook("two.c", "until [ -e $here/held ]; do sleep 0.05; done; echo 'error: no good'; exit 1")
        self.assertRegex(self.top(status=1).stderr, r"armbuild: two: two\.c failed")
        self.assertFalse(is_alive(int((self.home / "held").read_text())))
        broken.unlink()
        self.top()
        self.assert_prints(30)

    def test_a_library_that_changes_has_only_what_it_touches_compiled_again(self):
        self.top()
        self.compiled()
        self.library("two", 25)
        self.top()
        self.assert_prints(35)
        self.assertEqual(self.compiled(), ["two.c"])

    def test_a_run_that_stops_before_they_are_needed_builds_none(self):
        for stage in ("system", "fetch"):
            self.top("--until", stage)
        self.assertEqual(self.compiled(), [])

    def test_a_generator_in_the_projects_own_source_is_built_for_this_machine_first(self):
        self.write("project/generator/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(g C)\n"
                                                       "add_executable(generate g.c)\ninstall(TARGETS generate)\n")
        self.write("project/generator/g.c", '#include <stdio.h>\nint main(void) { puts("#define ANSWER 42"); }\n')
        self.project(1, extra="execute_process(COMMAND ${GENERATE} OUTPUT_FILE ${CMAKE_BINARY_DIR}/answer.h)\n"
                              "include_directories(${CMAKE_BINARY_DIR})")
        self.write("project/part1.c", '#include "answer.h"\nint part1(void) { return ANSWER; }\n')
        self.recipe("generator", "shares-source: yes\ncmake-directory: generator\n")
        self.recipe("top", "needs: [generator]\n"
                           "variables: {CMAKE_INSTALL_PREFIX: $out, GENERATE: $libraries/bin/generate}\n")
        self.top()
        self.assert_prints(42)
        units = self.json("plan", "top", "--source", "project", "--profile", "rpi-4")["units"]
        self.assertEqual([(unit["role"], unit["isa"]) for unit in units],
                         [("tool", self.json("probe")["cpu"]["userland_isa"]), ("project", "aarch64")])


class Systems(ProjectTest):
    def test_a_profile_with_this_machines_processor_keeps_its_system(self):
        cpu = self.json("probe")["cpu"]
        self.write("board.yaml", f"isa: {cpu['userland_isa'] or cpu['isa']}\nsystem: debian:forky\n")
        plan = self.json("plan", "dlib", "--profile", "board.yaml")
        self.assertEqual((plan["system"], plan["cross"], plan["python"]), ("debian:forky", False, "/usr/bin/python3"))

    def test_a_suite_whose_tools_are_too_old_is_known_before_it_is_set_up(self):
        plan = self.json("plan", "--source", "upstream", "--version", "2.8.0", "--system", "debian:bookworm")
        self.assertIn("needs cmake 3.27 or newer, and this system has 3.25.1", plan["obstacles"][0])

    def test_systems_are_listed_and_shown(self):
        self.assertLessEqual({"debian", "raspios"}, {entry["name"] for entry in self.json("list")["systems"]})
        self.assertEqual(self.json("show", "system", "raspios")["ports"]["arm64"]["isa"], ["aarch64"])

    def test_the_disk_has_to_hold_the_roots_too(self):
        (self.home / "small").mkdir()
        self.environment["XDG_CACHE_HOME"] = str(self.home / "small/cache")

        def obstacles(size, workdir):
            script = f'mount -t tmpfs -o size={size} none small; exec "$@"'
            command = [ARMBUILD, "plan", "--profile", "rpi-zero", "--workdir", workdir, "--json"]
            plan = json.loads(self.finish(self.start(self.with_own_mounts(script, command))).stdout)
            return "\n".join(plan["obstacles"])

        self.assertRegex(obstacles("4G", "small/work"), r"needs 6\.4 GiB on \S+/small \(2\.4 GiB of it for copies of")
        self.assertRegex(obstacles("1G", "work"), r"needs 2\.4 GiB on \S+/small .*XDG_CACHE_HOME")
        self.assertNotIn("/small", obstacles("7G", "small/work"))


class AsAnOrdinaryUser(Units):
    """With stand-ins for sudo and mmdebstrap, which note that they were called and then wait to be told to fail."""

    def start_as_one(self, program, *options):
        for name in ("sudo", "mmdebstrap"):
            self.write(f"bin/{name}", f'#!/bin/sh\ncd {self.home}; echo "$*" >new; mv new in-{name}\n'
                                      "until [ -e fail ]; do sleep 0.05; done\nexit 1\n").chmod(0o755)
        self.environment["PATH"] = f"{self.home}/bin:{self.environment['PATH']}"
        driver = self.start(self.without_privileges(self.command(*options, recipe="top")))
        wait_until(lambda: (self.home / f"in-{program}").exists() or driver.poll() is not None, f"{program} is at work")
        return driver

    def test_detach_keeps_the_terminal_until_sudo_has_asked(self):
        self.environment["http_proxy"] = self.server.url
        self.hook("one.c", "exit 1")
        driver = self.start_as_one("sudo", "--detach", "--swap", "64M")
        self.assertIsNone(driver.poll())
        self.assertRegex((self.home / "in-sudo").read_text(), r"^--preserve-env=http_proxy -- \S+ swap-keeper")
        self.write("fail", "")
        self.assertRegex(self.finish(driver).stderr, r"(?s)swap.*in the background")

    def test_a_private_root_needs_no_sudo_and_stop_ends_its_making(self):
        driver = self.start_as_one("mmdebstrap", "--system", "debian:trixie")
        tree = process_tree(driver.pid)
        self.armbuild("stop", "--workdir", "work")
        self.finish(driver, 75)
        wait_until(lambda: not any(map(is_alive, tree)), "its processes have gone")
        self.assertFalse((self.home / "in-sudo").exists())

    def test_a_root_that_cannot_be_made_is_told_before_detach_lets_go(self):
        self.write("fail", "")
        said = self.finish(self.start_as_one("mmdebstrap", "--system", "debian:trixie", "--detach"), 3).stderr
        self.assertIn("Debian trixie could not be set up", said)
        self.assertNotIn("in the background", said)
