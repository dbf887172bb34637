"""Imports each top-level module of the wheel in that directory, and loads every compiled module that it has.

usage: imports DIRECTORY
"""

import ctypes
import importlib
import importlib.machinery
import os
import re
import sys
import sysconfig
import zipfile
from pathlib import Path
from typing import List, Set

# Wheels hold these by accident, and they need tools that no user has.
STRAYS = {"benchmarks", "conftest", "doc", "docs", "examples", "setup", "test", "tests"}


def installed_names(directory: Path) -> List[str]:
    (path,) = directory.glob("*.whl")
    with zipfile.ZipFile(str(path)) as wheel:
        names = [re.sub(r"^[^/]+\.data/(?:plat|pure)lib/", "", name) for name in wheel.namelist()]
    return [name for name in names if not re.match(r"[^/]+\.data/", name)]


def is_compiled_module(path: Path) -> bool:
    """A library for ctypes may be named like one, and has no such function."""
    if path.suffix != ".so":
        return False
    wanted, tail = b"PyInit_" + path.name.split(".")[0].encode() + b"\0", b""
    with path.open("rb") as file:
        for piece in iter(lambda: file.read(1 << 20), b""):
            if wanted in tail + piece:
                return True
            tail = piece[-len(wanted):]
    return False


def for_this_python(compiled: List[str]) -> List[str]:
    """A wheel may hold one module for several."""
    suitable = set()
    for name in compiled:
        stem = re.sub(r"\.[^/]*$", "", name)
        own = {stem + suffix for suffix in importlib.machinery.EXTENSION_SUFFIXES} & set(compiled)
        if not own:
            sys.exit(f"error: {name} is for another Python or another machine; is it left from an earlier build?")
        suitable |= own
    return sorted(suitable)


def outermost_modules(names: List[str], compiled: List[str]) -> Set[str]:
    """The directories of a namespace package are no modules to speak of, so it is those inside them."""
    packages = {os.path.dirname(name) for name in names if name.endswith("/__init__.py")}
    modules = set()
    for name in [name for name in names if name.endswith(".py")] + compiled:
        parts = name.split("/")
        parts[-1] = parts[-1].split(".")[0]
        depth = next((n for n in range(1, len(parts)) if "/".join(parts[:n]) in packages), len(parts))
        if all(part.isidentifier() for part in parts[:depth]) and parts[depth - 1] != "__main__":
            modules.add(".".join(parts[:depth]))
    return {module for module in modules if not STRAYS & set(module.split("."))} or modules


def main(directory: str) -> None:
    top = Path(sysconfig.get_path("platlib"))
    names = installed_names(Path(directory))
    compiled = for_this_python([name for name in names if is_compiled_module(top / name)])
    for module in sorted(outermost_modules(names, compiled)):
        importlib.import_module(module)
        print(f"imported: {module}")
    # Not imported, since one may be for an optional dependency. This still finds a missing library or symbol.
    for name in compiled:
        ctypes.CDLL(str(top / name), os.RTLD_NOW)
        print(f"loaded: {name}")
