"""The ELF files in a wheel, in a .tar.gz, or in a list of paths."""

import tarfile
import zipfile
from pathlib import Path
from typing import IO, Iterator, Tuple


def members(source: Path) -> Iterator[Tuple[str, IO[bytes]]]:
    if source.suffix == ".whl":
        with zipfile.ZipFile(str(source)) as wheel:
            for name in wheel.namelist():
                yield name, wheel.open(name)
    elif source.name.endswith(".tar.gz"):
        with tarfile.open(str(source), "r|gz") as archive:
            for member in archive:
                content = archive.extractfile(member) if member.isfile() else None
                if content:
                    yield member.name, content
    else:
        for path in map(Path, source.read_text().splitlines() if source.exists() else ()):
            if path.is_file():
                yield str(path), path.open("rb")


def programs(source: Path) -> Iterator[Tuple[str, Iterator[bytes]]]:
    """Each with its content, in pieces: one library may be larger than a board's memory."""
    def pieces(content: IO[bytes]) -> Iterator[bytes]:
        yield b"\x7fELF"
        yield from iter(lambda: content.read(1 << 20), b"")

    for name, content in members(source):
        with content:
            if content.read(4) == b"\x7fELF":
                yield name, pieces(content)
