"""Packages from an index for a Pi Zero, with the real setuptools. Needs a Debian mirror."""

import glob
import os
import shutil
import tarfile

from applications import ApplicationTest
from support import events

# Each answer is compiled in, and must be the board's.
SETUP = '''import os, platform, struct, subprocess, sys, sysconfig
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
{first}

class Probing(build_ext):
    def build_extensions(self):
        open("probe.c", "w").write('#include <stdio.h>\\nint main(void) {{ printf("%zu", sizeof(long)); }}')
        self.compiler.link_executable(self.compiler.compile(["probe.c"]), "probe")
        said = [platform.machine(), struct.calcsize("P"), sys.maxsize, sysconfig.get_config_var("SIZEOF_LONG"),
                os.path.exists("/usr/include/arm-linux-gnueabihf"), subprocess.check_output(["./probe"]).decode(),
                os.popen("./probe").read()]
        self.compiler.define_macro("SAID", '"%s"' % " ".join(map(str, said)))
        super().build_extensions()

postgres = subprocess.check_output(["pg_config", "--includedir"]).decode().strip()
setup(name="{name}", version="1", cmdclass={{"build_ext": Probing}},
      ext_modules=[Extension("{name}", ["module.c"], include_dirs=[postgres, "/usr/include/postgresql/libpq"])])
'''
MODULE = '''#include <Python.h>
#include <libpq-fe.h>
#include <libpq-fs.h>
static struct PyModuleDef definition = {{PyModuleDef_HEAD_INIT, "{name}", SAID}};
PyMODINIT_FUNC PyInit_{name}(void) {{ return PyModule_Create(&definition); }}
'''


class ForAPiZero(ApplicationTest):
    def test_a_setup_py_gets_the_boards_answers_with_and_without_the_emulator(self):
        self.share_cache()
        self.need("mmdebstrap")
        # This machine's own may be too old for the board's Python.
        self.outcomes("wheel", "tiny-end", "--profile", "rpi-zero")
        packages = f"{self.environment['XDG_CACHE_HOME']}/armbuild/packages/*"
        found = glob.glob(f"{packages}/python3-setuptools-whl_*/files/usr/share/python-wheels/setuptools-*.whl")
        shutil.copy(max(found, key=os.path.basename), self.files)
        for name, first in (("plain", ""), ("deep", "import ctypes; assert ctypes.sizeof(ctypes.c_long) == 4")):
            self.write(f"{name}-1/setup.py", SETUP.format(name=name, first=first))
            self.write(f"{name}-1/module.c", MODULE.format(name=name))
            with tarfile.open(self.files / f"{name}-1.tar.gz", "w:gz") as archive:
                archive.add(self.home / f"{name}-1", f"{name}-1")
        script = self.write("app.py", "import deep, plain\nprint(plain.__doc__)\nprint(deep.__doc__)")
        self.assertEqual(self.outcomes("wheel", "plain", "deep", "--profile", "rpi-zero", "--check", script),
                         {"plain": "built", "deep": "built"})
        self.assertEqual(events(self.result.stdout, "checked")[0]["output"].splitlines(),
                         ["armv6l 4 2147483647 4 True 4 4"] * 2)
        self.assertEqual([note["stage"].split("-")[0] for note in events(self.result.stdout, "note")
                          if "the board's own Python" in note["message"]], ["deep"])
