"""Calls the build back end of the project in the current directory, as PEP 517 has it, without isolation.

usage: pep517_call.py requirements|wheel RESULT OBJECTS NATIVE_PYTHON VERSION MODULES [NAME=VALUE...]

RESULT is the file for what is missing, or the directory for the wheel. OBJECTS is an empty directory for the back
end. VERSION, for a project that would ask git, may be empty. So may MODULES, a directory with the unpacked wheel that
the project builds on. A value of several lines is a list.
"""

import functools
import importlib
import importlib.util
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any, Dict, List, Optional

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
    earlier = [path for pattern in ("lib", "lib.*", "temp.*", "bdist.*") for path in Path("build").glob(pattern)]
    earlier += [cache.parent for cache in Path("build").glob("**/CMakeCache.txt")]
    for path in earlier:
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

    def call(self, hook: str, *arguments: str) -> Any:
        """None if the back end lacks that hook."""
        remove_earlier_builds()
        set_up(self.back_end)
        if hook != "build_wheel":
            self.back_end.settings.pop("--build-option", None)  # an older setuptools would give it to egg_info
        function = getattr(load(self.name, self.system), hook, None)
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


def main(hook: str, result: str, *arguments: str) -> None:
    if hook == "requirements":
        find_missing(list(arguments)).write(Path(result))
    else:
        Project(*arguments).call("build_wheel", result)


if __name__ == "__main__":
    main(*sys.argv[1:])
