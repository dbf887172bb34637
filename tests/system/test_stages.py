"""What is built again, and what is not."""

import json
import os
import re
import shutil
import subprocess

from support import ARMBUILD, ProjectTest, events, is_alive

RECIPE = """
description: test
product: tree
variables: {CMAKE_INSTALL_PREFIX: $out}
features:
  bonus: {description: adds 100, default: no, switches: [WITH_BONUS]}
  pch: {description: headers, default: yes}
headers:
  - {name: parts, objects: ["*/parts.dir/*"], include: [HEADER]}
package: [[cmake, --install, $build]]
"""


class Rebuilding(ProjectTest):
    def test_a_finished_build_compiles_nothing_whatever_the_budget(self):
        self.project(3)
        self.build()
        self.assertEqual(self.compiled(), ["main.c", *self.parts])
        self.assert_prints(6)
        (self.home / "project/part1.c").touch()
        for options in ((), ("--jobs", "7"), ("--memory", "300M")):
            self.assertEqual(events(self.build("--json", *options).stdout, "stage-started"), [])
        # Naming a target makes Ninja itself look, here under another budget.
        self.build("--target", "demo", "--jobs", "1", "--memory", "400M")
        self.assertEqual(self.compiled(), [])

    def test_a_changed_header_rebuilds_its_users_and_says_why(self):
        self.project(2)
        self.write("project/part1.c", '#include "one.h"\nint part1(void) { return ONE; }')
        self.write("project/one.h", "#define ONE 1")
        self.build()
        self.compiled()
        header = self.write("project/one.h", "#define ONE 7")
        os.utime(header, (1, 1))
        self.assertIn("fetch: starting (changed: the source)", self.build().stderr)
        self.assertEqual(self.compiled(), ["part1.c"])
        self.assert_prints(9)
        header.unlink()
        self.assertIn("one.h", self.build(status=1).stderr)

    def test_an_odd_name_in_the_source_deletes_nothing_outside_it(self):
        self.project(1)
        precious = self.write("precious", "")
        odd = self.write(f"project/line\n{precious}", "")
        self.build("--until", "prepare")
        odd.unlink()
        self.build("--until", "prepare")
        self.assertTrue(precious.exists())
        self.assertFalse(os.path.exists(f"{self.home}/work/source/line\n{precious}"))

    def test_a_feature_takes_effect_in_both_directions(self):
        self.project(1, extra="if(WITH_BONUS)\ntarget_compile_definitions(demo PRIVATE BONUS=100)\nendif()")
        self.write(".config/armbuild/recipes/mine/recipe.yaml", RECIPE)
        self.build(recipe="mine")
        self.compiled()
        self.build("--enable", "bonus", recipe="mine")
        self.assertEqual(self.compiled(), ["main.c"])
        self.assert_prints(101)
        self.build(recipe="mine")
        self.assert_prints(1)

    def test_a_feature_that_cmake_turns_off_is_reported_before_any_compile(self):
        self.project(1, extra='set(WITH_BONUS OFF CACHE BOOL "" FORCE)')
        self.write("recipe.yaml", RECIPE)
        for _ in range(2):
            refusal = self.build("--enable", "bonus", recipe="./recipe.yaml", status=3).stderr
            self.assertIn("give --disable bonus", refusal)
        self.assertNotIn("main.c", self.compiled())
        self.assertNotIn("WITH_BONUS off", self.build(recipe="./recipe.yaml").stderr)
        self.write("recipe.yaml", RECIPE.replace("default: no", "default: yes"))
        self.assertIn("warning: CMake turned WITH_BONUS off", self.build(recipe="./recipe.yaml").stderr)

    def test_an_installed_file_is_replaced_although_its_time_is_right(self):
        self.project(1)
        self.write("recipe.yaml", RECIPE)
        self.build(recipe="./recipe.yaml")
        installed = self.home / "out/bin/demo"
        time_ns = installed.stat().st_mtime_ns
        installed.write_text("torn")
        os.utime(installed, ns=(time_ns, time_ns))
        self.build("--set", "UNRELATED=1", recipe="./recipe.yaml")
        self.assert_prints(1)

    def test_a_deleted_result_comes_back_and_clean_removes_only_its_own(self):
        self.project(1)
        self.build()
        self.compiled()
        (self.home / "out/bin/demo").unlink()
        self.build()
        self.assertEqual(self.compiled(), [])
        self.write("work/notes.txt", "mine")
        self.armbuild("clean", "--workdir", "work")
        self.assertEqual(os.listdir(self.home / "work"), ["notes.txt"])
        self.assert_prints(1)

    def test_a_target_is_compiled_alone(self):
        self.project(2)
        self.build("--target", "parts")
        self.assertEqual(self.compiled(), self.parts)
        self.build("--target", "parts,CMakeFiles/demo.dir/main.c.o")
        self.assertEqual(self.compiled(), ["main.c"])
        self.assertFalse((self.home / "work/build/demo").exists())
        self.assertIn("unknown target 'prats'", self.build("--target", "prats", status=2).stderr)


