"""Holds every file of a wheel against the wheel's own record of it."""

import csv
import os
import sys
import zipfile
import zlib

from .wheels import info_file, pieces, record_hash


def check(wheel: zipfile.ZipFile) -> None:
    names = set(wheel.namelist())
    for row in filter(None, csv.reader(info_file(wheel, "RECORD").decode().splitlines())):
        name, wanted = row[0], "".join(row[1:2]).rstrip("=")
        if name not in names:
            raise ValueError(f"{name} is missing")
        with wheel.open(name) as content:  # also without a hash, for the archive's own checksum
            found = record_hash(pieces(content), wanted.partition("=")[0] or "sha256")
        if "=" in wanted and found != wanted:
            raise ValueError(f"{name} is not what its RECORD says")


def main(path: str) -> None:
    try:
        with zipfile.ZipFile(path) as wheel:
            check(wheel)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
        sys.exit(f"error: {os.path.basename(path)} is damaged: {error}; copy or download it again")
