"""The ELF files in a wheel, in a .tar.gz, or in a list of paths."""

import shutil
import tarfile
import zipfile
from pathlib import Path
from typing import IO, Iterator, Tuple

ELF_MAGIC = b"\x7fELF"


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


def programs(source: Path) -> Iterator[Tuple[str, IO[bytes]]]:
    """Each with what follows its magic number."""
    for name, content in members(source):
        with content:
            if content.read(4) == ELF_MAGIC:
                yield name, content


def unpack_programs(source: Path, directory: Path) -> Iterator[Tuple[str, Path]]:
    for name, rest in programs(source):
        path = directory.joinpath(*(part for part in name.split("/") if part != ".."))
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.write(ELF_MAGIC)
            shutil.copyfileobj(rest, file)
        yield name, path
