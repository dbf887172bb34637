"""Makes an sdist of an upstream tarball. packages.toml says what is changed."""

import os
import re
import shutil
import subprocess
import sys
from email.parser import BytesHeaderParser
from pathlib import Path
from typing import Any

from archive import Archive


def unpack(tarball: Path, folder: Path) -> Path:
    folder.mkdir(parents=True)
    subprocess.check_call(["tar", "-xf", tarball, "-C", folder, "--strip-components=1", "--no-same-owner"])
    return folder


def make_sdist(name: str, entry: dict[str, Any], archive: Archive, files: Path, draft: Path) -> Path:
    """`files` has the wheel of Cython."""
    tarball = archive.source(entry["source"])
    tree = unpack(tarball, draft / "tree")
    if not (tree / "PKG-INFO").exists():
        # From 2.2 on, a missing Requires-Dist would say that there is none.
        version = re.split(r"\+|\.orig", tarball.name.split("_")[1])[0]
        (tree / "PKG-INFO").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    if "add" in entry:
        place, source, folder = entry["add"]
        shutil.copytree(unpack(archive.source(source), draft / "added") / folder, tree / place)
    if "cythonize" in entry:
        (cython,) = files.glob("cython-3.0.*.whl")
        shutil.unpack_archive(cython, draft / "cython", "zip")
        subprocess.check_call([sys.executable, "-S", "-m", "cython", "--cplus", entry["cythonize"]], cwd=tree,
                              env={**os.environ, "PYTHONPATH": str(draft / "cython")})
    if "manifest" in entry:
        (tree / entry["manifest"]).with_name("Cargo.lock").unlink(missing_ok=True)
    if "patches" in entry:
        debian = unpack(archive.source(entry["source"], "debian"), draft / "debian")
        for patch in entry["patches"]:
            subprocess.check_call(["patch", "-p1", "--silent", "--no-backup-if-mismatch", "-d", tree,
                                   "-i", debian / "patches" / patch])
    if entry.get("locked"):
        subprocess.check_call(["cargo", "generate-lockfile", "--offline", "--quiet", "--manifest-path",
                               tree / entry["manifest"], "--config", files.with_name("cargo") / "config.toml"],
                              env={**os.environ, "CARGO_HOME": str(draft / "home")})
    version = BytesHeaderParser().parsebytes((tree / "PKG-INFO").read_bytes())["Version"]
    top = tree.rename(draft / f"{name.replace('-', '_')}-{version}").name
    sdist = draft / f"{top}.tar.gz"
    subprocess.check_call(["tar", "-cf", sdist, "--use-compress-program=gzip -1n", "--sort=name", "--owner=0",
                           "--group=0", "-C", draft, top])
    return sdist
