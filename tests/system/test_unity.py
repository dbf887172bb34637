"""Files that are compiled in groups: how PyTorch's are chosen, and what happens when a group does not compile."""

import subprocess
import sys
from pathlib import Path

from support import ArmbuildTest, ProjectTest

RECIPE = Path(__file__).resolve().parents[2] / "recipes/pytorch"
UNITY = ("--set", "CMAKE_UNITY_BUILD=ON")
KILLED = "kill -9 $$"


class Apart(ProjectTest):
    def test_files_that_clash_are_compiled_one_at_a_time_and_follow_their_headers(self):
        self.project(3, preamble="static int same_name;")
        self.write("project/with space.h", "#define VALUE 2\n")
        self.write("project/part2.c", '#include "with space.h"\nstatic int same_name = VALUE;\n'
                                      "int part2(void) { return same_name; }\n")
        self.write("project/part3.c", "static int same_name = 3;\nint part3(void) { return same_name; }\n")
        self.assertRegex(self.build(*UNITY).stderr, r"unity_0_c.c failed at .*; trying again one file at a time")
        self.assert_prints(6)
        self.assertEqual(list(self.home.glob("work/build/**/*.o.?.o*")), [])
        self.compiled()
        self.build(*UNITY)
        self.assertEqual(self.compiled(), [])
        self.write("project/with space.h", "#define VALUE 20\n")
        self.build(*UNITY)
        self.assert_prints(24)

    def test_an_error_in_one_file_is_still_an_error(self):
        self.project(2)
        self.write("project/part2.c", "int part2(void) { return missing; }\n")
        self.assertRegex(self.build(*UNITY, status=1).stderr, r"part2.c:1:.*missing")

    def test_a_group_that_does_not_fit_keeps_its_optimisation(self):
        self.project(2)
        self.hook("unity_0_c.c", f'case "$*" in *parts.dir*) {KILLED} ;; esac')
        self.assertIn("one file at a time", self.build(*UNITY).stderr)
        self.assertNotIn("-O1", "".join(self.compile_lines()))
        self.assert_prints(3)

    def test_files_that_need_each_other_go_on_to_the_next_rescue(self):
        self.project(2)
        self.write("project/part1.c", "enum { TWO = 2 };\nint part1(void) { return 1; }\n")
        self.write("project/part2.c", "int part2(void) { return TWO; }\n")
        self.hook("unity_0_c.c", f'case "$*" in *-O1) ;; *parts.dir*) {KILLED} ;; esac')
        self.assertIn("trying again alone, with a tighter garbage collector", self.build(*UNITY).stderr)
        self.assert_prints(3)


class Groups(ArmbuildTest):
    def groups(self, files):
        self.need_modules("yaml")
        for name, text in files.items():
            self.write(name, text)
        self.write("sources", "".join(f"torch_cpu {self.home / name}\n" for name in files))
        command = [sys.executable, RECIPE / "unity_groups.py", RECIPE / "headers.yaml", "sources"]
        return subprocess.check_output(command, cwd=self.home, text=True).splitlines()

    def are_joined(self, first, second):
        return bool(self.groups({"torch/csrc/jit/a.cpp": first, "torch/csrc/jit/b.cpp": second}))

    def test_a_group_has_one_directory_and_one_header(self):
        names = ["torch/csrc/jit/passes/a.cpp", "torch/csrc/jit/passes/b.cpp", "torch/csrc/jit/frontend/a.cpp",
                 "torch/csrc/jit/frontend/lexer.cpp", "aten/src/ATen/core/a.cpp", "aten/src/ATen/core/b.cpp"]
        self.assertEqual(self.groups(dict.fromkeys(names, "")),
                         ["core_1 aten/src/ATen/core/a.cpp aten/src/ATen/core/b.cpp",
                          "jit_1 torch/csrc/jit/passes/a.cpp torch/csrc/jit/passes/b.cpp"])

    def test_no_file_sees_a_name_that_an_earlier_one_keeps_to_itself(self):
        user = "namespace at { int b() { return scale(2); } }"
        for private in ("static int scale(int x) { return x; }", "#define scale(x) x", "using other::scale;",
                        "namespace at { namespace { int scale(int x) { return x; } } }", "struct C10_API scale {};",
                        "template <bool B = false> int scale(int) { return 1; }", "enum Kind { one, scale };",
                        "constexpr auto scale = [](int x) { return x; };", "using scale = long;"):
            with self.subTest(private):
                self.assertFalse(self.are_joined(private, user))
        for harmless in ("int scale(int x) { return x; }", "static int a() { int scale = 1; return scale; }",
                         "// static int scale;", "static const char *a = \"{ scale(\";", "static char a = '{';",
                         "struct A { static int scale(int); };"):
            with self.subTest(harmless):
                self.assertTrue(self.are_joined(harmless, user))

    def test_files_do_not_share_a_header_that_has_no_guard(self):
        for guard, is_joined in (("", False), ("#pragma once", True), ("#ifndef A_H\n#define A_H", True)):
            self.write("aten/src/ATen/helper.h", f"{guard}\nstruct Helper {{}};\n")
            self.assertEqual(self.are_joined(*["#include <ATen/helper.h>"] * 2), is_joined)

    def test_what_cannot_be_judged_stays_alone(self):
        for text in ("#define SWITCH\n#include <a.h>", "TORCH_LIBRARY(aten, m) {}",
                     "int a() { b; " + "c; " * 8000 + "}",
                     "static bool operator<(A, A) { return 0; }", "#if A\nint f() {\n#else\nint g() {\n#endif\n}"):
            with self.subTest(text[:30]):
                self.assertFalse(self.are_joined(text, ""))
