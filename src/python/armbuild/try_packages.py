"""Imports packages that have been laid into the venv that runs this, each in a process of its own.

usage: try_packages REPORT [built|ready|foreign=DIGEST...]

REPORT, or the output if that is empty, gets "DIGEST passed|warned|failed WORDS" for each. What armbuild has `built`
must also load all its compiled modules. One that is `foreign` may want hardware that an emulator lacks.
"""

import ctypes
import importlib
import json
import os
import re
import signal
import sys
import sysconfig
from pathlib import Path
from typing import Any, Dict, List, Tuple

from .imports import for_this_python, is_compiled_module, outermost_modules
from .laid import LISTS
from .wheels import plain


class Wanted:
    """Notes what is imported, whether or not that works."""

    def __init__(self) -> None:
        self.names: List[str] = []

    def find_spec(self, name: str, *_: Any) -> None:
        self.names.append(name)


def described(faults: Dict[str, BaseException]) -> str:
    return "; ".join(f"import {module}: {type(error).__name__}: {error}" for module, error in faults.items())


def judge(kind: str, name: str, names: List[str]) -> Tuple[str, str]:
    """A package may have further modules that are for its optional dependencies."""
    site = Path(sysconfig.get_path("platlib"))
    compiled = [each for each in names if each.endswith(".so") and is_compiled_module(site / each)]
    modules = sorted(outermost_modules(names, compiled))
    faults: Dict[str, BaseException] = {}
    wanted = Wanted()
    sys.meta_path.insert(0, wanted)
    for module in [module for module in modules if plain(module) == name] or modules:
        try:
            importlib.import_module(module)
        except BaseException as error:
            faults[module] = error
    words = described(faults)
    if faults and (len(faults) == len(modules) or name in map(plain, faults)):
        may_want_hardware = kind == "foreign" and not any(isinstance(each, ImportError) for each in faults.values())
        return "warned" if may_want_hardware else "failed", words
    for each in for_this_python(compiled) if kind == "built" else ():
        ctypes.CDLL(str(site / each), os.RTLD_NOW)
    # One that loads may still fail as it starts, and its package then falls back on Python in silence.
    own = {re.sub(r"\.[^/]*$", "", each).replace("/", ".") for each in compiled}
    for module in sorted(own.intersection(wanted.names).difference(sys.modules)):
        try:
            importlib.import_module(module)
        except Exception as error:
            return "warned", described({**faults, module: error})
    return "warned" if faults and kind == "built" else "passed", words


def try_one(kind: str, digest: str) -> str:
    listing = json.loads(Path(sys.prefix, LISTS, digest).read_text())
    names = [name[len(listing["site"]) + 1:] for name in listing["files"] if name.startswith(listing["site"])]
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        os.dup2(2, 1)
        try:
            verdict = " ".join(judge(kind, listing["name"], names))
        except BaseException as error:
            verdict = f"failed {error}"
        os.write(writing, verdict.encode(errors="replace")[:2000])
        os._exit(0)
    os.close(writing)
    status = os.waitpid(child, 0)[1]
    os.set_blocking(reading, False)  # something that it has started may hold the pipe
    with open(reading, "rb") as pipe:
        said = (pipe.read() or b"").decode(errors="replace")
    ending = signal.Signals(os.WTERMSIG(status)).name if os.WIFSIGNALED(status) else "an exit"
    return " ".join(said.split()) or f"failed its import ended Python with {ending}"


def main(report: str, *packages: str) -> None:
    lines = "".join(f"{digest} {try_one(kind, digest)}\n" for kind, digest in (each.split("=") for each in packages))
    with open(report or sys.stdout.fileno(), "w", encoding="utf-8") as file:
        file.write(lines)
