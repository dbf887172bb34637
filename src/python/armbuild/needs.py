"""Holds a project's requirements against this Python, and names the Debian packages that have them."""

import json
import os
import re
import shutil
import sys
from importlib import import_module, util
from pathlib import Path
from typing import Any, Dict, Iterable, List

from . import isolation
from .python_facts import is_the_systems
from .wheels import plain, system_wheels

DH_PYTHON_TABLE = Path("/usr/share/dh-python/dist/cpython3_fallback")
# On the index these are only wrappers round a program, so the system's program does as well.
PROGRAMS = {"cmake": "cmake", "meson": "meson", "ninja": "ninja-build", "patchelf": "patchelf", "swig": "swig"}
# A build runs these, so they have to be this machine's.
NATIVE_TOOLS = {"cmake", "cython", "maturin", "ninja", "patchelf", "swig", "uv-build"}
# The names that pip has been asked for, in a build that gets its modules from an index.
LOOKED_FOR = "ARMBUILD_LOOKED_FOR"
# The usual build requirements that are not called python3-NAME, for a system with no such table.
# The table has only a part of setuptools.
IRREGULAR = {"cython": "cython3", "flit-core": "flit", "meson-python": "python3-mesonpy", "pyyaml": "python3-yaml",
             "scikit-build": "python3-skbuild", "setuptools": "python3-setuptools"}


def uses_pip() -> bool:
    """The emulated Python is a venv only in form."""
    return not is_the_systems() and "ARMBUILD_SYSROOT" not in os.environ


def installed_versions() -> Dict[str, str]:
    if sys.version_info >= (3, 8):
        from importlib import metadata
        found = [(each["Name"], each["Version"]) for each in (each.metadata for each in metadata.distributions())]
    else:
        import pkg_resources
        found = [(each.project_name, each.version) for each in pkg_resources.working_set]
    return {plain(name or ""): version for name, version in reversed(found)}  # the first on the path counts


def own_module(name: str) -> Any:
    """One that armbuild needs. A venv that an application is built for is not asked to have it, since pip has."""
    with isolation.lifted():
        if isolation.MODULES in os.environ and not util.find_spec(name.split(".")[0]):
            sys.path += [str(wheel) for each, wheel in system_wheels().items() if each == "pip"]
            name = "pip._vendor." + name
        return import_module(name)


def applicable(lines: Iterable[str]) -> List[Any]:
    """Those that are for this machine and this Python, without their markers."""
    module = own_module("packaging.requirements")
    requirements = []
    for line in lines:
        try:
            requirement = module.Requirement("numpy" if line.startswith("oldest-supported-numpy") else line)
        except module.InvalidRequirement:
            sys.exit(f"error: the project asks for {line!r}, which is not a requirement that pip could read")
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            requirement.marker = None
            requirements.append(requirement)
    return requirements


def debian_table() -> Dict[str, str]:
    text = DH_PYTHON_TABLE.read_text() if DH_PYTHON_TABLE.exists() else ""
    return {plain(name): package for name, package in re.findall(r"^(\S+) ([a-z0-9][a-z0-9.+-]+)", text, re.M)}


class Needs:
    """What armbuild is told."""

    def __init__(self) -> None:
        self.requirements: Dict[str, str] = {}  # by name
        self.given: Dict[str, List[str]] = {}  # those of them that have a wheel at hand, with its packages
        self.asked: List[str] = []  # those that pip is still to be asked for
        self.warnings: List[str] = []
        # These three are for a system that armbuild may add to.
        self.optional: List[str] = []
        self.tools: List[str] = []
        self.libraries: List[str] = []

    def is_for_pip(self, name: str) -> bool:
        return LOOKED_FOR in os.environ and plain(name) not in os.environ[LOOKED_FOR].split()

    def add(self, name: str, specifier: str = "") -> None:
        self.requirements[plain(name)] = name + specifier

    def add_undeclared(self, name: str, specifier: str = "") -> None:
        if self.is_for_pip(name):
            self.asked.append(name + specifier)
        else:
            self.add(name, specifier)

    def add_missing(self, lines: Iterable[str]) -> None:
        """A system has one version of each, which is worth a try. In a venv, pip can get the right one."""
        requirements = applicable(lines)
        versions = installed_versions() if requirements else {}
        for requirement in requirements:
            name = plain(requirement.name)
            version = versions.get(name)
            if version and requirement.specifier.contains(version, prereleases=True):
                continue
            if not version and name in PROGRAMS and shutil.which(name):
                continue
            if self.is_for_pip(name):
                self.asked.append(str(requirement))
            elif version and not uses_pip():
                self.warnings.append(f"the project's build asks for {requirement}; trying this system's {version}")
            else:
                self.requirements[name] = str(requirement)

    def write(self, path: Path) -> None:
        table = debian_table()
        packages, unpackaged = [package for each in self.given.values() for package in each], []
        for name in (name for name in self.requirements if name not in self.given):
            package = PROGRAMS.get(name) or IRREGULAR.get(name) or table.get(name)
            if package or not table:
                packages.append(package or "python3-" + re.sub("^python-", "", name))
            elif not uses_pip():
                unpackaged.append(name)
        path.write_text(json.dumps({**vars(self), "requirements": list(self.requirements.values()),
                                    "packages": packages, "unpackaged": unpackaged, "uses_pip": uses_pip()}))
