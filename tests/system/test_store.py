"""What one work directory has built, the next need not; and nothing is taken that a build would not give."""

import shutil
import subprocess
import zipfile

from servers import tarball
from support import wait_until
from test_units import TREE, Units

WHEEL = """format: 5
description: d
product: wheel
package: [[sh, $recipe/pack.sh, NAME, $build, $package]]
variables: {CMAKE_INSTALL_PREFIX: $build/installed}
"""
PACK = """set -e
cd "$2" && cmake --install . && mkdir -p "installed/$1-1.dist-info" && cd installed
printf 'Metadata-Version: 2.1\\nName: %s\\nVersion: 1\\n' "$1" >"$1-1.dist-info/METADATA"
printf 'Wheel-Version: 1.0\\nRoot-Is-Purelib: false\\nTag: py3-none-any\\n' >"$1-1.dist-info/WHEEL"
: >"$1-1.dist-info/RECORD"
cmake -E tar cf "$3/$1-1-py3-none-any.whl" --format=zip -- *
"""


class Store(Units):
    """`top` is a wheel with the program of Units in it. Its source is an archive."""

    def setUp(self):
        super().setUp()
        self.need("dpkg-query")
        # By a bare name, since a build whose settings name a file of the user's is not stored.
        self.write("tools/bin/note", f'#!/bin/sh\nexec {self.home}/wrapper "$@"\n').chmod(0o755)
        self.environment.update(PATH=f"{self.home}/tools/bin:/usr/bin:/bin", CMAKE_C_COMPILER_LAUNCHER="note")
        del self.environment["CMAKE_CXX_COMPILER_LAUNCHER"]
        self.store = self.home / ".cache/armbuild/store"

    def wheel_recipe(self, name, files, more):
        self.server.files[f"/{name}.tar.gz"] = tarball(files)
        self.write(f".config/armbuild/recipes/{name}/pack.sh", PACK)
        self.write(f".config/armbuild/recipes/{name}/recipe.yaml", WHEEL.replace("NAME", name) + more +
                   f"upstream: {{archive: '{self.server.url}/{name}.tar.gz', versions: [1.0.0]}}\n")

    def start_wheel(self, work, *options):
        return self.start([self.command()[0], "build", "top", "--workdir", work, "--out", f"{work}-out", "--swap",
                           "off", "--jobs", "2", *options])

    def keys(self):
        return {entry["name"]: entry["key"] for entry in self.json("cache")["results"]}


class Wheels(Store):
    def setUp(self):
        super().setUp()
        self.need_modules("ensurepip")
        self.wheel_recipe("top", {path.name: path.read_text() for path in (self.home / "project").iterdir()},
                          "needs: [one, two]\n")

    def wheel(self, work, *options):
        return self.finish(self.start_wheel(work, *options))

    def answer(self, work):
        with zipfile.ZipFile(self.home / f"{work}-out/top-1-py3-none-any.whl") as wheel:
            program = self.home / wheel.extract("bin/demo", self.home / "unpacked")
        program.chmod(0o755)
        return int(subprocess.check_output(program))

    def test_further_work_directories_build_only_what_is_new(self):
        self.wheel("first")
        self.assertEqual(self.compiled(), ["main.c", "one.c", "part1.c", "two.c"])
        shutil.rmtree(self.home / "first")

        self.environment.update(SSH_CONNECTION="another login", XDG_CACHE_HOME=str(self.home / "moved"))
        shutil.copytree(self.store, self.home / "moved/armbuild/store")
        said = self.wheel("second", "--checkpoint", "saved").stderr
        self.assertEqual(self.compiled(), [])
        self.assertRegex(said, r"(?s)top was built and checked before.*pip install \S+/second-out/top-1")
        self.assertEqual(*((self.home / f"{work}-out/SHA256SUMS").read_text() for work in ("first", "second")))

        self.wheel("third", "--set", "CMAKE_C_FLAGS=-DBONUS=5")
        self.assertEqual((self.compiled(), self.answer("third")), (["main.c", "part1.c"], 35))
        self.wheel("third")
        self.assertEqual((self.compiled(), self.answer("third")), ([], 30))

        self.wheel_recipe("extra", {"CMakeLists.txt": "project(e C)\nadd_executable(e e.c)\ninstall(TARGETS e)\n",
                                    "e.c": "int main(void) { return 0; }\n"}, "builds-on: {recipe: top, module: bin}\n")
        self.wheel("fourth", "--with", "extra")
        self.assertEqual(self.compiled(), ["e.c"])

        # As on a fresh runner.
        for folder in ("second", "second-out", "moved"):
            shutil.rmtree(self.home / folder)
        self.wheel("second", "--checkpoint", "saved")
        self.assertEqual((self.compiled(), self.answer("second")), ([], 30))

    def test_a_goal_is_built_though_another_fails_first(self):
        self.wheel_recipe("broken", {"CMakeLists.txt": "message(FATAL_ERROR no-good)\n"}, "")
        self.hook("part1.c", "until grep -q 'armbuild: .*failed' $here/work/with/broken/build.log; do sleep 0.05; done")
        said = self.finish(self.start_wheel("work", "--with", "broken"), 1).stderr
        self.assertRegex(said, r"(?s)warning: broken: .*passed its checks.*armbuild: broken: .*no-good")
        self.assertEqual(self.answer("work"), 30)

    def test_what_was_helped_by_hand_is_not_handed_to_others(self):
        self.wheel("first", "--until", "compile")
        self.write("first/source/part1.c", "int part1(void) { return 7; }\n")
        self.assertIn("part1.c has been changed in the work directory", self.wheel("first").stderr)
        self.wheel("second")
        self.wheel("first")
        self.assertEqual((self.answer("first"), self.answer("second")), (7, 30))