class Headers(ProjectTest):
    def check_headers(self, sign):
        self.project(4, ending="cpp", extra="include_directories(.)")
        self.write("project/common.h", "#pragma once\nstruct clash {};")
        self.write("project/part2.cpp", "struct clash { int two = 2; };\nint part2() { return clash().two; }")
        self.write("recipe.yaml", RECIPE.replace("HEADER", "common.h"))
        self.assertIn("part2.cpp failed at", self.build(recipe="./recipe.yaml").stderr)
        with_header = sorted((line.split()[0], sign in line) for line in self.compile_lines())
        self.assertEqual(with_header, [("main.cpp", False), ("part1.cpp", True), ("part2.cpp", False),
                                       ("part2.cpp", True), ("part3.cpp", True), ("part4.cpp", True)])
        self.assert_prints(10)

    def test_a_file_that_fails_with_gccs_header_is_compiled_without(self):
        self.environment["CXXFLAGS"] = "-Werror=invalid-pch"
        self.check_headers("-include armbuild-headers")

    def test_a_file_that_fails_with_clangs_header_is_compiled_without(self):
        self.need("clang++")
        self.environment["CXX"] = "clang++"
        self.check_headers("-include-pch")

    def test_a_file_that_fits_only_with_its_header_gets_it_again_once_it_is_mended(self):
        self.project(4, ending="cpp", extra="include_directories(.)")
        self.write("project/common.h", "#pragma once\nstruct clash {};")
        self.write("project/part2.cpp", "struct clash {};\nint part2() { return 2; }")
        self.write("recipe.yaml", RECIPE.replace("HEADER", "common.h"))
        self.hook("part2.cpp", 'case "$*" in *armbuild-headers*) ;; *) kill -9 $$ ;; esac')
        self.assertIn("does not fit in memory", self.build(recipe="./recipe.yaml", status=3).stderr)
        self.write("project/part2.cpp", "int part2() { return 2; }")
        self.build(recipe="./recipe.yaml")
        self.assert_prints(10)

    def build_chain(self, compiler, depth):
        """Returns the header that each file or header is compiled with. Each level adds to one namespace."""
        self.need(compiler)
        self.environment.update(CXX=compiler, CXXFLAGS="-Werror=invalid-pch")
        self.project(4, ending="cpp", extra="include_directories(.)")
        groups = []
        for level in range(depth, 0, -1):
            self.write(f"project/{level}.h", f"#pragma once\n#include <map>\nnamespace n {{ struct s{level}; }}\n"
                                             f"namespace n {{ inline s1 *f{level}(); }}")
            groups.append({"name": f"l{level}", "include": [f"{level}.h"], "extends": f"l{level - 1}"})
        del groups[-1]["extends"]
        groups[0]["objects"] = ["*/parts.dir/*"]
        groups.insert(0, {"name": "few", "objects": ["*/main.cpp.o"], "include": ["absent.h"], "extends": "l1"})
        self.write("recipe.yaml", re.sub(r"\n  - \{name: parts.*", " " + json.dumps(groups), RECIPE))
        self.assertNotIn("trying again", self.build(recipe="./recipe.yaml").stderr)
        self.assert_prints(10)
        manifest = (self.home / "work/build/armbuild.ninja").read_text()
        made = re.findall(r"^build \S*/(\w+)\S*: job \S+\.[hc]pp(?: \| \S*/(\w+))?", manifest, re.M)
        return dict(made)

    def test_clang_makes_a_header_from_the_one_that_it_extends_and_no_deeper_than_it_can(self):
        self.assertEqual(self.build_chain("clang++", 7),
                         {"l1": "", "l2": "l1", "l3": "l2", "l4": "l3", "l5": "l4", "l6": "l4", "l7": "l4",
                          "main": "l1", **{f"part{number}": "l7" for number in range(1, 5)}})

    def test_gcc_makes_only_the_header_that_is_used_with_all_that_it_extends(self):
        self.assertEqual(self.build_chain("g++", 3),
                         {"l3": "", "main": "", **{f"part{number}": "l3" for number in range(1, 5)}})
        self.assertEqual((self.home / "work/build/armbuild-headers/l3-1.hpp").read_text(),
                         "#include <1.h>\n#include <2.h>\n#include <3.h>\n")

    def test_a_change_at_the_start_of_a_chain_reaches_its_files(self):
        self.build_chain("clang++", 3)
        self.write("project/1.h", "#pragma once\nnamespace n { struct s1; }\n"
                                  "#define part2 part2() { return 9; } int old")
        self.write("project/main.cpp", "#undef part2\n" + (self.home / "project/main.cpp").read_text())
        self.build(recipe="./recipe.yaml")
        self.assert_prints(17)

    def test_a_header_extends_only_a_later_one(self):
        self.project(1)
        self.write("recipe.yaml", RECIPE.replace("include: [HEADER]", "extends: parts"))
        self.assertIn("parts extends parts, so a group of that name has to come later",
                      self.build(recipe="./recipe.yaml", status=2).stderr)

    def last_compile_at_low_optimisation(self, compiler, flags):
        self.need(compiler)
        self.environment.update(CXX=compiler, CXXFLAGS="-Werror=invalid-pch")
        self.project(4, ending="cpp")
        self.write("recipe.yaml", RECIPE.replace("HEADER", "vector"))
        self.hook("part2.cpp", 'case "$*" in *-O1) ;; *) kill -9 $$ ;; esac')
        self.build("--set", "CMAKE_BUILD_TYPE=Release", "--set", f"CMAKE_CXX_FLAGS_RELEASE={flags}",
                   recipe="./recipe.yaml")
        self.assert_prints(10)
        return [line for line in self.compile_lines() if line.startswith("part2.cpp")][-1]

    def test_a_file_keeps_gccs_header_at_low_optimisation(self):
        self.assertRegex(self.last_compile_at_low_optimisation("g++", "-O3"), "-include armbuild-headers.* -O1")

    def test_a_file_keeps_clangs_header_at_low_optimisation(self):
        self.assertRegex(self.last_compile_at_low_optimisation("clang++", "-O3"), "-include-pch .* -O1")

    def test_a_header_that_does_not_suit_low_optimisation_is_left_out(self):
        self.assertNotIn("-include", self.last_compile_at_low_optimisation("clang++", "-Os"))

    def test_a_header_that_does_not_compile_is_done_without(self):
        self.project(4, ending="cpp")
        self.write("recipe.yaml", RECIPE.replace("HEADER", "absent.h"))
        self.assertIn("could not be precompiled", self.build(recipe="./recipe.yaml").stderr)
        self.assert_prints(10)


