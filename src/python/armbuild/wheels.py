"""Wheels: their names, their metadata, their RECORD, and those that a system keeps."""

import base64
import csv
import email
import hashlib
import io
import re
import sys
import sysconfig
import zipfile
from pathlib import Path
from typing import IO, Dict, Iterable, Iterator, List

WHEEL = "Wheel-Version: 1.0\nGenerator: armbuild\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def plain(name: str) -> str:
    """packaging's canonicalize_name, which is also needed to say that packaging is missing."""
    return re.sub(r"[-_.]+", "-", name).lower()


def pieces(file: IO[bytes]) -> Iterator[bytes]:
    """One library may be larger than a board's memory."""
    return iter(lambda: file.read(1 << 20), b"")


def record_hash(content: Iterable[bytes], algorithm: str = "sha256") -> str:
    digest = hashlib.new(algorithm)
    for piece in content:
        digest.update(piece)
    return f"{algorithm}={base64.urlsafe_b64encode(digest.digest()).decode().rstrip('=')}"


def info_file(wheel: zipfile.ZipFile, name: str) -> bytes:
    found = {each for each in wheel.namelist() if re.fullmatch(r"[^/]+\.dist-info/" + name, each)}
    if len(found) != 1:
        raise ValueError(f"it does not have one {name}")
    return wheel.read(found.pop())


def requirements_of(path: Path) -> List[str]:
    with zipfile.ZipFile(str(path)) as wheel:
        try:
            text = info_file(wheel, "METADATA").decode(errors="replace")
        except ValueError:
            sys.exit(f"error: {path.name} does not have one METADATA file")
    return email.message_from_string(text).get_all("Requires-Dist") or []


def write_wheel(directory: Path, name: str, version: str, files: Dict[str, bytes], info: Dict[str, str]) -> Path:
    stem = f"{plain(name).replace('-', '_')}-{version}"
    info = {"METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n", "WHEEL": WHEEL, **info}
    files = {**files, **{f"{stem}.dist-info/{file}": text.encode() for file, text in info.items() if text}}
    record = io.StringIO()
    csv.writer(record).writerows([file, record_hash([content]), len(content)] for file, content in files.items())
    files[f"{stem}.dist-info/RECORD"] = f"{record.getvalue()}{stem}.dist-info/RECORD,,\n".encode()
    wheel = directory / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for file, content in files.items():
            entry = zipfile.ZipInfo(file)  # with no time, so that the same files give the same wheel
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def system_wheels(root: str = "") -> Dict[str, Path]:
    """Those for ensurepip, by name; that root's come before this Python's. A private root has no other pip."""
    folders = [Path(sysconfig.get_path("stdlib"), "ensurepip/_bundled"), Path(sys.base_prefix, "share/python-wheels"),
               Path(root or sys.prefix, "usr/share/python-wheels")]
    return {path.name.split("-")[0]: path for folder in folders for path in sorted(folder.glob("*.whl"))}
