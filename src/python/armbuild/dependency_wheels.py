"""Gathers the wheels that some wheels depend on, and pip, for a board without a network.

usage: dependency_wheels [--earlier=DIR] [--python=PROGRAM] DIRECTORY REPORT MACHINE ROOT PACKAGES WHEEL...

ROOT is the system in which they were checked, or empty for this Python's. What is pure Python is packed again from
there. pip resolves the rest, and all that is compiled, since that system's copy would need its libraries, and perhaps
a newer CPU. REPORT gets the names of what was not found. DIR has what an earlier run got, in case the index is down,
and the folder above it has other builds' wheels. PROGRAM is the board's Python, where that is another than this one.
"""

import argparse
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Dict, List, Set

from .board_pip import BoardPip, Requirement
from .repack import pure_files, repack, requirements
from .wheels import plain, requirements_of, system_wheels, write_wheel

# No wheel asks for it, and anyone who has the wheel expects it.
EXPECTED = {"python3-numpy": "numpy"}
PIPS_AT_ONCE = 4


def versions_of(wheels: List[Path]) -> Dict[str, str]:
    return {plain(wheel.name.split("-")[0]): wheel.name.split("-")[1] for wheel in wheels}


class Gatherer:
    def __init__(self, directory: Path, root: str, pip: BoardPip, wheels: List[Path]) -> None:
        self.directory, self.pip, self.ready = directory, pip, system_wheels(root)
        newer = filter(None, os.environ.get("PYTHONPATH", "").split(":"))
        self.installed = list(metadata.distributions(
            path=[*newer, f"{root}/usr/lib/python3/dist-packages"] if root else sys.path))
        self.names = [plain(each.metadata["Name"] or "") for each in self.installed]
        self.settled = versions_of(wheels)  # what pip may not choose; with no version if it is missing altogether
        self.needs: Dict[str, List[str]] = {}  # of what has been taken, in case an extra of it is asked for later
        self.followed: Set[str] = set()
        self.compiled: Dict[str, str] = {}
        self.missing: List[str] = []

    def keep(self, wheels: List[Path]) -> None:
        for wheel in wheels:
            ((name, version),) = versions_of([wheel]).items()
            if name not in self.settled:
                self.settled[name], self.needs[name] = version, requirements_of(wheel)
                shutil.copy(wheel, self.directory)

    def take_installed(self, name: str, requirement: Requirement) -> None:
        found = next((each for each, its_name in zip(self.installed, self.names) if its_name == name
                      and requirement.specifier.contains(each.version, prereleases=True)), None)
        if name in self.ready:
            self.keep([self.ready[name]])
        elif found:
            files = pure_files(found)
            if files:
                self.keep([repack(found, files, self.pip.scratch)])
            else:
                self.compiled[name], self.needs[name] = found.version, requirements(found)

    def take_from_system(self, wanted: List[Requirement]) -> Dict[str, Requirement]:
        """There is nothing to choose here: these are the versions that were checked. Returns what is left for pip."""
        left: Dict[str, Requirement] = {}
        for requirement in wanted:
            name = plain(requirement.name)
            if name not in self.settled and name not in left:
                self.take_installed(name, requirement)
            if name not in self.settled:
                left.setdefault(name, requirement).specifier &= requirement.specifier
                left[name].extras |= requirement.extras
            if name in self.needs and str(requirement) not in self.followed:
                self.followed.add(str(requirement))
                wanted += self.pip.applicable(self.needs[name], requirement.extras)
        return left

    def near_to_checked(self, requirement: Requirement) -> str:
        """Another major version of NumPy would not load."""
        version = self.compiled.get(plain(requirement.name))
        if not version or requirement.url:
            return str(requirement)
        return f"{requirement}{',' if requirement.specifier else ''}=={version.split('.')[0]}.*"

    def take_from_index(self, left: Dict[str, Requirement]) -> List[Requirement]:
        """Each alone at first, since pip gives nothing if one is missing. Returns what pip could not resolve."""
        with ThreadPoolExecutor(PIPS_AT_ONCE) as pool:
            tries = pool.map(lambda each: self.pip.download([self.near_to_checked(each)], "--no-deps"), left.values())
            found = {name: wheels[0] for name, wheels in zip(left, tries) if wheels}
        for name in sorted(left.keys() - found.keys()):
            self.missing.append(str(left[name]))
            self.settled[name] = self.compiled.get(name, "")
        more = [each for name, wheel in found.items()
                for each in self.pip.applicable(requirements_of(wheel), left[name].extras)]
        # An empty wheel holds pip to a version, even to one that only the board's apt has.
        held = [write_wheel(self.pip.scratch, *each, {}, {}) for each in self.settled.items() if more and each[1]]
        resolved = self.pip.download([*held, *(self.near_to_checked(left[name]) for name in found)]) if more else []
        self.keep(resolved or list(found.values()))
        return [] if resolved else more


def main(*words: str) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", type=Path)
    parser.add_argument("--python", default=sys.executable)
    for name, kind in (("directory", Path), ("report", Path), ("machine", str), ("root", str), ("packages", str)):
        parser.add_argument(name, type=kind)
    parser.add_argument("wheels", type=Path, nargs="+")
    given = parser.parse_args(words)
    pips_wheel = system_wheels(given.root).get("pip")
    if not pips_wheel:
        sys.exit("error: this system has no wheel of pip to send along; install python3-venv")
    links = [folder for folder in (given.earlier, given.earlier.parent) if folder.is_dir()] if given.earlier else []
    expected = ["pip", *(name for package, name in EXPECTED.items() if package in given.packages.split(","))]
    with tempfile.TemporaryDirectory() as scratch:
        pip = BoardPip(pips_wheel, given.machine, given.python, links, Path(scratch))
        gatherer = Gatherer(given.directory, given.root, pip, given.wheels)
        wanted = pip.applicable([line for wheel in given.wheels for line in requirements_of(wheel)] + expected)
        while wanted:
            wanted = gatherer.take_from_index(gatherer.take_from_system(wanted))
    given.report.write_text("".join(f"{line}\n" for line in gatherer.missing))
