"""Holds every file of a wheel against the wheel's own record of it.

usage: wheel_check.py WHEEL
"""

import base64
import csv
import hashlib
import sys
import zipfile
import zlib
from pathlib import Path
from typing import Optional


def fault_in(wheel: zipfile.ZipFile) -> Optional[str]:
    names = set(wheel.namelist())
    records = [name for name in names if name.endswith(".dist-info/RECORD") and name.count("/") == 1]
    if len(records) != 1:
        return "it does not have one RECORD"
    for row in filter(None, csv.reader(wheel.read(records[0]).decode().splitlines())):
        name, (algorithm, _, wanted) = row[0], "".join(row[1:2]).partition("=")
        if name not in names:
            return f"{name} is missing"
        digest = hashlib.new(algorithm or "sha256")
        with wheel.open(name) as content:
            while True:
                piece = content.read(1 << 20)
                if not piece:
                    break
                digest.update(piece)
        if wanted and base64.urlsafe_b64encode(digest.digest()).decode().rstrip("=") != wanted.rstrip("="):
            return f"{name} is not what its RECORD says"
    return None


def main(path: Path) -> None:
    try:
        with zipfile.ZipFile(str(path)) as wheel:
            fault = fault_in(wheel)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
        fault = str(error)
    if fault:
        sys.exit(f"error: {path.name} is damaged: {fault}; copy or download it again")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
