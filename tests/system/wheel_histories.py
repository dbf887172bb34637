"""Seeded histories of a Python project: edits in and around it, kills and changes of environment.

After each build, the wheel has to hold what the plain back end makes from a clean copy.
"""

import importlib.util
import os
import random
import re
import shutil
import subprocess
import time
import zipfile

from histories import stop
from support import ARMBUILD, ArmbuildTest

PYTHON = "/usr/bin/python3"
PROJECT = "top/apps/project"
# Each is a way for a number to reach the wheel: as lines of the C module, or of a script that the build runs.
IN_C = {
    "header": '#include "header.h"',
    "outside": "#include <outside.h>",
    "common": '#include "../common/common.h"',
    "link": '#include "link.h"',
    "library": "extern const char library[];\nconst char *from_library(void) { return library; }",
    "flag": '#ifdef FLAG\n#define TEXT(x) #x\n#define MARK(x) "mark:flag:" TEXT(x)\n'
            "const char flag[] = MARK(FLAG);\n#endif",
}
IN_PYTHON = {
    "variable": 'print(os.environ.get("DEMO_SWITCH"))',
    "read": 'print((Path(__file__).resolve().parents[2] / "NOTES").read_text())',
    "requirement": "import demo_tool\nprint(demo_tool.VERSION)",
}
PIECES = sorted({*IN_C, *IN_PYTHON, "module"})
SETUP = """
import subprocess, sys
from setuptools import Extension, setup
subprocess.check_call([sys.executable, "facts.py"], stdout=open("demo/facts.txt", "w"))
setup(name="demo", version="1", packages=["demo"], package_data={{"demo": ["*.txt"]}},
      ext_modules=[Extension("demo._core", ["core.c"], extra_objects=["{far}/libfar.a"]),
                   Extension("demo._fast", ["fast.c"], optional=True)])
"""
MESON = """
project('demo', 'c')
python = import('python').find_installation(pure: false)
python.extension_module('_core', 'core.c', link_args: '{far}/libfar.a', install: true, subdir: 'demo')
python.install_sources({modules}, subdir: 'demo')
custom_target('facts', output: 'facts.txt', command: [python, files('facts.py')], capture: true,
              install: true, install_dir: python.get_install_dir() / 'demo')
"""
PYPROJECT = '[build-system]\nrequires = ["meson-python"]\nbuild-backend = "mesonpy"\n' \
            '[project]\nname = "demo"\nversion = "1"\n'


def contents(wheel):
    """A compiled file also holds the paths of its build, so only its marks count."""
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/RECORD")}
    return {name: sorted(set(re.findall(rb"mark:\w+:\d+", data))) if name.endswith(".so") else data
            for name, data in files.items()}


