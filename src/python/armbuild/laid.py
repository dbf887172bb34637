"""A wheel that has been laid out as it lies in a venv, with its bytecode. A list of its files goes with it.

usage: laid X.Y NAME=DIGEST...

That runs in a venv on the board. It takes each of those wheels that the venv lacks from the venvs beside it, as hard
links. It prints "lacked DIGEST" for each, and "lacks DIGEST" too if none of them has it.
"""

import csv
import json
import os
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Any, Dict, Optional

from .wheels import plain

LISTS = ".armbuild/packages"
# Every file has this time, which its bytecode names. So an edit shows without the file being read.
TIME = 1600000000

Listing = Dict[str, Any]  # name, site, and files with their sizes


def listing_of(top: Path, digest: str) -> Optional[Listing]:
    """None unless all of it is there, as it was."""
    try:
        listing: Listing = json.loads((top / LISTS / digest).read_text())
        for name, size in listing["files"].items():
            status = os.stat(f"{top}/{name}")
            if status.st_size != size or int(status.st_mtime) != TIME:
                return None
    except (OSError, ValueError):
        return None
    return listing


def remove(site: Path, name: str) -> None:
    """Whatever version is there, whoever has installed it."""
    for info in (path for path in site.glob("*.dist-info") if plain(path.name.split("-")[0]) == name):
        lines = (info / "RECORD").read_text(errors="replace").splitlines() if (info / "RECORD").is_file() else []
        for path in (Path(os.path.normpath(str(site / row[0]))) for row in csv.reader(lines) if row):
            if Path(sys.prefix) in path.parents and path.is_file():
                path.unlink()
        shutil.rmtree(str(info))


def link(listing: Listing, digest: str, source: Path, venv: Path) -> None:
    for name in [*listing["files"], f"{LISTS}/{digest}"]:
        to = f"{venv}/{name}"
        os.makedirs(os.path.dirname(to), exist_ok=True)
        if os.path.lexists(to):
            os.unlink(to)
        os.link(f"{source}/{name}", to)


def main(python: str, *wheels: str) -> None:
    venv, site = Path(sys.prefix), Path(sysconfig.get_path("purelib"))
    if python != "{}.{}".format(*sys.version_info):
        sys.exit("the packages are for Python {}, and this is {}.{}".format(python, *sys.version_info))
    for name, digest in (each.split("=") for each in wheels):
        if listing_of(venv, digest):
            continue
        print("lacked", digest)
        remove(site, name)
        for other in venv.parent.iterdir():
            listing = listing_of(other, digest)
            if listing:
                link(listing, digest, other, venv)
                break
        else:
            print("lacks", digest)
