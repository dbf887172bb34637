"""Unpack Debian, and do the little of its package scripts' work that the guests need."""

import os
import shutil
import sys
from pathlib import Path

from host import call, require
from machines import Machine

FILES = Path(__file__).resolve().parent / "files"

# Every real image has apt, and with it libstdc++.
PACKAGES = """
    base-files base-passwd bash busybox-static coreutils dash debianutils diffutils e2fsprogs findutils grep gzip kmod
    libc-bin libstdc++6 mawk mount openssh-server procps python3 sed sudo tar util-linux
""".split()
COMPILING_PACKAGES = """
    check cmake g++ gcc libarchive-dev libcjson-dev libcurl4-openssl-dev libgit2-dev libyaml-dev make nettle-dev
    ninja-build patch pkgconf
""".split()

LINKS = {
    "etc/mtab": "../proc/self/mounts",
    "usr/bin/awk": "mawk",
    "usr/bin/which": "which.debianutils",
}
COMPILING_LINKS = {"usr/bin/c++": "g++", "usr/bin/cc": "gcc"}

SETTINGS = {
    "etc/hostname": "guest\n",
    "etc/hosts": "127.0.0.1 localhost guest\n",
    "etc/resolv.conf": "",
    "etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
    "etc/pam.d/common-account": "account required pam_permit.so\n",
    "etc/pam.d/common-auth": "auth required pam_deny.so\n",
    "etc/pam.d/common-password": "password required pam_deny.so\n",
    "etc/pam.d/common-session": "session required pam_permit.so\n",
    "etc/pam.d/common-session-noninteractive": "session required pam_permit.so\n",
    "etc/sudoers.d/pi": "pi ALL=(ALL:ALL) NOPASSWD: ALL\n",
}


def kernel_version(root: Path) -> str:
    (modules,) = (root / "usr/lib/modules").iterdir()
    return modules.name


def packages(machine: Machine) -> list[str]:
    return [*PACKAGES, *(COMPILING_PACKAGES if machine.has_compilers else ()), machine.kernel_package]


def unpack(machine: Machine) -> None:
    root = machine.sysroot
    if root.exists():
        shutil.rmtree(root)
    call("mmdebstrap", "--variant=extract", f"--arch={machine.architecture}",
         "--include=" + ",".join(packages(machine)), machine.suite, root)
    # These name the host's mirror and proxy, and the guest has no network.
    shutil.rmtree(root / "etc/apt")
    _merge_usr(root)
    _make_links_relative(root)
    call("depmod", "-b", root, kernel_version(root))
    _compile_python_library(machine)


def configure(machine: Machine) -> None:
    root = machine.sysroot
    for name, target in (LINKS | COMPILING_LINKS if machine.has_compilers else LINKS).items():
        (root / name).unlink(missing_ok=True)
        (root / name).symlink_to(target)
    for name, text in SETTINGS.items():
        (root / name).write_text(text)
        (root / name).chmod(0o440 if "sudoers" in name else 0o644)
    for script, name in (("init.sh", "init"), ("agent.sh", "guest-agent")):
        shutil.copyfile(FILES / script, root / "usr/sbin" / name)
        (root / "usr/sbin" / name).chmod(0o755)
    for directory in ("home/pi", "mnt", "opt", "usr/local/bin"):
        (root / directory).mkdir(parents=True, exist_ok=True)
    fstab = ""
    if machine.has_btrfs:
        (root / "mnt/btrfs").mkdir(exist_ok=True)
        fstab = "/dev/vdb /mnt/btrfs btrfs defaults 0 0\n"
    (root / "etc/fstab").write_text(fstab)
    _add_users(root)
    # The Pi's clock starts in 1970. Were CMake's own modules newer, Ninja would reconfigure for ever.
    call("find", root, "-exec", "touch", "--no-dereference", "--date=@1", "{}", "+")


def _compile_python_library(machine: Machine) -> None:
    """Otherwise the guest does it, anew in every overlay, and at every start for a user who cannot write there."""
    python = (machine.sysroot / "usr/bin/python3").resolve()
    command: list[str | Path] = [sys.executable]
    if python.name != f"python3.{sys.version_info.minor}":  # bytecode is for one version
        emulator = "qemu-aarch64" if machine.architecture == "arm64" else "qemu-arm"
        require(emulator)
        command = [emulator, "-L", machine.sysroot, python]
    call(*command, "-I", "-B", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash",
         "-d", f"/usr/lib/{python.name}", machine.sysroot / "usr/lib" / python.name)


def _add_users(root: Path) -> None:
    users = "pi:*:1000:1000::/home/pi:/bin/bash\nsshd:*:100:65534::/run/sshd:/bin/false\n"
    for name, line in (("passwd", users), ("group", "pi:*:1000:\n")):
        system = (root / f"usr/share/base-passwd/{name}.master").read_text()
        (root / "etc" / name).write_text(system + line)
    os.chown(root / "home/pi", 1000, 1000)


def _merge_usr(root: Path) -> None:
    for name in ("bin", "sbin", "lib"):
        if not (root / name).is_symlink():
            call("cp", "-al", root / name, root / "usr")
            shutil.rmtree(root / name)
            (root / name).symlink_to(f"usr/{name}")


def _make_links_relative(root: Path) -> None:
    """In a sysroot, an absolute link would lead to the host's files."""
    for path in list((root / "usr").rglob("*")):
        if path.is_symlink() and path.readlink().is_absolute():
            target = root / path.readlink().relative_to("/")
            path.unlink()
            path.symlink_to(os.path.relpath(target, path.parent))
