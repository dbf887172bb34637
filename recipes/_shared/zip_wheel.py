"""Makes a wheel of a folder, a megabyte at a time. The `wheel` package would hold its largest library in memory twice.

usage: zip_wheel.py DIRECTORY

Each folder NAME.whl.tree in there becomes NAME.whl. Any Python will do, so it need not be an emulated one.
"""

import base64
import csv
import hashlib
import io
import shutil
import sys
import zipfile
from pathlib import Path
from typing import IO, Tuple

PIECE = 1 << 20


def add(wheel: zipfile.ZipFile, name: str, content: IO[bytes], size: int, mode: int) -> Tuple[str, str, int]:
    """Returns its row of the RECORD."""
    entry = zipfile.ZipInfo(name)  # with no time, so that the same files give the same wheel
    entry.compress_type, entry.file_size, entry.external_attr = zipfile.ZIP_DEFLATED, size, mode << 16
    digest = hashlib.sha256()
    with wheel.open(entry, "w") as packed:
        for piece in iter(lambda: content.read(PIECE), b""):
            digest.update(piece)
            packed.write(piece)
    return name, "sha256=" + base64.urlsafe_b64encode(digest.digest()).decode().rstrip("="), size


def zip_tree(tree: Path, path: Path) -> None:
    (info,) = tree.glob("*.dist-info")
    record = f"{info.name}/RECORD"
    files = [file for file in tree.rglob("*") if file.is_file() and file != tree / record]
    rows = io.StringIO()
    table = csv.writer(rows, lineterminator="\n")
    with zipfile.ZipFile(str(path), "w") as wheel:
        for file in sorted(files, key=lambda file: (info in file.parents, file)):
            with file.open("rb") as content:
                status = file.stat()
                table.writerow(add(wheel, str(file.relative_to(tree)), content, status.st_size, status.st_mode))
        table.writerow((record, "", ""))
        text = rows.getvalue().encode()
        add(wheel, record, io.BytesIO(text), len(text), 0o100644)


def main(directory: str) -> None:
    for tree in Path(directory).glob("*.whl.tree"):
        zip_tree(tree, tree.with_suffix(""))
        shutil.rmtree(str(tree))


if __name__ == "__main__":
    main(sys.argv[1])
