"""This machine's pip, choosing wheels for the board."""

import json
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any, Iterable, List

ASK_PYTHON = """import json, os, sys
try:
    glibc = os.confstr("CS_GNU_LIBC_VERSION") or ""
except (OSError, ValueError):
    glibc = ""
print(json.dumps(["%d.%d.%d" % sys.version_info[:3], glibc]))"""
# --platform and --python-version do not reach markers, which PEP 508 defines by these functions.
PIP_AS_ON_THE_BOARD = """import platform, runpy, sys
sys.path[0], machine, version = (sys.argv.pop(1) for _ in range(3))
platform.machine, platform.python_version = lambda: machine, lambda: version
platform.python_version_tuple = lambda: tuple(version.split("."))
runpy.run_module("pip", run_name="__main__", alter_sys=True)"""

Requirement = Any  # packaging's, as pip brings it along: the system may have no other


def platforms(machine: str, glibc: str) -> List[str]:
    """packaging.tags knows only those of the system that it runs on. `glibc` ends like "2.36", or is empty."""
    kinds = ["musllinux_1_1", "musllinux_1_2"]
    if glibc:
        kinds = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, int(glibc.split(".")[1]) + 1))]
    return [f"{kind}_{machine}" for kind in ("linux", *kinds)]


class BoardPip:
    def __init__(self, wheel: Path, machine: str, python: str, links: List[Path], scratch: Path) -> None:
        self.wheel, self.machine, self.links, self.scratch = wheel, machine, links, scratch
        self.version, self.glibc = json.loads(subprocess.check_output([python, "-c", ASK_PYTHON]))
        sys.path.append(str(wheel))
        self.parse = import_module("pip._vendor.packaging.requirements").Requirement

    def applicable(self, lines: Iterable[str], extras: Iterable[str] = ()) -> List[Requirement]:
        """Those that hold on the board, without their markers."""
        board = {"platform_machine": self.machine, "python_version": self.version.rpartition(".")[0],
                 "python_full_version": self.version, "implementation_version": self.version}
        found = [each for each in map(self.parse, lines)
                 if not each.marker or any(each.marker.evaluate({"extra": extra, **board}) for extra in ("", *extras))]
        for requirement in found:
            requirement.marker = None
        return found

    def download(self, wanted: Iterable[object], *options: str) -> List[Path]:
        """All of it or nothing. In a directory of its own, since a pip that fails may leave half a file."""
        directory = tempfile.mkdtemp(dir=self.scratch)
        status = subprocess.call([
            sys.executable, "-c", PIP_AS_ON_THE_BOARD, self.wheel, self.machine, self.version,
            "--disable-pip-version-check", "download", "--no-cache-dir", "--retries=0", "--only-binary=:all:",
            f"--dest={directory}", f"--python-version={self.version}", *(f"--find-links={each}" for each in self.links),
            *(f"--platform={each}" for each in platforms(self.machine, self.glibc)), *options, "--", *map(str, wanted),
        ])
        return [] if status else sorted(Path(directory).glob("*.whl"))
