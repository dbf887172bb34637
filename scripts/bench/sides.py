"""The whole builds of PyTorch that `race` compares. Each sets itself up in a folder, and returns its command."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import yaml
from workdirs import CHECKOUT

sys.path[:0] = [str(CHECKOUT / "scripts"), str(CHECKOUT / "scripts/guests")]
from native_pytorch import I386, Root  # noqa: E402

Command = list[str | Path]

RELEASE = "8c8bc3b"
SPEED_FEATURES = yaml.safe_load((CHECKOUT / "recipes/pytorch/speed.yaml").read_bytes())["features"]
BOARD_MIB = 400


def export(revision: str, to: Path) -> Path:
    """So that the checkout may change meanwhile."""
    if not to.exists():
        archive = subprocess.check_output(["git", "-C", CHECKOUT, "archive", f"--prefix={to.name}/", revision])
        subprocess.run(["tar", "-C", to.parent, "-x"], input=archive, check=True)
    return to


def from_an_empty_cache(folder: Path, revision: str, *options: str) -> Command:
    return ["env", f"XDG_CACHE_HOME={folder}/cache", f"XDG_CONFIG_HOME={CHECKOUT}/scripts/bench/config",
            export(revision, folder / "armbuild") / "scripts/run", "--profile", "rpi-zero", "--swap", "off",
            "--workdir", folder / "work", "--out", folder / "out", *options]


def forget_cached_pages(top: Path) -> None:
    """A cgroup does not pay for what others have read, and a board has no such help."""
    os.sync()
    for path in top.rglob("*"):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def limited(folder: Path, limit_mib: int, command: Command) -> Command:
    return [CHECKOUT / "scripts/killed-build", "--limit-mib", str(limit_mib), "--journal", folder / "work/journal", "--",
            *command]


def own_i386(folder: Path) -> Root:
    root = replace(I386, path=folder / "root")
    if not (folder / "work").is_symlink():
        I386.make()
        shutil.rmtree(root.path, ignore_errors=True)
        subprocess.check_call(["cp", "-a", I386.path, root.path])
        shutil.rmtree(root.path / "root/work", ignore_errors=True)
        (folder / "work").symlink_to("root/root/work")
    forget_cached_pages(root.path)
    return root


def i386_ample(folder: Path) -> Command:
    return ["strace", "--follow-forks", "--seccomp-bpf", "--summary-only", "--trace=fsync,fdatasync,syncfs,sync",
            f"--output={folder}/syncs", *own_i386(folder).build_command()]


SIDES: dict[str, Callable[[Path], Command]] = {
    "rpi-zero": lambda folder: from_an_empty_cache(folder, "HEAD"),
    "release": lambda folder: from_an_empty_cache(folder, RELEASE),
    # What it makes would not pass the checks, so it ends with the packed wheel.
    "plain-gcc": lambda folder: from_an_empty_cache(
        folder, "HEAD", "--system", "raspios-gcc:trixie", "--until", "package",
        "--disable", ",".join(["clang", "numpy-wheel", *SPEED_FEATURES])),
    "i386-400": lambda folder: limited(folder, BOARD_MIB, own_i386(folder).build_command()),
    "i386-ample": i386_ample,
}
