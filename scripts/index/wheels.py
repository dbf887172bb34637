"""Makes the wheels of pure packages, which the public index has ready."""

import base64
import hashlib
import os
import re
import subprocess
import sys
import zipfile
from email.parser import BytesHeaderParser
from pathlib import Path

from archive import Archive
from sdists import unpack

WHEEL = b"Wheel-Version: 1.0\nGenerator: armbuild\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def files_in(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}


def pack(site: Path, info: Path, tops: list[Path], draft: Path) -> Path:
    """`info` is an installed .dist-info or .egg-info, and `tops` are the modules and packages beside it."""
    described = files_in(info)
    metadata = described.get("METADATA") or described["PKG-INFO"]
    headers = BytesHeaderParser().parsebytes(metadata)
    stem = f"{re.sub(r'[-_.]+', '_', headers['Name']).lower()}-{headers['Version']}"
    content = {}
    while tops:
        path = tops.pop()
        if path.is_dir():  # Also a link to one.
            tops += path.iterdir()
        elif path.exists() and path.suffix not in (".pyc", ".so"):
            content[str(path.relative_to(site))] = path.read_bytes()
    content = dict(sorted(content.items()))
    content.update({f"{stem}.dist-info/METADATA": metadata, f"{stem}.dist-info/WHEEL": WHEEL})
    content.update({f"{stem}.dist-info/{name}": data for name, data in described.items()
                    if name.startswith(("entry_points", "LICEN", "COPYING"))})
    record = ""
    for name, data in content.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record += f'"{name}",sha256={digest},{len(data)}\n'
    content[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    wheel = draft / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in content.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
    return wheel


def pack_site(site: Path, draft: Path) -> Path:
    (info,) = site.glob("*-info")
    return pack(site, info, [path for path in site.iterdir() if path != info], draft)


def from_debian(names: str, archive: Archive, draft: Path) -> Path:
    for package in archive.binaries(names.split()):
        subprocess.check_call(["dpkg-deb", "--extract", package, draft / "root"])
    site = draft / "root/usr/lib/python3/dist-packages"
    if names == "flit":  # The package has the front end too, which no build needs.
        return pack(site, next(site.glob("flit_core-*-info")), [site / "flit_core"], draft)
    return pack_site(site, draft)


def from_conda_forge(package: str, archive: Archive, draft: Path) -> Path:
    subprocess.check_call(["micromamba", "create", "--quiet", "--yes", "--no-deps", "--prefix", draft / "root",
                           "--root-prefix", archive.downloads / "conda", "--channel", "conda-forge", package])
    return pack_site(next((draft / "root").glob("**/*.dist-info")).parent, draft)


def from_source(name: str, archive: Archive, draft: Path) -> Path:
    """For a project whose back end is setuptools."""
    back_end = unpack(archive.source("setuptools"), draft / "setuptools")
    tree = unpack(archive.source(name), draft / "tree")
    build = "import sys, setuptools.build_meta as back_end; back_end.build_wheel(sys.argv[1])"
    subprocess.run([sys.executable, "-S", "-c", build, draft], cwd=tree, check=True, stdout=subprocess.DEVNULL,
                   env={**os.environ, "PYTHONPATH": str(back_end)})
    return next(draft.glob("*.whl"))
