"""The host's programs that the guests need."""

import os
import shutil
import subprocess
from pathlib import Path

PACKAGE_OF = {
    "clang": "clang",
    "depmod": "kmod",
    "ld.lld": "lld",
    "lintian": "lintian",
    "make": "make",
    "mke2fs": "e2fsprogs",
    "mkfs.btrfs": "btrfs-progs",
    "mmdebstrap": "mmdebstrap",
    "openssl": "openssl",
    "pkgconf": "pkgconf",
    "qemu-aarch64": "qemu-user",
    "qemu-aarch64-static": "qemu-user-static",
    "qemu-arm": "qemu-user",
    "qemu-arm-static": "qemu-user-static",
    "qemu-img": "qemu-utils",
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-system-arm": "qemu-system-arm",
    "ssh": "openssh-client",
}


def call(*command: str | Path) -> str:
    """Return a command's standard output; raise if it fails."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def require(*programs: str) -> None:
    """Install the packages of those programs that are missing."""
    install(*sorted({PACKAGE_OF[program] for program in programs if not shutil.which(program)}))


def install(*missing: str) -> None:
    if not missing:
        return
    sudo = ["sudo"] if os.geteuid() else []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"]
    # An unreachable third-party source fails the update, yet Debian's packages still install.
    subprocess.run([*apt, "update"], check=False)
    call(*apt, "install", "-y", "--no-install-recommends", *missing)
