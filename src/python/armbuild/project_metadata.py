"""What a source tree says of itself, read without running any of it. Its wheel has the last word: see learned.py."""

import ast
import configparser
import email
import os
import re
import sys
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any, Callable, Dict, List

from . import any_pip

Metadata = Dict[str, Any]  # name, version, python, requires and extras; of a source also build

USUAL_BUILD = ["setuptools>=40.8.0"]
# A rough guess, from the packages of scripts/bench/popular. Rust's crates are not in the source.
LEAST_MS, RUST_MS = 5000, 70000
MS_PER_KIB = {".c": 6, ".cc": 40, ".cpp": 40, ".cxx": 40, ".f": 10, ".f90": 10, ".pyx": 150}


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""


def read_toml(path: Path) -> Dict[str, Any]:
    reader = import_module("tomllib") if sys.version_info >= (3, 11) else any_pip.part("_vendor.tomli")
    return dict(reader.loads(text_of(path)))


def lines_of(value: Any) -> List[str]:
    parts = value if isinstance(value, (list, tuple)) else [value]
    lines = [line.split(" #")[0].strip() for part in parts if isinstance(part, str) for line in part.splitlines()]
    return [line for line in lines if line and not line.startswith("#")]


def with_sections(plain: Any, sections: Any) -> Metadata:
    """A section is an extra, a marker after a colon, or both."""
    requires, extras = lines_of(plain), set()
    for section, lines in sections.items() if isinstance(sections, dict) else ():
        extra, _, marker = str(section).partition(":")
        extras.add(extra)
        for line in lines_of(lines):
            requirement, _, own = line.partition(";")
            conditions = [f"({each})" for each in (own, marker) if each] + [f'extra == "{extra}"'] * bool(extra)
            requires.append(requirement + " ; " * bool(conditions) + " and ".join(conditions))
    return {"requires": requires, "extras": sorted(extras - {""})}


def of_headers(text: str) -> Metadata:
    """PKG-INFO, or a wheel's METADATA."""
    headers = email.message_from_string(text)
    return {"name": headers["Name"], "version": headers["Version"], "python": headers["Requires-Python"],
            "requires": headers.get_all("Requires-Dist"), "extras": headers.get_all("Provides-Extra")}


def of_pyproject(document: Dict[str, Any]) -> Metadata:
    project = document.get("project", {})
    found = {"name": project.get("name"), "version": project.get("version"), "python": project.get("requires-python")}
    if project and "dependencies" not in project.get("dynamic", []):
        found.update(with_sections(project.get("dependencies"), project.get("optional-dependencies")))
    return found


def of_egg_info(top: Path) -> Metadata:
    for path in [*top.glob("*.egg-info/requires.txt"), *top.glob("*/*.egg-info/requires.txt")][:1]:
        plain, *rest = re.split(r"(?m)^\[(.*)\]\s*$", text_of(path))
        return with_sections(plain, dict(zip(rest[::2], rest[1::2])))
    return {}


def of_setup(arguments: Dict[str, Any]) -> Metadata:
    found = {key: arguments.get(name) for key, name in
             (("name", "name"), ("version", "version"), ("python", "python_requires"), ("build", "setup_requires"))}
    if "install_requires" in arguments or "extras_require" in arguments:
        found.update(with_sections(arguments.get("install_requires"), arguments.get("extras_require")))
    return found


def setup_cfg_arguments(top: Path) -> Dict[str, Any]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text_of(top / "setup.cfg"))
    sections: Dict[str, Any] = {name: dict(parser[name]) for name in parser.sections()}
    arguments: Dict[str, Any] = {**sections.get("metadata", {}), **sections.get("options", {})}
    if "options.extras_require" in sections:
        arguments["extras_require"] = sections["options.extras_require"]
    return {name: value for name, value in arguments.items() if not re.match("attr:|file:", str(value))}


def setup_py_arguments(top: Path) -> Dict[str, Any]:
    """Those of setup() that are constants, or names for one."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text_of(top / "setup.py"))
    names = {target.id: line.value for line in tree.body if isinstance(line, ast.Assign)
             for target in line.targets if isinstance(target, ast.Name)}
    arguments = {}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and getattr(call.func, "id", getattr(call.func, "attr", "")) == "setup":
            for word in call.keywords:
                try:
                    arguments[str(word.arg)] = ast.literal_eval(names.get(getattr(word.value, "id", ""), word.value))
                except (ValueError, TypeError):
                    pass
    return arguments


def guess_ms(top: Path) -> int:
    total, has_rust = LEAST_MS, False
    for folder, inner, names in os.walk(str(top)):
        inner[:] = [name for name in inner if not re.match(r"\.|(test|doc|example|bench|venv|build)", name)]
        has_rust |= "Cargo.toml" in names
        for path in (Path(folder, name) for name in names):
            if path.suffix in MS_PER_KIB and path.is_file():
                total += MS_PER_KIB[path.suffix] * path.stat().st_size // 1024
    return total + RUST_MS * has_rust


def declared_build(top: Path) -> Metadata:
    table = read_toml(top / "pyproject.toml").get("build-system", {})
    return {"declared": lines_of(table.get("requires", USUAL_BUILD))}


def read(top: Path) -> Metadata:
    """A broken file says nothing here. The build will name its fault, and no other package is held up."""
    found: Metadata = {}
    readers: List[Callable[[], Metadata]] = [
        lambda: declared_build(top), lambda: of_pyproject(read_toml(top / "pyproject.toml")),
        lambda: of_headers(text_of(top / "PKG-INFO")), lambda: of_egg_info(top),
        lambda: of_setup(setup_cfg_arguments(top)), lambda: of_setup(setup_py_arguments(top))]
    for reader in readers:
        try:
            found = {**{key: value for key, value in reader().items() if value is not None}, **found}
        except (OSError, ValueError, SyntaxError, AttributeError, TypeError, RecursionError, configparser.Error):
            pass
    texts = {key: found[key] for key in ("name", "version", "python") if isinstance(found.get(key), str)}
    return {**texts, "requires": found.get("requires", []), "extras": found.get("extras", []),
            "build": found.get("declared", USUAL_BUILD) + lines_of(found.get("build"))}


def as_headers(metadata: Metadata) -> str:
    fields = [("Metadata-Version", "2.1"), ("Name", metadata["name"]), ("Version", metadata["version"]),
              ("Requires-Python", metadata.get("python")),
              *(("Provides-Extra", extra) for extra in metadata.get("extras") or []),
              *(("Requires-Dist", line) for line in any_pip.parse(metadata.get("requires") or []))]
    return "".join(f"{name}: {' '.join(str(value).split())}\n" for name, value in fields if value)