class Libraries(Store):
    """The project is a directory, so only its libraries are stored."""

    def afresh(self, *options):
        shutil.rmtree(self.home / "work", ignore_errors=True)
        said = self.top(*options).stderr
        return [name for name in self.compiled() if name in ("one.c", "two.c")], said

    def test_a_damaged_entry_is_built_again(self):
        self.afresh()
        (self.store / self.keys()["one"] / "files/include/one.h").write_text("#error torn\n")
        (self.store / self.keys()["two"] / "entry.json").write_text("{")
        compiled, said = self.afresh()
        self.assertEqual(compiled, ["one.c", "two.c"])
        self.assertIn("the store's copy of one is damaged", said)
        self.assertEqual(self.afresh()[0], [])
        self.assert_prints(30)

    def test_whatever_the_build_could_see_is_in_the_key(self):
        self.afresh()
        self.write(".config/armbuild/recipes/one/read-by-a-step", "")
        self.assertEqual(self.afresh()[0], ["one.c"])
        self.write("tools/include/stdio.h", "#include_next <stdio.h>\n")
        self.assertEqual(self.afresh()[0], ["one.c", "two.c"])
        # The objects of this work directory are from before, so they are not stored as being from after.
        self.environment["CPATH"] = str(self.write("headers/a.h", "").parent)
        self.top()
        self.assertEqual(self.afresh()[0], ["one.c", "two.c"])

    def test_nothing_is_stored_whose_settings_name_a_file_or_when_the_store_is_off(self):
        self.environment["CFLAGS"] = f"-include {self.write('mine.h', '')}"
        self.afresh()
        del self.environment["CFLAGS"]
        self.environment["ARMBUILD_STORE_SIZE"] = "0"
        self.afresh()
        self.assertFalse(self.store.exists())

    def test_two_runs_at_once_both_end_with_one_entry_each(self):
        self.hook("one.c", 'touch $here/in-$$; until [ "$(ls $here/in-* | wc -l)" = 2 ]; do sleep 0.05; done')
        runs = [self.start(self.command("--workdir", f"work{n}", "--out", f"out{n}", recipe="top")) for n in (1, 2)]
        for number, run in enumerate(runs, 1):
            self.finish(run)
            self.assert_prints(30, f"out{number}")
        self.assertEqual(sorted(path.name for path in self.store.iterdir()), sorted(self.keys().values()))
        self.compiled()
        self.assertEqual(self.afresh()[0], [])

    def test_the_least_recently_used_goes_first(self):
        padding = "prepare: [[sh, -c, 'yes \"// padding\" | head -n 40000 >>{}.h']]\n"
        self.environment["ARMBUILD_STORE_SIZE"] = "1M"
        self.library("one", 10, padding.format("one"))
        self.library("two", 20, padding.format("two") + "needs: [one]\n")
        self.afresh()
        first = self.keys()
        self.library("two", 25, padding.format("two") + "needs: [one]\n")
        self.afresh()
        self.assertEqual([path.exists() for path in (self.store / first["one"], self.store / first["two"])],
                         [True, False])
        self.assertRegex(self.armbuild("cache").stdout, r"(?s)up to 1(\.0)? MiB.*two +1\.0\.0.*one +1\.0\.0.*store")
        self.assertEqual([entry["name"] for entry in self.json("cache", "prune", "600K")["results"]], ["two"])

    def test_the_cache_is_not_emptied_under_a_build(self):
        self.hook("one.c", "touch $here/in; until [ -e $here/go ]; do sleep 0.05; done")
        run = self.start(self.command(recipe="top"))
        wait_until((self.home / "in").exists, "it compiles")
        self.assertIn("a build is using", self.armbuild("cache", "prune", "all", status=2).stderr)
        self.write("go", "")
        self.finish(run)
        self.armbuild("cache", "prune", "all")
        self.assertEqual((self.armbuild("cache", "dir").stdout, list(self.store.parent.iterdir())),
                         (f"{self.store.parent}\n", []))
        self.assertIn("did you mean 'prune'", self.armbuild("cache", "prun", status=2).stderr)
        self.environment["ARMBUILD_STORE_SIZE"] = "lots"
        self.assertIn("ARMBUILD_STORE_SIZE", self.armbuild("cache", status=2).stderr)

    def test_paths_follow_a_library_and_a_program_that_holds_one_stays_where_it_is(self):
        self.library("one", 10, "prepare: [[sh, -c, 'echo \"#define PLACE $0\" >>one.h', $libraries/lib]]\n")
        self.write("two/holder.c", "int main(void) { return *(volatile char *)PLACE; }\n")
        self.library("two", 20, "prepare: [[sh, -c, 'cat $0 >>CMakeLists.txt', $recipe/more]]\n")
        self.write(".config/armbuild/recipes/two/more", "add_executable(holder holder.c)\ninstall(TARGETS holder)\n"
                   'target_compile_definitions(holder PRIVATE PLACE="${CMAKE_INSTALL_PREFIX}/share")\n')
        self.afresh()
        self.assertEqual(list(self.keys()), ["one"])
        self.top("--workdir", "other")
        self.assertIn(f"PLACE {self.home}/other/libraries/lib\n",
                      (self.home / "other/libraries/include/one.h").read_text())


