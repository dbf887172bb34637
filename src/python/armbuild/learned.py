"""Holds what builds have shown against what their packages were resolved by, and keeps what differs.

usage: learned KEPT [ID=WORKDIR...]

KEPT is the answer of `resolve`. It prints "again" if the requirements have to be resolved anew.
"""

import json
import zipfile
from pathlib import Path
from typing import Any, Dict, List, Set

from . import any_pip, project_metadata
from .any_pip import Board
from .finds import Find
from .wheels import info_file, plain

ASKED = "tmp/asked-for"  # in a work directory: what its back end wants besides


def on_the_board(lines: List[str], extras: Set[str]) -> Set[Any]:
    return {(plain(each.name), str(each.specifier), frozenset(each.extras), each.url)
            for each in any_pip.applicable(lines, extras)}


def news_of(package: Find, work: Path, extras: Set[str]) -> Dict[str, Any]:
    if (work / ASKED).is_file():
        asked = {*package.get("asked", []), *(work / ASKED).read_text().splitlines()}
        return {"asked": sorted(asked)} if asked != set(package.get("asked", [])) else {}
    for path in sorted(work.glob("package/*.whl"))[:1]:
        with zipfile.ZipFile(str(path)) as wheel:
            real = project_metadata.of_headers(info_file(wheel, "METADATA").decode(errors="replace"))
        # A recipe may add to what its wheel says, and pip would drop an sdist that belies its own name.
        requires = (real["requires"] or []) + (package["requires"] if package["way"] == "recipe" else [])
        names = {} if package["is_listed"] else {"name": plain(real["name"]), "version": real["version"]}
        if (on_the_board(requires, extras) != on_the_board(package["requires"], extras)
                or any(package[key] != value for key, value in names.items())):
            return {**names, "requires": sorted(set(requires)), "extras": real["extras"]}
    return {}


def main(kept: str, *pairs: str) -> None:
    resolution, works = json.loads(Path(kept).read_text()), dict(pair.split("=", 1) for pair in pairs)
    any_pip.load(Board(*resolution["board"]))
    extras = {name: set(each) for name, each in resolution["extras"].items()}
    for requirement in any_pip.parse(line for each in resolution["packages"] for line in each["requires"] or []):
        extras.setdefault(plain(requirement.name), set()).update(requirement.extras)
    has_news = False
    for package in (each for each in resolution["packages"] if each["id"] in works):
        notes = Path(package["notes"])
        known = json.loads(notes.read_text()) if notes.is_file() else {}
        news = news_of(package, Path(works[package["id"]]), extras.get(package["name"], set()) | extras.get("", set()))
        if news:
            has_news = True
            any_pip.write_whole(notes, [json.dumps({**known, **news}).encode()])
    if has_news:
        any_pip.write_whole(Path(kept), [json.dumps({**resolution, "made_from": None}).encode()])
        print("again")
