"""A real ccache, with precompiled headers and sources that cannot change."""

import shutil

from support import ProjectTest

RECIPE = """description: d
product: tree
variables: {CMAKE_INSTALL_PREFIX: $out}
features: {pch: {description: d, default: yes}}
headers: [{name: all, objects: ["*/part*"], include: [common.h]}]
package: [[cmake, --install, $build]]
"""


class Ccache(ProjectTest):
    compiler = "g++"

    def setUp(self):
        super().setUp()
        self.need("ccache", self.compiler)
        self.project(4, extra="target_include_directories(parts PRIVATE .)", ending="cpp")
        for number in range(1, 5):
            self.write(f"project/part{number}.cpp", f'#include "common.h"\nint part{number}() {{ return unit(); }}\n')
        self.set_unit(1)
        self.write("mine/recipe.yaml", RECIPE)
        del self.environment["CMAKE_CXX_COMPILER_LAUNCHER"], self.environment["CCACHE_DISABLE"]
        self.environment["CXX"] = self.compiler

    def set_unit(self, value):
        self.write("project/common.h", "#ifndef COMMON_H\n#define COMMON_H\n"
                                       f"inline int unit() {{ return {value}; }}\n#endif\n")

    def build_archive(self, *options):
        if not (self.home / "project.tar").exists():
            shutil.make_archive(self.home / "project", "tar", self.home, "project")
        return self.build("--source", "project.tar", *options, recipe="./mine")

    def write(self, name, text):
        (self.home / "project.tar").unlink(missing_ok=True)
        return super().write(name, text)

    def compiled_afresh(self, *options):
        """How many files were really compiled in a new work directory: a hit is left out of the cost table."""
        shutil.rmtree(self.home / "work", ignore_errors=True)
        self.assertNotIn("trying again", self.build_archive(*options).stderr)
        return self.armbuild("costs", "--workdir", "work").stdout.count(".cpp.o")

    def test_there_are_only_hits_until_the_header_changes(self):
        self.assertEqual(self.compiled_afresh("--disable", "pch"), 5)
        shutil.rmtree(self.home / "work/build")
        self.build_archive("--disable", "pch")
        self.assertEqual(self.armbuild("costs", "--workdir", "work").stdout.count(".cpp.o"), 5, "a hit leaves those")
        self.assertEqual(self.compiled_afresh("--disable", "pch"), 0)
        self.assert_prints(4)
        self.set_unit(2)
        self.assertEqual(self.compiled_afresh("--disable", "pch"), 4, "only those that use it")
        self.assert_prints(8)

    def test_a_file_with_a_precompiled_header_is_not_cached(self):
        self.compiled_afresh()
        self.assertEqual(self.compiled_afresh(), 4)

    def test_an_archive_sees_a_new_header_that_hides_another(self):
        self.write("project/common.h", "#include <unit.h>\ninline int unit() { return UNIT; }\n")
        self.write("early/other.h", "")
        self.environment["CXXFLAGS"] = f"-I{self.home}/early -I{self.home}/late"
        for value, folder in enumerate(("late", "early"), 1):
            self.write(f"{folder}/unit.h", f"#define UNIT {value}\n")
            self.compiled_afresh("--disable", "pch")
            self.assert_prints(4 * value)

    def test_a_file_that_the_assembler_reads(self):
        self.write("project/part1.cpp", f'asm(".data; v: .include \\"{self.home}/v.inc\\"; .text");\n'
                                        'extern "C" char v;\nint part1() { return v; }\n')
        for value in (10, 20):
            self.write("v.inc", f".byte {value}\n")
            self.compiled_afresh("--disable", "pch")
            self.assert_prints(value + 3)

    def test_turning_it_off_compiles_nothing_again(self):
        self.compiled_afresh()
        self.environment["CCACHE_DISABLE"] = "1"
        self.assertNotIn("job-finished", self.build_archive("--json", "--target", "demo").stdout)

    def test_a_hit_in_the_users_own_launcher_teaches_no_peak(self):
        self.environment["CMAKE_CXX_COMPILER_LAUNCHER"] = "ccache"
        self.build("--disable", "pch", recipe="./mine")
        shutil.rmtree(self.home / "work")
        self.build("--disable", "pch", recipe="./mine")
        self.assertNotIn(".cpp.o", self.armbuild("costs", "--workdir", "work").stdout)


class CcacheWithClang(Ccache):
    compiler = "clang++"