class WhatAUnitSees(Units):
    def test_only_the_libraries_that_it_names(self):
        self.library("two", 20, "needs: [one]\n")
        self.library("three", 30, "needs: [one]\nprepare: [[test, -e, $libraries/include/one.h],\n"
                                  "          [test, '!', -e, $libraries/include/two.h]]\n")
        self.recipe("top", "needs: [two, three]\nvariables: {CMAKE_INSTALL_PREFIX: $out}\n")
        self.top("--jobs", "1")
        self.assert_prints(30)

    def test_a_library_that_is_dropped_is_no_longer_found(self):
        self.top()
        for needs in ("[one]", "[]"):
            self.recipe("top", f"needs: {needs}\nvariables: {{CMAKE_INSTALL_PREFIX: $out}}\n")
            self.top(status=1)
            self.assertEqual(sorted(path.name for path in (self.home / "work/libraries").glob("*/*")),
                             ["libone.a", "one.h"] if needs == "[one]" else [])

    def test_a_new_librarys_header_hides_the_systems(self):
        self.project(1, extra="include_directories(${CMAKE_PREFIX_PATH}/include)")
        self.write("project/part1.c", "#include <sysexits.h>\nint part1(void) { return EX_USAGE; }\n")
        self.top()
        self.assert_prints(64)
        self.library("three", 30, "prepare: [[sh, -c, \"echo '#define EX_USAGE 3' >sysexits.h; echo "
                                  "'install(FILES sysexits.h DESTINATION include)' >>CMakeLists.txt\"]]\n")
        self.recipe("top", "needs: [one, two, three]\nvariables: {CMAKE_INSTALL_PREFIX: $out}\n")
        self.top()
        self.assert_prints(3)

    def test_a_file_of_the_recipe_counts_though_no_step_names_it(self):
        self.recipe("top", "needs: [one, two]\nvariables: {CMAKE_INSTALL_PREFIX: $out}\n"
                           "prepare: [[sh, -c, 'cat $0/bonus main.c >new; mv new main.c', $recipe]]\n")
        for bonus in (1, 2):
            self.write(".config/armbuild/recipes/top/bonus", f"#define BONUS {bonus}\n")
            self.top()
            self.assert_prints(30 + bonus)

    def test_a_recipes_folder_may_hold_the_work_directory(self):
        self.project(1)
        self.write("mine/recipe.yaml", TREE + "variables: {CMAKE_INSTALL_PREFIX: $out}\n")
        options = ("--workdir", "mine/work", "--out", "mine/out")
        self.build(*options, recipe="./mine")
        self.assertNotIn("starting", self.build(*options, recipe="./mine").stderr)
