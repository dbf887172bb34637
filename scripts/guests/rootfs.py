"""Unpack Debian, and do the little of its package scripts' work that the guests need."""

import compileall
import os
import shutil
from pathlib import Path
from py_compile import PycInvalidationMode

from host import call
from machines import Machine

FILES = Path(__file__).resolve().parent / "files"

PACKAGES = """
    base-files base-passwd bash busybox-static check cmake coreutils dash debianutils diffutils e2fsprogs
    findutils g++ gcc grep gzip kmod libc-bin libcjson-dev libyaml-dev make mawk mount nettle-dev
    libarchive-dev libcurl4-openssl-dev libgit2-dev ninja-build openssh-server patch pkgconf procps python3 sed sudo
    tar util-linux
""".split()

LINKS = {
    "etc/mtab": "../proc/self/mounts",
    "usr/bin/awk": "mawk",
    "usr/bin/c++": "g++",
    "usr/bin/cc": "gcc",
    "usr/bin/which": "which.debianutils",
}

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


def unpack(machine: Machine) -> None:
    root = machine.sysroot
    if root.exists():
        shutil.rmtree(root)
    call("mmdebstrap", "--variant=extract", f"--arch={machine.architecture}",
         "--include=" + ",".join([*PACKAGES, machine.kernel_package]), "bookworm", root)
    # These name the host's mirror and proxy, and the guest has no network.
    shutil.rmtree(root / "etc/apt")
    _merge_usr(root)
    _make_links_relative(root)
    call("depmod", "-b", root, kernel_version(root))
    # Otherwise Python compiles its library under emulation, anew in every overlay.
    compileall.compile_dir(root / "usr/lib/python3.11", ddir="/usr/lib/python3.11", quiet=2, workers=0,
                           invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)


def configure(machine: Machine) -> None:
    root = machine.sysroot
    for name, target in LINKS.items():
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
