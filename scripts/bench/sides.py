"""The whole builds of PyTorch that `race` compares. Each sets itself up in a folder, and returns its command."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import yaml
from workdirs import ARMBUILD, CHECKOUT

sys.path[:0] = [str(CHECKOUT / "scripts"), str(CHECKOUT / "scripts/guests")]
from native_pytorch import I386, Root  # noqa: E402

Command = list[str | Path]

RELEASE = "8c8bc3b"
SPEED_FEATURES = yaml.safe_load((CHECKOUT / "recipes/pytorch/speed.yaml").read_bytes())["features"]
BOARD_MIB = 400
HELPER_PORT = 36320
AMD64 = Root(Path(), "trixie", "amd64", "x86_64-linux-gnu", "x86_64", ("distcc",))
# What upstream's shape has of third-party code is too old for Debian 13's Python, and lacks these back ends.
OLDER_AMD64 = replace(AMD64, suite="bookworm", more_packages=("python3-pip",))
LEFT_OUT = "CUDA ROCM XPU DISTRIBUTED MKLDNN FBGEMM NNPACK PYTORCH_QNNPACK XNNPACK KINETO ITT NUMA".split()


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
    return [CHECKOUT / "scripts/killed-build", "--limit-mib", str(limit_mib), "--journal", folder / "work/journal",
            "--", *command]


def own_root(folder: Path, model: Root) -> Root:
    root = replace(model, path=folder / "root")
    if not (folder / "work").is_symlink():
        root.make()
        (folder / "work").symlink_to("root/root/work")
    forget_cached_pages(root.path)
    return root


def i386_ample(folder: Path) -> Command:
    return ["strace", "--follow-forks", "--seccomp-bpf", "--summary-only", "--trace=fsync,fdatasync,syncfs,sync",
            f"--output={folder}/syncs", *own_root(folder, I386).build_command()]


def without_avx(folder: Path, *options: str) -> Command:
    root = own_root(folder, AMD64)
    (root.path / "root/board.yaml").write_bytes((CHECKOUT / "scripts/bench/plain-x86.yaml").read_bytes())
    return root.build_command("--profile", "/root/board.yaml", *options)


def with_a_helper(folder: Path) -> Command:
    """The helper has a system of its own, and is outside the limit."""
    build = without_avx(folder, "--helpers", f"127.0.0.1:{HELPER_PORT}/2")
    (folder / "helper").mkdir(exist_ok=True)
    helper = own_root(folder / "helper", AMD64).path
    (helper / "usr/lib/distcc").mkdir(exist_ok=True)
    for name in "clang", "clang++":
        (helper / "usr/lib/distcc" / name).touch(0o755)  # distccd runs only what is named there
    daemon = shlex.join(["bwrap", "--die-with-parent", "--unshare-pid", "--unshare-user", "--uid", "1000",
                         "--bind", str(helper), "/",
                         "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "distccd", "--daemon", "--no-detach",
                         "--listen", "127.0.0.1", "--allow", "127.0.0.1", "--port", str(HELPER_PORT), "--jobs", "2",
                         "--log-stderr", "--log-level", "warning"])
    return ["sh", "-c", f'{daemon} & "$@"', "sh", *limited(folder, BOARD_MIB, build)]


def by_setup_py(folder: Path) -> Command:
    root = own_root(folder, OLDER_AMD64)
    source = root.path / "root/pytorch"
    if not source.exists():
        subprocess.check_output([CHECKOUT / "scripts/upstream-tree", folder / "upstream", "--help"])  # only the archive
        (archive,) = (folder / "upstream").rglob("*.tar.gz")
        subprocess.check_call(["tar", "--extract", "--no-same-owner", "--file", archive, "--directory", source.parent])
        source.with_name(archive.name.removesuffix(".tar.gz")).rename(source)
    settings = ["BUILD_TEST=0", "PYTORCH_BUILD_VERSION=2.6.0", "PYTORCH_BUILD_NUMBER=1",
                *(f"USE_{name}=0" for name in LEFT_OUT)]
    build = root.command("env", "-C", "/root/pytorch", *settings, "armbuild", "run", "--swap", "off", "--workdir",
                         "/root/work", "--", "python3", "setup.py", "bdist_wheel")
    verify = shlex.join([ARMBUILD, "verify", "--system", "debian:bookworm"])
    return ["sh", "-c", f'"$@" && {verify} {shlex.quote(str(source))}/dist/*.whl', "sh", *limited(folder, 3072, build)]


SIDES: dict[str, Callable[[Path], Command]] = {
    "rpi-zero": lambda folder: from_an_empty_cache(folder, "HEAD"),
    "release": lambda folder: from_an_empty_cache(folder, RELEASE),
    # What it makes would not pass the checks, so it ends with the packed wheel.
    "plain-gcc": lambda folder: from_an_empty_cache(
        folder, "HEAD", "--system", "raspios-gcc:trixie", "--until", "package",
        "--disable", ",".join(["clang", "numpy-wheel", *SPEED_FEATURES])),
    "i386-400": lambda folder: limited(folder, BOARD_MIB, own_root(folder, I386).build_command()),
    "i386-ample": i386_ample,
    "x86-64": without_avx,
    "helper": with_a_helper,
    "setup-py": by_setup_py,
}
