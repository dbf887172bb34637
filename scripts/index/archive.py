"""Files from Debian's archive, checked by apt against its signature, and downloaded once."""

import functools
import hashlib
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from debian_sources import KEYS, apt_with_sources, own_mirror

SUITE = "trixie"


class Archive:
    def __init__(self, top: Path) -> None:
        self.state, self.downloads = top / "apt", top / "downloads"
        self.downloads.mkdir(parents=True, exist_ok=True)

    @functools.cached_property
    def source_apt(self) -> list[str]:
        # With nothing installed, apt names all that a package needs.
        return [*apt_with_sources(self.state / "source", SUITE), "-oDir::State::Status=/dev/null",
                "-oDir::Cache::pkgcache=pkgcache.bin"]

    @functools.cached_property
    def binary_apt(self) -> list[str]:
        state = self.state / "binary"
        (state / "lists/partial").mkdir(parents=True, exist_ok=True)
        (state / "sources.list").write_text(f"deb [signed-by={KEYS}] {own_mirror()[0]} {SUITE} main\n")
        # A later option wins.
        apt = [*self.source_apt, f"-oDir::State::Lists={state}/lists", f"-oDir::Cache={state}",
               f"-oDir::Etc::SourceList={state}/sources.list"]
        subprocess.check_call([*apt, "-qq", "update"])
        return apt

    def fetch(self, line: str) -> Path:
        url, name, _, checksum = line.split()
        path = self.downloads / name
        if not path.exists() or checksum != f"SHA256:{hashlib.sha256(path.read_bytes()).hexdigest()}":
            draft = self.downloads / f"{name}.draft"
            draft.unlink(missing_ok=True)
            subprocess.run(["/usr/lib/apt/apt-helper", "-oAPT::Sandbox::User=root", "-oAcquire::Retries=3",
                            "download-file", url.strip("'"), draft, checksum], check=True, stdout=subprocess.DEVNULL)
            shutil.move(draft, path)
        return path

    def files(self, command: list[str], wanted: str) -> list[Path]:
        """Those of apt's command that have `wanted` in their name."""
        lines = subprocess.check_output([*command, "-qq", "--print-uris", "-oAcquire::ForceHash=SHA256"], text=True,
                                        cwd=self.state).splitlines()
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(self.fetch, [line for line in lines if line[0] == "'" and wanted in line.split()[1]]))

    def source(self, name: str, part: str = "orig") -> Path:
        """The part is `orig` for upstream's tarball, or `debian`."""
        command = [*self.source_apt, "source", "--only-source", name]
        return next(path for path in self.files(command, f".{part}.tar.") if path.suffix != ".asc")

    def binaries(self, names: list[str]) -> list[Path]:
        return self.files([*self.binary_apt, "download", *names], ".deb")

    def crates(self, names: list[str]) -> list[Path]:
        return self.files([*self.binary_apt, "install", "--no-install-recommends",
                           *(f"librust-{name}-dev" for name in names)], "librust-")
