"""Prints what is gone or changed in the venv that runs this, by the hashes that pip has recorded.

usage: venv_damage list|prune|record WHEEL... -- DEPENDENCY...

Only the wheels' names are read. A dependency may be the system's, or a version that the user chose. `prune` removes
each damaged package, so that it is installed anew. `record` takes a dependency's files for right: pip copies a
wheel's hashes unchecked, and those of a wheel that was patched are wrong.
"""

import base64
import csv
import hashlib
import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Iterator, List, Optional

VENV = Path(sys.prefix)
PACKAGES = Path(sysconfig.get_path("purelib"))


def project_of(name: str) -> str:
    return re.sub(r"[_.]+", "_", re.sub(r"\.(dist|egg)-info$", "", name).split("-")[0]).lower()


def release_of(name: str) -> List[str]:
    """Without its local part, which a wheel's name and its metadata may spell differently."""
    return re.findall(r"\d+", re.split(r"[-+]", name.partition("-")[2])[0])


def metadata_in(folder: Path, wheel: str) -> List[Path]:
    return [path for path in folder.glob("*-info") if project_of(path.name) == project_of(wheel)]


def recorded(metadata: Path) -> List[List[str]]:
    try:
        with (metadata / "RECORD").open(encoding="utf-8", newline="") as file:
            return [row for row in csv.reader(file) if len(row) == 3]
    except (OSError, ValueError, csv.Error):
        return []


def hash_of(name: str) -> Optional[str]:
    path, digest = PACKAGES / name, hashlib.sha256()
    if not (os.access(path, os.R_OK) and path.is_file()):
        return None
    with path.open("rb") as file:
        for chunk in iter(lambda: file.read(1 << 20), b""):
            digest.update(chunk)
    return "sha256=" + base64.urlsafe_b64encode(digest.digest()).decode().rstrip("=")


def record(metadata: Path) -> None:
    rows = [[name, digest and (hash_of(name) or ""), size] for name, digest, size in recorded(metadata)]
    with (metadata / "RECORD.new").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    (metadata / "RECORD.new").replace(metadata / "RECORD")


def damage(metadata: Path) -> Iterator[str]:
    rows = recorded(metadata)
    if not any(name == f"{metadata.name}/RECORD" for name, _, _ in rows):
        yield f"{metadata.name}/RECORD"
    for name, digest, _ in rows:
        if digest and hash_of(name) != digest:
            yield name


def remove(metadata: Path) -> None:
    for name, _, _ in recorded(metadata):
        path = Path(os.path.normpath(PACKAGES / name))
        if VENV in path.parents and os.path.lexists(path) and not path.is_dir():
            path.unlink()
    shutil.rmtree(str(metadata), ignore_errors=True)


def main(action: str, *words: str) -> None:
    wheels, dependencies = words[:words.index("--")], words[words.index("--") + 1:]
    if sys.prefix == sys.base_prefix:
        sys.exit("this is no venv")
    for wheel in wheels + dependencies:
        found = metadata_in(PACKAGES, wheel)
        if not found and (wheel in wheels or not any(metadata_in(Path(folder), wheel) for folder in sys.path)):
            print(wheel.split("-")[0])
        for metadata in found:
            if action == "record":
                if wheel in dependencies:
                    record(metadata)
                continue
            names = list(damage(metadata))
            if wheel in wheels and release_of(metadata.stem) != release_of(wheel):
                names.append(metadata.name)
            print(*names, sep="\n")
            if names and action == "prune":
                remove(metadata)


if __name__ == "__main__":  # on the board, which is sent only this file
    main(*sys.argv[1:])
