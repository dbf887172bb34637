"""A wheel is never stale and never partial, and says what it needs."""

import shutil
import subprocess
import sys
import zipfile

from boards import LoopbackBoard
from python_projects import PythonProjectTest
from support import save_wheel

# Quicker than setuptools. It runs build.py, and packs what that leaves in `made`.
BACK_END = """
import os, zipfile
def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    os.mkdir("made")
    exec(open("build.py").read(), {"os": os})
    with zipfile.ZipFile(os.path.join(wheel_directory, "own-1-py3-none-any.whl"), "w") as wheel:
        for name in os.listdir("made"):
            wheel.write("made/" + name, name)
        more = open("METADATA").read() if os.path.exists("METADATA") else ""
        wheel.writestr("own-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: own\\nVersion: 1\\n" + more)
        wheel.writestr("own-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: false\\nTag: py3-none-any\\n")
        wheel.writestr("own-1.dist-info/RECORD", "")
    return "own-1-py3-none-any.whl"
"""
SYSTEM = '[build-system]\nrequires = [{}]\nbuild-backend = "own"\nbackend-path = ["."]\n'
SETUP = """
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
class Own(build_ext):
    def build_extension(self, extension):
        try:
            {}
        except Exception:
            pass
setup(name="slow", version="1", cmdclass={{"build_ext": Own}},
      ext_modules=[Extension("_fast", ["fast.c"], libraries={}), Extension("_other", ["other.c"])])
"""
BUILD_IT = "super().build_extension(extension)"
MISSING = "#include <no_such_codec.h>\n"


class WholeWheelTest(PythonProjectTest):
    def setUp(self):
        super().setUp()
        self.need_modules("setuptools", "wheel", "packaging")

    def own(self, script, place="project", requires=""):
        for name, text in {"own.py": BACK_END, "pyproject.toml": SYSTEM.format(requires), "build.py": script}.items():
            self.write(f"{place}/{name}", text)

    def make(self, *options, until="package", **named):
        return self.build("--python", "/usr/bin/python3", "--until", until, *options, **named).stderr

    def packed(self, name):
        with zipfile.ZipFile(*self.home.glob("work/package/*.whl")) as wheel:
            return wheel.read(name)


class AsUnderPip(WholeWheelTest):
    def test_a_make_that_the_project_starts_is_serial_unless_the_user_asks(self):
        self.own("assert os.system('make') == 0")
        self.write("project/Makefile", "all:\n\techo $(filter -j%,$(MAKEFLAGS)) >made/flags\n")
        self.make()
        self.assertEqual(self.packed("flags"), b"\n")
        self.environment["MAKEFLAGS"] = "-j3"
        self.make()
        self.assertEqual(self.packed("flags"), b"-j3\n")


class NeverStale(WholeWheelTest):
    def test_a_variable_and_a_file_elsewhere_count_and_the_variable_is_not_kept(self):
        self.own(f"print(len(os.environ['TOKEN']), open('{self.home}/far').read(), file=open('made/seen', 'w'))")
        for token, far in ("secret-1", "a"), ("secret-22", "a"), ("secret-22", "b"):
            self.environment["TOKEN"] = token
            self.write("far", far)
            self.assertNotIn("secret", self.make())
            self.assertEqual(self.packed("seen").decode(), f"{len(token)} {far}\n")
        self.assertEqual(subprocess.run(["grep", "-rl", "secret-", "work"], cwd=self.home).returncode, 1)

    def test_a_requirement_that_has_gone_is_named(self):
        self.own("", requires='"demo-tool"')
        installed = self.write("site/demo_tool-1.egg-info", "Name: demo-tool\nVersion: 1\n")
        self.environment["PYTHONPATH"] = str(installed.parent)
        self.make()
        installed.unlink()
        self.assertIn("needs demo-tool", self.make(status=3))

    def test_a_checkpoint_carries_what_was_compiled_and_nothing_of_the_neighbours(self):
        self.need("ccache")
        del self.environment["CCACHE_DISABLE"]
        self.own("assert not os.system('cc -c a.c -o made/a.o')")
        self.project({"a.c": "int a;\n"})
        self.write("private-plans", "")
        self.make("--checkpoint", "saved")
        shutil.rmtree(self.home / "work")
        self.assertNotIn(b"private-plans", subprocess.check_output(["cmake", "-E", "tar", "tf", self.home / "saved"]))
        self.assertRegex(self.make("--checkpoint", "saved"), "(?s)compile: starting.*package: up to date")


