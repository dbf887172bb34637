"""Gathers the wheels that some wheels depend on, and pip, for a board without a network.

usage: dependency_wheels.py [--earlier=DIR] [--python=PROGRAM] DIRECTORY REPORT MACHINE ROOT PACKAGES WHEEL...

ROOT is the system in which they were checked, or empty for this Python's. What is pure Python is packed again from
there. What is compiled comes from the index, since that system's copy would need its libraries, and perhaps a newer
CPU. REPORT gets the names of what was not found. DIR has what an earlier run got, in case the index is down now.
PROGRAM is the board's Python, where that is another than this one.
"""

import argparse
import base64
import csv
import email
import hashlib
import importlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Set

# Its compiled part only makes it faster.
WHOLE_WITHOUT_C = {"markupsafe"}
# Debian 12 takes this out of their metadata.
UNSAID = {"jinja2": ["MarkupSafe"]}
# No wheel asks for it, and anyone who has the wheel expects it.
EXPECTED = {"python3-numpy": "numpy"}
ASK_PYTHON = """import json, os, sys
try:
    glibc = os.confstr("CS_GNU_LIBC_VERSION") or ""
except (OSError, ValueError):
    glibc = ""
print(json.dumps(["%d.%d.%d" % sys.version_info[:3], glibc]))"""


