"""Calls the build back end of the project in the current directory, as PEP 517 has it.

usage: pep517_call requirements|wheel REPORT WHEELS LOG OBJECTS NATIVE_PYTHON VERSION MODULES [NAME=VALUE...]

REPORT gets the requirements that are missing, or what has become of the wheel, which goes into WHEELS. LOG is the
build's. OBJECTS is an empty directory for the back end. VERSION, for a project that would ask git, may be empty. So may
MODULES, a directory with the unpacked wheel that the project builds on. A value of several lines is a list.
The variable ARMBUILD_BACK_END may name a directory of modules, which come before the system's. See also isolation.py.
"""

import functools
import hashlib
import json
import os
import re
import shutil
import sys
import zipfile
from importlib import import_module, util
from pathlib import Path
from typing import Any, Dict, List, Optional

from . import board_paths, cross_gcc, fortran, isolation, native_cython, posing, rust
from .back_end import BackEnd, Settings, is_cross, put_first, set_up
from .c_libraries import external_libraries, well_known_packages, well_known_switches
from .left_out import Watch
from .needs import Needs, own_module
from .wheels import pieces

LEGACY_BACK_END = "setuptools.build_meta:__legacy__"
PYPROJECT = Path("pyproject.toml")
HOMES = {"pkg_resources": ["setuptools", "<82"]}  # the last that have it


def toml_reader() -> Optional[str]:
    return next((name for name in ("tomllib", "tomli", "toml") if util.find_spec(name)),
                "tomli" if isolation.MODULES in os.environ else None)


def read_pyproject() -> Dict[str, Any]:
    if not PYPROJECT.exists():
        return {}
    try:
        return dict(own_module(str(toml_reader())).loads(PYPROJECT.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        sys.exit(f"error: {PYPROJECT} cannot be read: {error}")


def listed(back_end: BackEnd, key: str, otherwise: List[str]) -> List[str]:
    words = back_end.pyproject.get("build-system", {}).get(key, otherwise)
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


def become_the_boards(back_end: BackEnd) -> None:
    """Meson, CMake and cargo ask a Python of their own, so with those little would be gained."""
    emulated = os.path.join(os.path.dirname(os.environ["ARMBUILD_SYSROOT"]), "bin/python")
    posing.name_the_machine()
    if sys.executable != back_end.native_python:
        return
    if re.match("mesonpy|scikit_build", back_end.name) or rust.is_used(back_end) or not posing.is_possible():
        os.execv(emulated, [emulated, *sys.argv])
    posing.begin(emulated)


def open_project(objects: str, native_python: str, version: str, modules: str, *words: str) -> BackEnd:
    if version:
        os.environ["SETUPTOOLS_SCM_PRETEND_VERSION"] = version
    pyproject, pairs = read_pyproject(), (word.split("=", 1) for word in words)
    settings: Settings = {name: text.split("\n") if "\n" in text else text for name, text in pairs}
    back_end = BackEnd(pyproject.get("build-system", {}).get("build-backend", LEGACY_BACK_END), pyproject,
                       Path(objects), native_python, settings)
    if is_cross():
        become_the_boards(back_end)
    if isolation.MODULES in os.environ:
        isolation.enter()
    if modules:
        sys.path.insert(0, modules)
        put_first("PYTHONPATH", modules, ":")
    return back_end


def call(back_end: BackEnd, hook: str, *arguments: str, watch: Optional[Watch] = None) -> Any:
    """None if it lacks that hook. Not through pyproject_hooks, which Debian 11 and 12 lack, and Watch cannot follow."""
    remove_earlier_builds()
    set_up(back_end)
    fortran.set_up(back_end)
    cross_gcc.set_up(back_end)
    if is_cross():
        board_paths.set_up(back_end.objects)
        os.environ.update({**well_known_switches(back_end.pyproject), **os.environ})
    if isolation.MODULES in os.environ:
        put_first("PATH", os.environ[isolation.MODULES] + "/bin", ":")
        if is_cross() and back_end.name != "mesonpy" and not posing.has_begun():
            native_cython.take_over(back_end.native_python)
    if hook != "build_wheel":
        back_end.settings.pop("--build-option", None)  # an older setuptools would give it to egg_info
    elif rust.is_used(back_end):
        rust.set_up(back_end)
    sys.path[:0] = [os.path.abspath(path) for path in listed(back_end, "backend-path", [])]
    module, _, inner = back_end.name.partition(":")
    function = getattr(functools.reduce(getattr, filter(None, inner.split(".")), import_module(module)), hook, None)
    if watch:
        watch.follow_setuptools()
    try:
        return function(*arguments, back_end.settings) if function else None
    except LookupError as error:
        if not re.search("setuptools.scm was unable to detect version", str(error)):
            raise
        sys.exit("error: the project takes its version from git, and the build's copy has no .git")


def find_missing(report: Path, *arguments: str) -> Needs:
    """In three rounds, since each can be asked only with what the one before it names."""
    needs = Needs()
    if not util.find_spec("packaging") and isolation.MODULES not in os.environ:
        needs.add("packaging")
    if PYPROJECT.exists() and not toml_reader():
        needs.add("tomli" if sys.version_info >= (3, 10) else "toml")
    if needs.requirements:
        return needs
    back_end = open_project(*arguments)
    needs.add_missing(listed(back_end, "requires", ["setuptools"]))
    needs.optional, needs.libraries = well_known_packages(back_end.pyproject), external_libraries(back_end.pyproject)
    if rust.is_used(back_end):
        rust.add_needs(back_end, needs)
    fortran.add_needs(back_end, needs)
    cross_gcc.add_needs(back_end, needs)
    if Path(".git").exists() and not shutil.which("git"):
        needs.tools.append("git")
    if needs.requirements or needs.asked:
        return needs
    needs.write(report)  # a setup.py may fail for one of those libraries already
    try:
        needs.add_missing(call(back_end, "get_requires_for_build_wheel") or [])
    except ModuleNotFoundError as error:
        if not error.name or "." in error.name:
            raise
        needs.warnings.append(f"the project imports {error.name}, and does not list it among its requirements")
        needs.add_undeclared(*HOMES.get(error.name, [error.name]))
    return needs


def content_of(wheel: zipfile.ZipFile) -> str:
    """A digest of all but the times and the order of its files."""
    digest = hashlib.sha256(os.fsencode(str(wheel.filename)))
    for member in sorted(wheel.infolist(), key=lambda member: member.filename):
        digest.update(repr((member.filename, member.external_attr, member.file_size)).encode())
        with wheel.open(member) as file:
            for piece in pieces(file):
                digest.update(piece)
    return digest.hexdigest()


def build_wheel(back_end: BackEnd, wheels: Path, log: Path, report: Path) -> None:
    watch = Watch(log)
    call(back_end, "build_wheel", str(wheels), watch=watch)
    sys.stdout.flush()
    for path in sorted(wheels.glob("*.whl"))[:1]:
        with zipfile.ZipFile(str(path)) as wheel:
            report.write_text(json.dumps({"content": content_of(wheel), **watch.report(path)}))


def main(hook: str, report: str, wheels: str, log: str, *arguments: str) -> None:
    # A module that setup.py imports from ../common would leave its __pycache__ there. A private root has a place.
    if sys.dont_write_bytecode:
        os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    if "ARMBUILD_BACK_END" in os.environ:
        sys.path.insert(0, os.environ["ARMBUILD_BACK_END"])
    if hook == "requirements":
        find_missing(Path(report), *arguments).write(Path(report))
    else:
        build_wheel(open_project(*arguments), Path(wheels), Path(log), Path(report))