class Surroundings(WholeWheelTest):
    def test_the_folders_above_are_there_and_stay_as_they_are(self):
        place = "top/my apps/project"
        self.own("import sys; sys.path.append('../common'); import shared\n"
                 "assert ' ' not in os.getcwd() and os.path.exists('../../my apps/project/made')\n"
                 "assert os.listdir('build') == ['kept']\n"
                 "print(shared.NAME, open(os.path.join('..', '..', 'NOTES')).read(), file=open('made/seen', 'w'))",
                 place)
        for name in "NOTES", "objects/lib/old.py", "objects/kept":
            self.write(f"top/{name}", "notes")
        self.write("top/my apps/common/shared.py", "NAME = 'shared'")
        (self.home / place / "build").symlink_to("../../objects")
        before = sorted((self.home / "top").rglob("*"))
        self.make(source=place)
        self.assertEqual(self.packed("seen"), b"shared notes\n")
        self.armbuild("clean", "--workdir", "work")
        self.assertEqual(sorted((self.home / "top").rglob("*")), before)


class NeverPartial(WholeWheelTest):
    def with_setuptools(self, action, fast="", libraries=()):
        self.project({"setup.py": SETUP.format(action, list(libraries)), "fast.c": fast, "other.c": ""})

    def test_an_error_that_build_ext_swallows_stops_the_build_unless_part_will_do(self):
        self.with_setuptools(BUILD_IT, MISSING)
        self.assertRegex(self.make(status=1), r"(?s)could not build _fast,.*no_such_codec\.h.*--enable partial")
        self.assertEqual(list(self.home.glob("work/package/*")), [])
        self.assertIn("the wheel lacks _fast", self.make("--enable", "partial"))

    def test_a_missing_library_is_named(self):
        self.with_setuptools(BUILD_IT, libraries=["no_such_codec"])
        self.assertRegex(self.make(status=1), "(?s)could not build _fast,.*-lno_such_codec")

    def test_a_part_that_never_reached_the_compiler_is_missed(self):
        self.with_setuptools("import no_such_generator")
        self.assertIn("could not build _fast, _other", self.make(status=1))

    def test_with_any_back_end_trials_may_fail_and_the_projects_own_file_may_not(self):
        trials = ("temporary.c", "test.c", "sse.c", "checks/neon.c")
        self.own("open('test.c', 'w').write('#include <trial.h>'); open('temporary.c', 'w').write('#error')\n"
                 f"for name in {trials}: assert os.system(f'cc -c {{name}} -o trial.o')\n"
                 "os.remove('temporary.c')\n"
                 "os.system('cc -c fast.c') and os.system('cc -DPLAIN -c fast.c')")
        self.project({"sse.c": "#include <trial.h>\nint main(void) {}\n", "checks/neon.c": "#include <trial.h>\n",
                      "fast.c": f"#ifndef PLAIN\n{MISSING}#endif\n"})
        self.make()
        self.project({"fast.c": MISSING})
        said = self.make(status=1)
        self.assertRegex(said, r"(?s)could not build fast\.c,.*no_such_codec\.h")
        self.assertNotIn("trial.h", said)


class Needs(WholeWheelTest):
    def test_libraries_of_no_package_are_named_whatever_is_bundled(self):
        self.need("dpkg-query", "patchelf")
        self.need_modules("ensurepip", "elftools")
        link = f"cc -shared -xc /dev/null -Wl,--no-as-needed,-rpath,{self.home} -L{self.home} -o"
        subprocess.check_call(f"{link} libinner.so && {link} libmine.so -linner", shell=True, cwd=self.home)
        self.own(f"assert not os.system('{link} made/core.so -lmine -lyaml')")
        for bundle in "on", "off":
            said = self.make("--bundle", bundle, until="verify")
            self.assertIn("needs libinner.so, libmine.so, which", said)
            self.assertEqual(self.manifest()["run_libraries"], ["libinner.so", "libmine.so"])
            self.assertEqual("libyaml-0-2" in self.manifest()["run_packages"], bundle == "off")
        # Nor is a wheel with the same content checked again.
        self.assertRegex(self.make(until="verify"), "(?s)compile: starting.*package: up to date.*verify: up to date")

    def test_a_dependency_that_could_not_be_downloaded_is_asked_for_again(self):
        self.need("patchelf")
        self.need_modules("ensurepip", "elftools")
        LoopbackBoard(self)
        self.own("")
        self.project({"METADATA": "Requires-Dist: fast\n"})
        # The checks take this copy. It is compiled, so the board's has to come from the index.
        site = ".local/lib/python{0.major}.{0.minor}/site-packages".format(sys.version_info)
        self.write(f"{site}/fast-3.egg-info/PKG-INFO", "Metadata-Version: 2.1\nName: fast\nVersion: 3\n")
        self.write(f"{site}/fast/core.so", "")
        index = self.write("index/fast/index.html", "")
        self.environment["PIP_INDEX_URL"] = (self.home / "index").as_uri()
        command = ("--python", "/usr/bin/python3", "--board", "board")
        self.assertIn("no wheel for this board was found of fast", self.build(*command, status=1).stderr)
        name = "fast-3-py3-none-any.whl"
        index.write_text(f'<a href="{name}">{name}</a>')
        save_wheel(index.with_name(name))
        self.build(*command)
        self.assertTrue((self.home / "out/dependencies" / name).exists())
