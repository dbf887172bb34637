"""Installs wheels for a Python that may be emulated or on a board, where pip would take minutes.

usage: lay_wheels LAID X.Y keep|venv|modules PLACE PYTHON DIGEST=WHEEL...

Each is laid out in LAID/DIGEST, unless it is there. With `venv` they are then linked into the venv PLACE. With
`modules` they are copied into PLACE for a build, whose Python is PYTHON.
"""

import configparser
import csv
import io
import json
import os
import py_compile
import re
import shlex
import shutil
import sys
import tempfile
import warnings
import zipfile
from importlib import util
from pathlib import Path
from typing import Any, Callable, Dict, Iterable, List

from . import isolation
from .laid import LISTS, TIME, Listing, listing_of
from .needs import NATIVE_TOOLS
from .wheels import pieces, plain, record_hash

# A shell script to the shell and a string to Python. It works in whichever venv it is linked into.
START = b'''#!/bin/sh\n\'\'\'exec' "$(dirname "$(readlink -f "$0")")/python" "$0" "$@"\n' \'\'\'\n'''
ENTRY = "import sys\nfrom {0} import {1}\nif __name__ == '__main__':\n    sys.exit({2}())\n"


class Tree:
    def __init__(self, top: Path, python: str) -> None:
        self.top, self.python, self.site = top, python, f"lib/python{python}/site-packages"
        self.rows: List[List[Any]] = []

    def put(self, name: str, content: Iterable[bytes], is_program: bool = False) -> None:
        path = self.top / name
        if ".." in Path(name).parts or "//" in name or name.startswith("/"):
            raise ValueError(f"{name} would lie outside the venv")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.writelines(content)
        path.chmod(0o755 if is_program else 0o644)
        with path.open("rb") as written:
            self.rows.append([os.path.relpath(name, self.site), record_hash(pieces(written)), path.stat().st_size])

    def unpack(self, wheel: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> None:
        places = {"purelib": self.site, "platlib": self.site, "scripts": "bin", "data": ".",
                  "headers": f"include/site/python{self.python}/{name}"}
        data = re.fullmatch(r"[^/]+\.data/(\w+)/(.+)", member.filename)
        place, rest = (places[data[1]], data[2]) if data else (self.site, member.filename)
        with wheel.open(member) as file:
            if place == "bin":
                self.put(f"bin/{rest}", [re.sub(rb"\A#!pythonw?\s*?\n", lambda _: START, file.read())], True)
            else:
                self.put(f"{place}/{rest}", pieces(file), bool(member.external_attr >> 16 & 0o111))

    def add_entry_points(self, text: str) -> None:
        parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
        setattr(parser, "optionxform", str)
        parser.read_string(text)
        for section in {"console_scripts", "gui_scripts"} & set(parser.sections()):
            for name, value in parser[section].items():
                for module, function in re.findall(r"^([\w.]+)\s*:\s*([\w.]+)", value):
                    script = ENTRY.format(module, function.split(".")[0], function)
                    self.put(f"bin/{name}", [START, script.encode()], True)

    def finish(self) -> Dict[str, int]:
        """Another version of Python would have no use for this one's bytecode."""
        for path in [path for path in self.top.rglob("*") if path.is_file()]:
            os.utime(str(path), (TIME, TIME))
            if path.suffix == ".py" and self.python == "{}.{}".format(*sys.version_info):
                bytecode = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
                try:
                    py_compile.compile(str(path), str(bytecode), str(path.relative_to(self.top)), doraise=True)
                    os.utime(str(bytecode), (TIME, TIME))
                except py_compile.PyCompileError:  # a template, or a file for Python 2
                    pass
        return {str(path.relative_to(self.top)): path.stat().st_size for path in self.top.rglob("*") if path.is_file()}


def lay_out(path: Path, digest: str, tree: Tree) -> None:
    name, abi = plain(path.name.split("-")[0]), re.match(r"cp(\d)(\d+)", path.name.split("-")[-2])
    if abi and f"{abi[1]}.{abi[2]}" != tree.python:
        sys.exit(f"error: {path.name} is for Python {abi[1]}.{abi[2]}, and the venv has {tree.python}")
    with zipfile.ZipFile(str(path)) as wheel:
        (info,) = {each.split("/")[0] for each in wheel.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", each)}
        for member in wheel.infolist():
            if not member.filename.endswith("/") and member.filename != f"{info}/RECORD":
                tree.unpack(wheel, member, name)
        if f"{info}/entry_points.txt" in wheel.namelist():
            tree.add_entry_points(wheel.read(f"{info}/entry_points.txt").decode())
    tree.put(f"{tree.site}/{info}/INSTALLER", [b"armbuild\n"])
    record = io.StringIO()
    csv.writer(record).writerows([*tree.rows, [f"{info}/RECORD", "", ""]])
    tree.put(f"{tree.site}/{info}/RECORD", [record.getvalue().encode()])
    tree.put(f"{LISTS}/{digest}", [json.dumps({"name": name, "site": tree.site, "files": tree.finish()}).encode()])


def ensure(laid: Path, python: str, digest: str, wheel: Path) -> Listing:
    """Two builds may want the same at the same time."""
    listing = listing_of(laid / digest, digest)
    if listing and listing["site"] == Tree(laid, python).site:
        return listing
    with tempfile.TemporaryDirectory(dir=str(laid)) as scratch:
        draft = Path(scratch, "draft")
        try:
            lay_out(wheel, digest, Tree(draft, python))
        except (zipfile.BadZipFile, configparser.Error, KeyError, ValueError) as error:
            sys.exit(f"error: {wheel.name} is no proper wheel: {error}")
        listing = listing_of(draft, digest)
        if listing_of(laid / digest, digest) != listing:
            shutil.rmtree(str(laid / digest), ignore_errors=True)
            try:
                draft.rename(laid / digest)
            except OSError:
                if not (laid / digest).is_dir():
                    raise
    assert listing
    return listing


def place(source: Path, names: Dict[str, Path], put: Callable[[str, str], Any]) -> None:
    """This Python may keep its bytecode apart from the sources."""
    for name, to in names.items():
        if to.parent.name == "__pycache__" and to.suffix == ".pyc":
            to = Path(util.cache_from_source(str(to.parent.with_name(to.name.rsplit(".", 2)[0] + ".py"))))
        to.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(str(to)):
            to.unlink()
        put(str(source / name), str(to))


def place_for_build(source: Path, listing: Listing, modules: Path) -> None:
    """As copies, since a build may write to them."""
    names = {name: modules / re.sub(f"^{listing['site']}/", "site/", name) for name in listing["files"]}
    place(source, names, shutil.copy2)
    if listing["name"] in NATIVE_TOOLS | {"meson"}:
        for script in (path for path in names.values() if path.parent == modules / "bin"):
            content = script.read_bytes()
            if content.startswith(START):
                script.write_bytes(content.replace(b'/python"', b'/native-python"', 1))


def fit_out_modules(modules: Path, python: str) -> None:
    for folder in ("bin", "site"):
        (modules / folder).mkdir(parents=True, exist_ok=True)
    shutil.copy(isolation.__file__, str(modules / "site/sitecustomize.py"))
    for name, program in (("python", python), ("native-python", sys.executable)):
        (modules / "bin" / name).write_text(f'#!/bin/sh\nexec {shlex.quote(program)} "$@"\n')
        (modules / "bin" / name).chmod(0o755)


def main(laid: str, version: str, purpose: str, where: str, python: str, *wheels: str) -> None:
    warnings.simplefilter("ignore")  # of the packages' code
    os.environ.pop("SOURCE_DATE_EPOCH", None)  # or bytecode is checked by its source's hash
    for digest, wheel in (each.split("=", 1) for each in wheels):
        listing = ensure(Path(laid), version, digest, Path(wheel))
        if purpose == "venv":
            place(Path(laid, digest), {name: Path(where, name) for name in [*listing["files"], f"{LISTS}/{digest}"]},
                  os.link)
        elif purpose == "modules":
            place_for_build(Path(laid, digest), listing, Path(where))
    if purpose == "modules":
        fit_out_modules(Path(where), python)
