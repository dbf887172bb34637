"""Archives, libraries, companions and `verify`, on wheels that take a second to build."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

from boards import LoopbackBoard
from servers import Server
from support import CHECKOUT, ProjectTest, save_wheel, slow, wait_until

PACK = "[$python, $shared/pack_wheel.py, {0}, '1.2', CMakeLists.txt, $package, $build/installed, --package, {0}]"
TINY = f"""
description: a tiny wheel
product: wheel
variables: {{CMAKE_INSTALL_PREFIX: $build/installed}}
rules: [{{when: {{wheel: no}}, reason: to tell, variables: {{WITHOUT_PYTHON: "ON"}}}}]
package: [[cmake, --install, $build], {PACK.format("tiny")}]
verify: [[python, -c, "import tiny; print('the answer is', tiny.answer); assert tiny.answer == 42"]]
archives:
  libtiny:
    package: [[tar, -C, $build, -czf, $package/libtiny-$isa.tar.gz, libtiny.so]]
    verify: [[sh, -c, 'tar -tf $0/libtiny-*.tar.gz | grep -q libtiny.so && [ ! -e $0/../../refuse ]', $package]]
"""
EXTRA = f"""
description: a wheel that is linked against tiny's
product: wheel
builds-on: {{recipe: tiny, module: tiny}}
variables: {{CMAKE_INSTALL_PREFIX: $build/installed, TINY: $base}}
upstream: {{archive: "URL", versions: [1.0.0]}}
package: [[cmake, --install, $build], {PACK.format("extra")}]
verify: [[python, -c, "import extra; assert extra.twice == 84"]]
"""
LATE = """
format: 4
description: a wheel whose setup.py imports tiny
product: wheel
driver: pep517
builds-on: {recipe: tiny, module: tiny}
upstream: {archive: "URL", versions: [1.0.0]}
package: [[cp, -R, $build/dist/., $package]]
verify: [[python, -c, "import late; assert late.seen == 42"]]
"""


class Products(ProjectTest):
    def setUp(self):
        super().setUp()
        self.need("dpkg-query")
        self.need_modules("ensurepip", "wheel")
        self.project(1, extra="add_library(tiny SHARED lib.c)\ninstall(TARGETS tiny DESTINATION tiny/lib)")
        self.write("project/lib.c", "#include <stdlib.h>\nint answer = 42;\nvoid end(void) { abort(); }\n")
        self.write("project/tiny/__init__.py",
                   "import ctypes\nlibrary = ctypes.CDLL(__path__[0] + '/lib/libtiny.so')\n"
                   "answer = ctypes.c_int.in_dll(library, 'answer').value\n")
        self.write(".config/armbuild/recipes/tiny/recipe.yaml", TINY)
        self.python = ("--python", sys.executable)

    def tiny(self, *options, status=0):
        return self.build(*self.python, *options, recipe="tiny", status=status)

    def results(self):
        return sorted(path.name.split("-")[0] + path.suffix for path in (self.home / "out").iterdir())


class Archives(Products):
    def test_an_archive_alone_is_published_only_once_it_has_passed(self):
        refusal = self.write("refuse", "")
        self.tiny("--product", "libtiny", status=1)
        self.assertEqual(self.results(), [])
        refusal.unlink()
        self.tiny("--product", "libtiny")
        self.assertEqual(self.results(), ["SHA256SUMS", "libtiny.gz", "libtiny.json"])
        manifest = json.loads(next(self.home.glob("out/*.json")).read_text())
        self.assertEqual(manifest["variables"]["WITHOUT_PYTHON"], "ON")
        self.assertNotIn("python3-venv", manifest["run_packages"])
        subprocess.check_call(["sha256sum", "--quiet", "--check", "SHA256SUMS"], cwd=self.home / "out")
        self.assertIn("did you mean 'libtiny'", self.tiny("--product", "wheel,libtinny", status=2).stderr)


class Companions(Products):
    def setUp(self):
        super().setUp()
        self.write("extra/CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.18)\nproject(extra C)\nadd_library(extra SHARED a.c b.c)\n"
                   "target_link_libraries(extra ${TINY}/lib/libtiny.so)\ninstall(TARGETS extra DESTINATION extra)\n")
        self.write("extra/a.c", "extern int answer;\nint once(void) { return answer; }\n")
        self.write("extra/b.c", "int once(void);\nint twice(void) { return 2 * once(); }\n")
        self.write("extra/extra/__init__.py",
                   "import ctypes, tiny\ntwice = ctypes.CDLL(__path__[0] + '/libextra.so').twice()\n")
        server = self.server = Server(self)
        archive = shutil.make_archive(self.home / "extra-1.0.0", "gztar", self.home, "extra")
        server.files["/extra.tar.gz"] = (self.home / archive).read_bytes()
        self.write(".config/armbuild/recipes/extra/recipe.yaml", EXTRA.replace("URL", f"{server.url}/extra.tar.gz"))

    @slow
    def test_a_companion_is_relayed_in_the_main_checkpoint_and_can_then_be_built_alone(self):
        options = (*self.python, "--with", "extra", "--checkpoint", "saved", "--jobs", "1")
        self.write("hooks/b.c", f"echo $$ >{self.home}/held; rm $here/hooks/b.c; exec sleep 9999")
        driver = self.start(self.command(*options, recipe="tiny"))
        wait_until((self.home / "held").exists, "the companion is being compiled")
        self.assertEqual(self.json("status")["stage"], "extra compile")
        self.armbuild("stop")
        self.finish(driver, 75)
        done = self.compiled()
        shutil.rmtree(self.home / "work")
        self.tiny(*options)
        self.assertEqual(self.compiled(), ["b.c"] if "a.c" in done else ["a.c", "b.c"])
        self.assertEqual(self.results(), ["SHA256SUMS", "extra.json", "extra.whl", "tiny.json", "tiny.whl"])
        self.assertNotIn("starting", self.tiny(*options).stderr)

        alone = ("build", "extra", "--source", "extra", "--swap", "off", "--python", "venv/bin/python")
        subprocess.check_call([sys.executable, "-m", "venv", "--system-site-packages", "--without-pip",
                               self.home / "venv"])
        self.assertIn("has no tiny; give a --python that has", self.armbuild(*alone, status=3).stderr)
        zipfile.ZipFile(next(self.home.glob("out/tiny*.whl"))).extractall(next(self.home.glob("venv/lib/*/site*")))
        self.assertIn("the wheel passed", self.armbuild(*alone).stderr)
        self.assertIn("does not build on tiny", self.tiny("--with", "torchvision", status=2).stderr)

    def add_recipe_alone(self):
        self.write("alone/setup.py", "import setuptools\nsetuptools.setup(name='alone', py_modules=['alone'])\n")
        self.write("alone/alone.py", "")
        archive = shutil.make_archive(self.home / "alone-1.0.0", "gztar", self.home, "alone")
        self.server.files["/alone.tar.gz"] = (self.home / archive).read_bytes()
        recipe = re.sub("(builds-on|verify):.*", "", LATE).replace("URL", f"{self.server.url}/alone.tar.gz")
        self.write(".config/armbuild/recipes/alone/recipe.yaml", recipe)

    @slow
    def test_what_a_recipe_sends_along_is_built_only_for_a_board_and_is_not_among_the_results(self):
        self.need_modules("elftools", "packaging")
        self.add_recipe_alone()
        self.write(".config/armbuild/recipes/tiny/recipe.yaml", f"format: 4{TINY}sends-along: [alone]\n")
        self.assertNotIn("alone", self.tiny().stderr)
        board = LoopbackBoard(self)
        self.tiny("--board", "board")
        self.assertEqual(self.results(), ["SHA256SUMS", "dependencies", "tiny.json", "tiny.whl"])
        self.assertEqual(len(list(self.home.glob("out/dependencies/alone-*.whl"))), 1)
        board.run("~/armbuild-installed/tiny/bin/python -c 'import alone'")
        self.assertNotIn("starting (not", self.tiny("--board", "board").stderr)
        self.armbuild("clean", "--workdir", "work")
        self.assertFalse((self.home / "work").exists())

    def test_a_wheel_that_builds_on_nothing_is_built_beside_it(self):
        self.add_recipe_alone()
        self.tiny(*self.python, "--with", "alone")
        self.assertEqual(self.results(), ["SHA256SUMS", "alone.json", "alone.whl", "tiny.json", "tiny.whl"])
        for name, said in (("tiny", "does not build on tiny"), ("fmt", "fmt makes no wheel")):
            self.assertIn(said, self.tiny("--with", name, status=2).stderr)

    @slow
    def test_a_setup_py_imports_the_new_wheel_also_where_cmake_built_the_companion_before(self):
        self.tiny(*self.python, "--with", "extra")
        self.write("late/setup.py", "import setuptools, tiny\nprint('seen =', tiny.answer, file=open('late.py', 'w'))\n"
                                    "setuptools.setup(name='late', py_modules=['late'], install_requires=['tiny'])\n")
        self.write("late/pyproject.toml", '[build-system]\nrequires = ["setuptools", "tiny"]\n')
        archive = shutil.make_archive(self.home / "late-1.0.0", "gztar", self.home, "late")
        self.server.files["/late.tar.gz"] = (self.home / archive).read_bytes()
        self.write(".config/armbuild/recipes/extra/recipe.yaml", LATE.replace("URL", f"{self.server.url}/late.tar.gz"))
        self.tiny(*self.python, "--with", "extra")
        self.assertIn("late.whl", self.results())


class Libraries(ProjectTest):
    def test_a_library_that_is_too_old_here_is_built_first_and_linked_statically(self):
        self.need("dpkg-query")
        self.project(1, extra="find_library(FORTY forty REQUIRED)\ntarget_link_libraries(parts ${FORTY})")
        self.write("project/part1.c", "int forty(void);\nint part1(void) { return forty(); }\n")
        self.write("forty/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(forty C)\n"
                                           "add_library(forty forty.c)\ninstall(TARGETS forty)\n")
        self.write("mine/libraries/forty/forty.c", "int forty(void) { return 40; }\n")
        server = Server(self)
        archive = shutil.make_archive(self.home / "forty-1.0.0", "gztar", self.home, "forty")
        server.files["/forty.tar.gz"] = (self.home / archive).read_bytes()
        common = "description: d\nproduct: tree\npackage: [[cmake, --install, $build]]\n"
        self.write("mine/libraries/forty/recipe.yaml",
                   f"{common}upstream: {{archive: '{server.url}/forty.tar.gz', versions: [1.0.0]}}\n"
                   "prepare: [[cp, $recipe/forty.c, .]]\n")
        self.write("mine/libraries/needless.yaml", common)
        self.write("mine/recipe.yaml",
                   f"{common}variables: {{CMAKE_INSTALL_PREFIX: $out, CMAKE_PREFIX_PATH: $libraries}}\n"
                   "libraries: {forty: {when: {}, instead-of: {dpkg: '99'}},\n"
                   "            needless: {when: {}, instead-of: {dpkg: '1.0~rc1'}}}\n")
        self.build("--checkpoint", "saved", recipe="./mine")
        self.assert_prints(40)
        self.assertEqual(self.compiled()[0], "forty.c")
        self.assertEqual(self.json("status")["workdir"], str(self.home / "work"))

        shutil.rmtree(self.home / "work")
        self.assertNotIn("starting", self.build("--checkpoint", "saved", recipe="./mine").stderr)
        self.armbuild("clean", "--workdir", "work")
        self.assertFalse((self.home / "work").exists())
        self.assert_prints(40)


class Verify(Products):
    def test_a_good_wheel_passes_and_each_kind_of_bad_one_is_named(self):
        self.need_modules("elftools")
        self.tiny("--until", "package")
        (wheel,) = self.home.glob("work/package/*.whl")
        self.assertIn("the answer is 42", self.armbuild("verify", wheel, *self.python).stderr)
        self.assertEqual(list(self.home.glob(".local/state/armbuild/verify*")), [])

        def refused(change=lambda name, content: content, name=wheel.name, recorded=False):
            with zipfile.ZipFile(wheel) as good, zipfile.ZipFile(self.home / name, "w") as bad:
                for member in good.namelist():
                    is_unrecorded = recorded and member.endswith("RECORD")
                    bad.writestr(member, "" if is_unrecorded else change(member, good.read(member)))
            return self.armbuild("verify", name, *self.python, status=1).stderr

        self.assertIn(f"{wheel.name} is damaged: tiny/__init__.py is not what its RECORD says",
                      refused(lambda name, content: content.replace(b"ctypes", b"ctypez")))
        self.assertIn("libtiny.so is for MIPS", refused(
            lambda name, content: content[:18] + b"\x08\0" + content[20:] if name.endswith(".so") else content,
            recorded=True))
        self.assertIn("needs libq.so.6, which the loader cannot find",
                      refused(lambda name, content: content.replace(b"libc.so.6", b"libq.so.6"), recorded=True))
        self.assertIn("not a supported wheel", refused(name="tiny-1.2-cp27-cp27m-linux_mips.whl"))
        (self.home / wheel.name).write_bytes(wheel.read_bytes()[:-40])
        self.assertIn(f"{wheel.name} is damaged", self.armbuild("verify", wheel.name, *self.python, status=1).stderr)
        shutil.copy(wheel, self.home / "tiny (1).whl")
        self.assertIn("rename it", self.armbuild("verify", "tiny (1).whl", status=2).stderr)

    def test_it_works_under_the_workdir_and_leaves_what_is_there(self):
        self.need_modules("elftools")
        own = self.write("disk/notes", "mine")
        wheel = save_wheel(self.home / "given-1-py3-none-any.whl", {"given.py": "print('in', __file__)"})
        self.assertIn(f"in {own.parent}/", self.armbuild("verify", wheel, "--workdir", "disk", *self.python).stderr)
        self.assertEqual(list(own.parent.iterdir()), [own])

    def test_a_library_may_need_a_gpus_driver_that_this_machine_lacks(self):
        self.need_modules("elftools")
        self.tiny("--until", "package")
        (wheel,) = self.home.glob("work/package/*.whl")
        driver, user = self.home / "libcuda.so.1", self.home / "libgpu.so"
        for library, rest in ((driver, ["-Wl,-soname,libcuda.so.1"]), (user, ["-Wl,--no-as-needed", driver])):
            subprocess.check_call(["cc", "-shared", "-o", library, self.write("empty.c", "int empty;"), *rest])
        driver.unlink()
        with zipfile.ZipFile(wheel, "a") as archive:
            archive.write(user, "tiny/libgpu.so")
        self.assertIn("the answer is 42", self.armbuild("verify", wheel, *self.python).stderr)

    def test_a_library_that_the_base_loads_need_not_be_on_the_loaders_path(self):
        self.need_checkout()
        runtime, ours, theirs = (self.write(name, "") for name in ("kit/libcudart.so.12", "_C.so", "base/lib/a.so"))
        compile_to = ["cc", "-shared", self.write("empty.c", "int empty;"), "-o"]
        subprocess.check_call([*compile_to, runtime, "-Wl,-soname,libcudart.so.12"])
        subprocess.check_call([*compile_to, ours, "-Wl,--no-as-needed", runtime])
        with zipfile.ZipFile(self.home / "vision.whl", "w") as archive:
            archive.write(ours, "vision/_C.so")
        command = [sys.executable, CHECKOUT / "src/python/run.py", "wheel_needs", "vision.whl", "packages", "base"]
        self.assertIn("needs libcudart.so.12", self.finish(self.start(command), 1).stderr)
        shutil.copy(ours, theirs)
        self.finish(self.start(command))

    @slow
    def test_the_manifest_beside_a_wheel_says_which_features_to_check(self):
        self.need_modules("elftools")
        self.write(".config/armbuild/recipes/tiny/recipe.yaml", TINY.replace(
            "verify: [[python,", "features: {more: {description: d, default: no}}\n"
            "verify: [[echo, 'checking:', $features], [python,"))
        self.tiny("--enable", "more")
        (wheel,), (manifest,) = self.home.glob("out/*.whl"), self.home.glob("out/*.json")
        said = self.armbuild("verify", wheel, *self.python).stderr
        self.assertIn("checking: more\n", said)
        self.assertNotIn("ignored", said)

        good = json.loads(manifest.read_text())
        for text, cause in (("{", "no manifest of armbuild's"),
                            (json.dumps({**good, "run_packages": ["./a.deb"]}), "no manifest of armbuild's"),
                            (json.dumps({**good, "sha256": "0" * 64}), "not this wheel's")):
            with self.subTest(cause):
                manifest.write_text(text)
                said = self.armbuild("verify", wheel, *self.python).stderr
                self.assertRegex(said, f"{manifest.name} is ignored: .*{cause}")
                self.assertIn("checking: unknown\n", said)
