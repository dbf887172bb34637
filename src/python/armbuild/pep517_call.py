"""Calls the build back end of the project in the current directory, as PEP 517 has it, without isolation.

usage: pep517_call.py requirements|wheel REPORT WHEELS LOG OBJECTS NATIVE_PYTHON VERSION MODULES [NAME=VALUE...]

REPORT gets the requirements that are missing, or what has become of the wheel, which goes into WHEELS. LOG is the
build's. OBJECTS is an empty directory for the back end. VERSION, for a project that would ask git, may be empty. So may
MODULES, a directory with the unpacked wheel that the project builds on. A value of several lines is a list.
The variable ARMBUILD_BACK_END may name a directory of modules, which come before the system's.
"""

import functools
import hashlib
import importlib
import importlib.util
import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any, Dict, List, Optional

from left_out import Watch
from pep517_setup import BackEnd, Settings, put_first, set_up
from python_needs import Needs

LEGACY_BACK_END = "setuptools.build_meta:__legacy__"
PYPROJECT = Path("pyproject.toml")


def toml_reader() -> Optional[str]:
    return next((name for name in ("tomllib", "tomli", "toml") if importlib.util.find_spec(name)), None)


def read_pyproject() -> Dict[str, Any]:
    if not PYPROJECT.exists():
        return {}
    try:
        return dict(importlib.import_module(str(toml_reader())).loads(PYPROJECT.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        sys.exit(f"error: {PYPROJECT} cannot be read: {error}")


def listed(system: Dict[str, Any], key: str, otherwise: List[str]) -> List[str]:
    words = system.get(key, otherwise)
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        sys.exit(f"error: in {PYPROJECT}, build-system.{key} has to be a list of strings")
    return words


def remove_earlier_builds() -> None:
    """The source may have been built in, for another machine or from older files. This is only a copy of it."""
    build = Path("build")
    if build.is_symlink() and build.is_dir():  # what it leads to may be the user's own
        original = build.resolve()
        build.unlink()
        shutil.copytree(str(original), str(build), symlinks=True)
    earlier = [path for pattern in ("lib", "lib.*", "temp.*", "bdist.*") for path in build.glob(pattern)]
    earlier += [Path(folder) for folder, _, names in os.walk(str(build)) if "CMakeCache.txt" in names]
    for path in earlier:
        if path.is_symlink():
            path.unlink()
        shutil.rmtree(str(path), ignore_errors=True)


def load(name: str, system: Dict[str, Any]) -> Any:
    sys.path[:1] = [os.path.abspath(path) for path in listed(system, "backend-path", [])]
    module, _, inner = name.partition(":")
    return functools.reduce(getattr, filter(None, inner.split(".")), importlib.import_module(module))


def parse_settings(words: List[str]) -> Settings:
    pairs = (word.split("=", 1) for word in words)
    return {name: value.split("\n") if "\n" in value else value for name, value in pairs}


class Project:
    def __init__(self, objects: str, native_python: str, version: str, modules: str, *settings: str) -> None:
        pyproject = read_pyproject()
        self.system = pyproject.get("build-system", {})
        self.name = self.system.get("build-backend", LEGACY_BACK_END)
        self.back_end = BackEnd(self.name, pyproject, Path(objects), native_python, parse_settings(list(settings)))
        if version:
            os.environ["SETUPTOOLS_SCM_PRETEND_VERSION"] = version
        if modules:
            sys.path.insert(1, modules)
            put_first("PYTHONPATH", modules, ":")

    def call(self, hook: str, *arguments: str, watch: Optional[Watch] = None) -> Any:
        """None if the back end lacks that hook."""
        remove_earlier_builds()
        set_up(self.back_end)
        if hook != "build_wheel":
            self.back_end.settings.pop("--build-option", None)  # an older setuptools would give it to egg_info
        function = getattr(load(self.name, self.system), hook, None)
        if watch:
            watch.follow_setuptools()
        try:
            return function(*arguments, self.back_end.settings) if function else None
        except LookupError as error:
            if not re.search("setuptools.scm was unable to detect version", str(error)):
                raise
            sys.exit("error: the project takes its version from git, and the build's copy has no .git; "
                     "give --version X.Y.Z, or an sdist as the --source")


def find_missing(arguments: List[str]) -> Needs:
    """In three rounds, since each can be asked only with what the one before it names."""
    needs = Needs()
    if not importlib.util.find_spec("packaging"):
        needs.add("packaging")
    if PYPROJECT.exists() and not toml_reader():
        needs.add("tomli" if sys.version_info >= (3, 10) else "toml")
    if needs.requirements:
        return needs
    project = Project(*arguments)
    needs.add_missing(listed(project.system, "requires", ["setuptools"]))
    if needs.requirements:
        return needs
    try:
        needs.add_missing(project.call("get_requires_for_build_wheel") or [])
    except ModuleNotFoundError as error:
        if not error.name or "." in error.name:
            raise
        needs.warnings.append(f"the project imports {error.name}, and does not list it among its requirements")
        if error.name == "pkg_resources":
            needs.add("setuptools", "<82")  # the last that have it
        else:
            needs.add(error.name)
    return needs


def content_of(wheel: zipfile.ZipFile) -> str:
    """A digest of all but the times and the order of its files."""
    digest = hashlib.sha256(os.fsencode(str(wheel.filename)))
    for member in sorted(wheel.infolist(), key=lambda member: member.filename):
        digest.update(repr((member.filename, member.external_attr, member.file_size)).encode())
        with wheel.open(member) as file:
            for piece in iter(lambda: file.read(1 << 20), b""):
                digest.update(piece)
    return digest.hexdigest()


def build_wheel(project: Project, wheels: Path, log: Path, report: Path) -> None:
    watch = Watch(log)
    project.call("build_wheel", str(wheels), watch=watch)
    sys.stdout.flush()
    for path in sorted(wheels.glob("*.whl"))[:1]:
        with zipfile.ZipFile(str(path)) as wheel:
            report.write_text(json.dumps({"content": content_of(wheel), **watch.report(path)}))


def main(hook: str, report: str, wheels: str, log: str, *arguments: str) -> None:
    # A module that setup.py imports from ../common would leave its __pycache__ there. A private root has a place.
    if "PYTHONPYCACHEPREFIX" not in os.environ or sys.version_info < (3, 8):
        sys.dont_write_bytecode = True
        os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    if "ARMBUILD_BACK_END" in os.environ:
        sys.path.insert(1, os.environ["ARMBUILD_BACK_END"])
    if hook == "requirements":
        find_missing(list(arguments)).write(Path(report))
    else:
        build_wheel(Project(*arguments), Path(wheels), Path(log), Path(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
