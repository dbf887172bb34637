"""A stand-in for the crate registry, of Debian's librust packages."""

import json
import subprocess
from pathlib import Path

from archive import Archive
from listing import plain_environment
from sdists import unpack


def make_cargo_home(names: list[str], archive: Archive, home: Path, draft: Path) -> Path:
    """Returns the folder, which works once it is moved to `home`."""
    for package in archive.crates(names):
        subprocess.check_call(["dpkg-deb", "--extract", package, draft / "root"])
    made = draft / home.name
    made.mkdir()
    # Inside, since armbuild's copy of a system sees only CARGO_HOME.
    (draft / "root/usr/share/cargo/registry").rename(made / "crates")
    (made / "config.toml").write_text('[source.crates-io]\nreplace-with = "debian"\n\n'
                                      f"[source.debian]\ndirectory = {json.dumps(str(home / 'crates'))}\n")
    return made


def count_crates(sdist: Path, manifest: str, home: Path, draft: Path) -> int:
    """Fails if the project's crates do not resolve. Compiles nothing."""
    found = subprocess.check_output(
        ["cargo", "metadata", "--offline", "--quiet", "--format-version=1", "--config", home / "config.toml",
         "--manifest-path", unpack(sdist, draft / "tree") / manifest],
        env={**plain_environment(), "CARGO_HOME": str(draft / "home")})
    return len(json.loads(found)["packages"])