class Board(NamedTuple):
    machine: str
    python: str
    glibc: str  # as in "glibc 2.36"; empty for musl

    def markers(self) -> Dict[str, str]:
        return {"platform_machine": self.machine, "python_version": self.python.rpartition(".")[0],
                "python_full_version": self.python, "implementation_version": self.python}

    def pip_options(self) -> List[str]:
        tags = ["linux", "musllinux_1_1", "musllinux_1_2"]
        if self.glibc:
            newest = int(self.glibc.split(".")[1])
            tags = ["linux", "manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, newest + 1))]
        return [f"--python-version={self.python}", *(f"--platform={tag}_{self.machine}" for tag in tags)]


def plain(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def requirements_of(wheel: Path) -> List[str]:
    with zipfile.ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return email.message_from_string(archive.read(name).decode(errors="replace")).get_all("Requires-Dist") or []


def files_of(found: metadata.Distribution) -> Dict[str, Path]:
    """Debian removes the list of a distribution's files, so they are those of its top-level modules."""
    site = Path(str(found.locate_file("")))
    recorded = {path.parts[0] for path in found.files or [] if found.read_text("RECORD")}
    tops = (found.read_text("top_level.txt") or "").split() or recorded or [plain(found.metadata["Name"])]
    places = [place for top in tops if not re.search(r"-info$|^\.", top) for place in (site / top, site / f"{top}.py")]
    paths = [path for place in places for path in (place, *place.rglob("*"))]
    paths += [path for top in tops for path in site.glob(f"{top}.*so")]
    return {str(path.relative_to(site)): path for path in sorted(paths)
            if path.is_file() and "__pycache__" not in path.parts}


def metadata_of(found: metadata.Distribution) -> Dict[str, bytes]:
    lines = ["Metadata-Version: 2.1", f"Name: {found.metadata['Name']}", f"Version: {found.version}"]
    lines += [f"Provides-Extra: {extra}" for extra in found.metadata.get_all("Provides-Extra") or []]
    required = [*(found.requires or []), *UNSAID.get(plain(found.metadata["Name"]), [])]
    lines += [f"Requires-Dist: {line}" for line in required]
    texts = {"METADATA": found.read_text("METADATA") or "\n".join(lines) + "\n",
             "WHEEL": "Wheel-Version: 1.0\nGenerator: armbuild\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
             "entry_points.txt": found.read_text("entry_points.txt")}
    site = Path(str(found.locate_file("")))
    licence = site.parents[2] / "share/doc" / f"python3-{plain(found.metadata['Name']).replace('_', '-')}/copyright"
    texts["licenses/copyright"] = licence.read_text(errors="replace") if licence.exists() else None
    return {name: text.encode() for name, text in texts.items() if text}


def pack(found: metadata.Distribution, files: Dict[str, Path], directory: Path) -> Path:
    stem = f"{plain(found.metadata['Name'])}-{found.version}"
    contents = {name: path.read_bytes() for name, path in files.items()}
    contents.update({f"{stem}.dist-info/{name}": content for name, content in metadata_of(found).items()})
    record = io.StringIO()
    for name, content in contents.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        csv.writer(record).writerow([name, f"sha256={digest}", len(content)])
    contents[f"{stem}.dist-info/RECORD"] = f"{record.getvalue()}{stem}.dist-info/RECORD,,\n".encode()
    wheel = directory / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)  # with no time, so that the same files give the same wheel
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


class Gatherer:
    def __init__(self, directory: Path, board: Board, root: str, earlier: Optional[Path]) -> None:
        self.directory, self.board = directory, board
        self.links = [f"--find-links={earlier}"] if earlier and earlier.is_dir() else []
        newer = os.environ.get("PYTHONPATH", "").split(":")
        self.sites = [*filter(None, newer), f"{root}/usr/lib/python3/dist-packages"] if root else sys.path[1:]
        self.ready = [*Path(root or sys.prefix).glob("usr/share/python-wheels/*.whl"),
                      *Path(sys.base_prefix).glob("share/python-wheels/*.whl"),
                      *Path(sysconfig.get_path("stdlib")).glob("ensurepip/_bundled/*.whl")]
        self.pip = self.take_ready("pip")
        if not self.pip:
            sys.exit("error: this system has no wheel of pip to send along; install python3-venv")
        sys.path.append(str(self.pip))

    def applicable(self, lines: List[str], extras: Set[str]) -> Iterator[Any]:
        parse = importlib.import_module("pip._vendor.packaging.requirements").Requirement
        for requirement in map(parse, lines):
            if not requirement.marker or any(requirement.marker.evaluate(
                    {"extra": extra, **self.board.markers()}) for extra in {"", *extras}):
                requirement.marker = None
                yield requirement

    def take_ready(self, name: str) -> Optional[Path]:
        wheel = next((path for path in self.ready if path.name.startswith(f"{name}-")), None)
        return Path(shutil.copy(wheel, self.directory)) if wheel else None

    def download(self, wanted: str) -> Optional[Path]:
        # In a directory of its own, since a pip that fails may leave half a file.
        with tempfile.TemporaryDirectory() as scratch:
            status = subprocess.call([
                sys.executable, f"{self.pip}/pip", "--disable-pip-version-check", "download", "--no-deps",
                "--no-cache-dir", "--retries=0", "--only-binary=:all:", f"--dest={scratch}", *self.links,
                *self.board.pip_options(), "--", wanted])
            wheel = None if status else next(Path(scratch).glob("*.whl"), None)
            return Path(shutil.copy(wheel, self.directory)) if wheel else None

    def take(self, requirement: Any) -> Optional[Path]:
        name = plain(requirement.name)
        ready = self.take_ready(name)
        found = next((each for each in metadata.distributions(path=self.sites)
                      if plain(each.metadata["Name"] or "") == name
                      and requirement.specifier.contains(each.version, prereleases=True)), None)
        if ready or not found:
            return ready or self.download(str(requirement))
        files = files_of(found)
        pure = {name: path for name, path in files.items() if not re.search(r"\.so(\.|$)", name)}
        if pure and (pure == files or name in WHOLE_WITHOUT_C):
            return pack(found, pure, self.directory)
        # The nearest to what was checked: another major version of NumPy would not load.
        return self.download(f"{requirement},=={found.version.split('.')[0]}.*" if requirement.specifier
                             else f"{name}=={found.version.split('.')[0]}.*")

    def gather(self, wheels: List[Path], expected: List[str]) -> List[str]:
        """Returns what was not found."""
        seen, missing = {"pip", *(plain(wheel.name.split("-")[0]) for wheel in wheels)}, []
        wanted = list(self.applicable([line for wheel in wheels for line in requirements_of(wheel)] + expected, set()))
        for requirement in wanted:
            if plain(requirement.name) in seen:
                continue
            seen.add(plain(requirement.name))
            wheel = self.take(requirement)
            if wheel:
                wanted += self.applicable(requirements_of(wheel), requirement.extras)
            else:
                missing.append(str(requirement))
        return missing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", type=Path)
    parser.add_argument("--python", default=sys.executable)
    for name, kind in (("directory", Path), ("report", Path), ("machine", str), ("root", str), ("packages", str)):
        parser.add_argument(name, type=kind)
    parser.add_argument("wheels", type=Path, nargs="+")
    given = parser.parse_args()
    expected = [name for package, name in EXPECTED.items() if package in given.packages.split(",")]
    board = Board(given.machine, *json.loads(subprocess.check_output([given.python, "-c", ASK_PYTHON])))
    missing = Gatherer(given.directory, board, given.root, given.earlier).gather(given.wheels, expected)
    given.report.write_text("".join(f"{line}\n" for line in missing))


if __name__ == "__main__":
    main()