class WheelHistory(ArmbuildTest):
    def make_project(self):
        self.pieces = self.random.sample(PIECES, self.random.randint(2, 5))
        self.write(f"{PROJECT}/demo/__init__.py", "")
        self.write(f"{PROJECT}/fast.c", "#include <codec.h>\n")
        self.codec = self.write("far/codec.h", "")
        (self.home / PROJECT / "link.h").symlink_to("../../linked.h")
        self.environment.update(PYTHONPATH=str(self.home / "far/site"), PYTHONDONTWRITEBYTECODE="1")
        for piece in PIECES:
            self.change(piece)

    def write_build_files(self):
        self.write(f"{PROJECT}/core.c", "".join(f"{IN_C.get(piece, '')}\n" for piece in self.pieces))
        self.write(f"{PROJECT}/facts.py", "import os\nfrom pathlib import Path\n"
                   + "".join(f"{IN_PYTHON.get(piece, '')}\n" for piece in self.pieces))
        if not self.uses_meson:
            self.write(f"{PROJECT}/setup.py", SETUP.format(far=self.home / "far"))
            return
        modules = ", ".join(f"'demo/{name}'" for name in sorted(os.listdir(self.home / PROJECT / "demo")))
        self.write(f"{PROJECT}/meson.build", MESON.format(far=self.home / "far", modules=modules))
        self.write(f"{PROJECT}/pyproject.toml", PYPROJECT)

    def put(self, name, text, value):
        path = self.write(name, text)
        if self.random.random() < 0.5:
            os.utime(path, (10**9 + value, 10**9 + value))  # as from an upgrade or a backup

    def change(self, piece):
        value = self.random.randrange(1, 10**6)
        code = f'const char {piece}[] = "mark:{piece}:{value}";\n'
        headers = {"header": f"{PROJECT}/header.h", "outside": "far/outside.h", "common": "top/apps/common/common.h",
                   "link": "top/linked.h"}
        if piece in headers:
            self.put(headers[piece], code.replace(f" {piece}[", f" of_{piece}["), value)
        elif piece == "library":
            self.write("far/far.c", code)
            subprocess.check_call("cc -fPIC -c far.c && ar rcs libfar.a far.o", shell=True, cwd=self.home / "far")
        elif piece == "flag":
            self.environment["CFLAGS"] = f"-I{self.home}/far" + (f" -DFLAG={value}" if value % 3 else "")
        elif piece == "variable":
            self.environment.pop("DEMO_SWITCH", None)
            self.environment.update({"DEMO_SWITCH": str(value)} if value % 3 else {})
        elif piece == "read":
            self.put("top/NOTES", str(value), value)
        elif piece == "requirement":
            self.put("far/site/demo_tool.py", f"VERSION = {value}\n", value)
        else:
            for path in (self.home / PROJECT).glob("demo/extra*.py"):
                path.unlink()
            self.put(f"{PROJECT}/demo/extra{value % 3}.py", f"VALUE = {value}\n", value)
        self.write_build_files()

    def edit(self):
        kind = self.random.choice(["piece"] * 9 + ["shape", "codec", "clean"])
        if kind == "piece":
            kind = self.random.choice(self.pieces)
            self.change(kind)
        elif kind == "shape":
            self.pieces = self.random.sample(PIECES, self.random.randint(2, 5))
            self.write_build_files()
        elif kind == "codec" and self.codec.exists():
            self.codec.unlink()
        elif kind == "codec":
            self.codec.touch()
        else:
            self.armbuild("clean", "--workdir", "work")
        self.told.append(kind)

    def command(self):
        return [ARMBUILD, "build", "wheel", "--source", PROJECT, "--workdir", "work", "--out", "out", "--swap", "off",
                "--jobs", "2", "--python", PYTHON, "--until", "package"]

    def interrupt(self):
        """At some moment of the build; if it is over by then, so much the better."""
        way = self.random.choice(["everything", "armbuild", "politely"])
        stage = self.random.choice(["prepare", "configure", "compile", "compile", "package"])
        pause = self.random.random() ** 2 * (1 if stage == "compile" else 0.1)
        driver = self.start(self.command())
        for line in driver.stderr:
            if line.startswith(stage):
                break
        time.sleep(pause)
        stop(driver, way)
        self.told.append(f"kill {way} in {stage}")

    def plain_result(self):
        """From a copy, since the back end writes into its source."""
        shutil.rmtree(self.home / "plain", ignore_errors=True)
        shutil.copytree(self.home / "top", self.home / "plain/top", symlinks=True)
        back_end = "mesonpy" if self.uses_meson else "setuptools.build_meta"
        call = f"import os, {back_end} as b; os.chdir('plain/{PROJECT}'); b.build_wheel('{self.home}/plain')"
        self.finish(self.start([PYTHON, "-c", call]))
        return contents(*self.home.glob("plain/*.whl"))

    def users_files(self):
        return {path: path.lstat().st_mtime_ns for top in ("top", "far") for path in (self.home / top).rglob("*")}

    def build(self):
        """Whether there is a wheel. The plain back end would make one without its optional module."""
        self.told.append("build")
        is_whole, before = self.uses_meson or self.codec.exists(), self.users_files()
        said = self.finish(self.start(self.command()), 0 if is_whole else 1).stderr
        self.assertEqual(self.users_files(), before)
        if not is_whole:
            self.assertIn("codec.h", said)
        return is_whole

    def live(self, seed):
        self.need_modules("setuptools", "wheel", "packaging")
        self.random, self.told = random.Random(seed), []
        self.uses_meson = seed % 5 == 4
        if self.uses_meson and not importlib.util.find_spec("mesonpy"):
            self.skipTest("needs the Python module mesonpy")
        if seed % 2 and shutil.which("ccache"):
            del self.environment["CCACHE_DISABLE"]
        self.make_project()
        self.build()
        for _ in range(self.random.choice([1, 1, 2])):
            for _ in range(self.random.randint(1, 2)):
                self.edit()
            if self.random.random() < 0.5:
                self.interrupt()
                if self.random.random() < 0.5:
                    self.edit()
            if self.build():
                self.assertEqual(contents(*self.home.glob("work/package/*.whl")), self.plain_result(),
                                 ", ".join(self.told))
