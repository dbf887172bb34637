"""What the unit tests of src/python share."""

import os
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "src/python"
sys.path.insert(0, str(PACKAGE))


class ScratchTest(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.home = Path(directory.name)

    def write(self, name, text=""):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def wheel(self, name, version, *requires, folder=".", files=None):
        path = self.home / folder / f"{name}-{version}-py3-none-any.whl"
        path.parent.mkdir(exist_ok=True)
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}",
                 *(f"Requires-Dist: {line}" for line in requires)]
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(lines) + "\n")
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
            for file, content in (files or {}).items():
                wheel.writestr(file, content)
        return path

    def command(self, *words, package=PACKAGE, status=0, **variables):
        environment = {"PATH": os.defpath, "HOME": str(self.home), "PIP_CONFIG_FILE": os.devnull, **variables}
        ended = subprocess.run([sys.executable, package / "run.py", *words], cwd=self.home, env=environment,
                               capture_output=True, text=True, timeout=120)
        self.assertEqual(ended.returncode, status, ended.stdout + ended.stderr)
        return ended