class Failing(ProjectTest):
    def test_a_compile_error_stops_the_build_at_once(self):
        self.project(12)
        held = self.hold("part1.c")
        self.hook("part2.c", 'until [ -e "$here/part1.c.pid" ]; do sleep 0.05; done')
        self.write("project/part2.c", "int part2(void) { return first_mistake; }")
        result = self.build("--target", "parts", status=1)
        self.assertRegex(result.stderr, r"armbuild: part2.c failed.*\n.*part2.c:1:\d+: error: .*first_mistake")
        self.assertNotIn("FAILED", result.stderr)
        self.assertFalse(is_alive(held()))
        self.assertEqual(self.compiled().count("part2.c"), 1)
        self.assertIn("first_mistake", (self.home / "work/build.log").read_text())

    def test_a_failed_generator_shows_no_traceback(self):
        self.project(1, extra='add_custom_target(generate ALL python3 -c "import no_such_module" VERBATIM)')
        result = self.build("--json", status=1)
        self.assertNotIn("Traceback", result.stderr)
        self.assertIn("No module named 'no_such_module'", events(result.stdout, "error")[0]["message"])

    def test_a_configure_error_is_shown(self):
        self.project(1, extra='message(FATAL_ERROR "needs libfoo")')
        self.assertIn("needs libfoo", self.build(status=1).stderr)


class Commands(ProjectTest):
    def test_custom_commands_pipes_response_files_and_nested_builds_work(self):
        self.project(1, extra="""
            add_custom_command(OUTPUT "with space.h" VERBATIM
              COMMAND sh -c "cd / && echo '#define BONUS 4$0' | tr -d '$' >'${CMAKE_BINARY_DIR}/with space.h'")
            target_sources(demo PRIVATE "with space.h")
            target_compile_options(demo PRIVATE -include "with space.h")
            include(ExternalProject)
            ExternalProject_Add(inner SOURCE_DIR ${CMAKE_SOURCE_DIR}/inner INSTALL_COMMAND "")
            set_property(GLOBAL PROPERTY JOB_POOLS links=1)
            set_target_properties(demo PROPERTIES JOB_POOL_LINK links)""")
        self.write("project/inner/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(inner NONE)\n"
                                                   f"add_custom_target(mark ALL touch {self.home}/nested)")
        self.build("--jobs", "1", "--set", "CMAKE_NINJA_FORCE_RESPONSE_FILE=ON")
        self.assert_prints(41)
        self.assertTrue((self.home / "nested").exists())

    def test_text_stays_text_and_the_source_is_left_alone(self):
        value = "a b'c\"$(touch pwned)`touch pwned`&"
        self.project(1, extra=f'file(WRITE {self.home}/seen "${{NOTE}}")\nfile(TOUCH ${{CMAKE_SOURCE_DIR}}/litter)')
        source = shutil.copytree(self.home / "project", self.home / "my 'project' $HOME")
        before = sorted(os.listdir(source))
        deep = self.home / ("long" * 40)
        self.build("--source", str(source), "--out", "my out's", "--workdir", str(deep), "--set", f"NOTE={value}")
        self.assert_prints(1, out="my out's")
        self.assertEqual((self.home / "seen").read_text(), value)
        self.assertEqual(list(self.home.rglob("pwned")), [])
        self.assertEqual(sorted(os.listdir(source)), before)

    def test_the_defaults_work_from_inside_the_project(self):
        self.project(1)
        for _ in range(2):
            result = subprocess.run([ARMBUILD, "cmake", "--source", ".", "--swap", "off"], cwd=self.home / "project",
                                    env=self.environment, capture_output=True, text=True, check=True)
        self.assertNotIn("starting", result.stderr)
        self.assert_prints(1, out="project/armbuild-out")
