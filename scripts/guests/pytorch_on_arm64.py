"""Runs armbuild, CMake and Clang as arm64 programs under qemu-user, on the heaviest part of PyTorch.

It takes hours, and can be resumed. Needs Linux 6.7, where a namespace can have its own binfmt_misc.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

from cross import CHECKOUT, install_tree
from host import call, require
from machines import AARCH64, cache_directory
from scenario import expect

ARMBUILD = os.environ.get("ARMBUILD", str(CHECKOUT / "build/armbuild"))
OPTIONS = ("--profile", "rpi-4", "--swap", "off")
HEAVIEST = 20
OWN_PACKAGES = """?essential mawk g++ cmake ninja-build dpkg-dev patch python3-venv libyaml-dev libcjson-dev nettle-dev
    libgit2-dev libarchive-dev libcurl4-openssl-dev""".split()
CORTEX_A72 = ("processor\t: {}\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n"
              "CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n")
# The rule matches a 64-bit ELF file for machine 183, and lasts only as long as the namespace.
ENTER = r"""
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
printf '%s' ":arm64:M:18:\xb7\x00::$2:F" >/proc/sys/fs/binfmt_misc/register
for name in dev proc sys; do mkdir -p "$1/$name"; mount --rbind "/$name" "$1/$name"; done
mount --bind "$1/cpuinfo" "$1/proc/cpuinfo"
root=$1; shift 2
exec chroot "$root" env -i HOME=/root PATH=/usr/local/bin:/usr/bin QEMU_CPU=cortex-a72 "$@"
"""


def make_root(root: Path) -> None:
    require("mmdebstrap", "qemu-aarch64-static")
    plan = json.loads(call(ARMBUILD, "plan", *OPTIONS, "--bundle", "off", "--json"))
    packages = [f"--include={name}" for name in (*OWN_PACKAGES, *plan["build_packages"])]
    call("sh", CHECKOUT / "recipes/_shared/unpack-root.sh", root, "trixie", "arm64", "stay",
         CHECKOUT / "systems/keys/debian.asc", *packages)
    (root / "cpuinfo").write_text("".join(CORTEX_A72.format(core) for core in range(os.cpu_count() or 1)))
    stage = install_tree(root, AARCH64.triplet, AARCH64.clang_flags, root.with_name("build"), "PREFIX=/usr/local",
                         "install")
    shutil.copytree(stage, root, dirs_exist_ok=True)
    # apt is not what is being tried, and is slow there.
    call("env", f"XDG_CACHE_HOME={root}/root/.cache", ARMBUILD, *OPTIONS, "--system", "debian:trixie",
         "--workdir", root.with_name("fetched"), "--until", "fetch")


def inside(root: Path, *command: str) -> str:
    emulator = str(shutil.which("qemu-aarch64-static"))
    return call("unshare", "--map-root-user", "--mount", "sh", "-ec", ENTER, "sh", root, emulator, *command)


def heaviest_objects() -> list[str]:
    lines = (CHECKOUT / "recipes/pytorch/costs-clang.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line.endswith(".o")]
    return [row[2] for row in sorted(rows, key=lambda row: -int(row[0]))[:HEAVIEST]]


def pytorch_on_arm64() -> None:
    root = cache_directory() / "pytorch-arm64/root"
    root.parent.mkdir(parents=True, exist_ok=True)
    make_root(root)
    armbuild = ("armbuild", *OPTIONS, "--workdir", "/root/work", "--out", "/root/out")
    plan = json.loads(inside(root, "armbuild", "plan", *armbuild[1:], "--json"))
    expect(inside(root, "uname", "-m") == "aarch64\n" and not plan["cross"], "it is a native build on aarch64")
    build = root / "root/work/source/build"
    for targets, results in ((["c10"], ["lib/libc10.so"]), (heaviest_objects(),) * 2):
        inside(root, *armbuild, "--target", ",".join(targets))
        for name in results:
            header = subprocess.check_output(["readelf", "--file-header", build / name], text=True)
            expect("AArch64" in header, f"{Path(name).name} is made", header)
    (system,) = build.glob("CMakeFiles/*/CMakeSystem.cmake")
    expect('CMAKE_CROSSCOMPILING "FALSE"' in system.read_text(), "CMake took it for a native build", system.read_text())
