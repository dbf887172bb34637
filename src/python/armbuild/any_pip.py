"""Finds a pip that is new enough, and has it take this machine for the board."""

import importlib
import os
import platform
import re
import sys
from importlib import util
from pathlib import Path
from typing import Any, Iterable, List, NamedTuple

from .wheels import system_wheels

OLDEST = 22
USAGE, UNABLE = 2, 3

Requirement = Any  # packaging's, as pip brings it along: the system may have no other


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Board(NamedTuple):
    machine: str
    float_abi: str
    page_bytes: int
    python: str  # X.Y.Z
    glibc: str  # X.Y; empty for musl


def load(board: Board) -> None:
    """The system's own comes first, since it never changes. Its markers then go by the board, in this process."""
    spec, wheel = util.find_spec("pip"), system_wheels().get("pip")
    origin = spec.origin if spec and spec.origin else os.devnull
    installed = [int(each) for each in re.findall(r'__version__ = "(\d+)', Path(origin).read_text())]
    # The same as the wheel, but with its bytecode.
    is_the_systems = origin.startswith("/usr/lib/")
    if wheel and int(wheel.name.split("-")[1].split(".")[0]) >= OLDEST and not is_the_systems:
        sys.path.insert(0, str(wheel))
    elif max(installed, default=0) < OLDEST:
        way = f"run `{sys.executable} -m pip install --user --upgrade pip`" if installed else "install python3-venv"
        raise Refused(UNABLE, f"requirements need pip {OLDEST} or newer, which {sys.executable} lacks; {way}")
    # --platform and --python-version do not reach markers, which PEP 508 defines by these functions.
    vars(platform).update(machine=lambda: board.machine, python_version=lambda: board.python,
                          python_version_tuple=lambda: tuple(board.python.split(".")))


def part(name: str) -> Any:
    return importlib.import_module("pip." + name)


def parse(lines: Iterable[str]) -> List[Requirement]:
    """Those that pip can read."""
    module, found = part("_vendor.packaging.requirements"), []
    for line in lines:
        try:
            found.append(module.Requirement(line))
        except module.InvalidRequirement:
            pass
    return found


def applicable(lines: Iterable[str], extras: Iterable[str] = ()) -> List[Requirement]:
    """Those that hold on the board, without their markers."""
    found = [each for each in parse(lines)
             if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras))]
    for requirement in found:
        requirement.marker = None
    return found


def without_secrets(text: str) -> str:
    """A URL may have them before its host, or in its query."""
    return re.sub(r"(://[^\s?]*)\?[^\s#'\")]*", r"\1", re.sub(r"://[^/\s]*@", "://", text))


def write_whole(path: Path, content: Iterable[bytes]) -> None:
    """After a power cut it is whole or absent. Another run may write the same at the same time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.new")
    with draft.open("wb") as file:
        file.writelines(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
