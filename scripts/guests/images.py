"""Build the guests' images from Debian's packages: python3 images.py NAME..."""

import argparse
import fcntl
import hashlib
import os
import struct
from collections.abc import Callable
from pathlib import Path

import bootfiles
import rootfs
from host import call, require
from machines import DISK_SIZE, MACHINES, MIB, ROOT_OFFSET, ROOT_SIZE, TRANSFER_OFFSET, TRANSFER_SIZE, Machine

HERE = Path(__file__).resolve().parent
SECTOR = 512


def ensure(name: str) -> Machine:
    """Build whatever is missing or out of date for this guest."""
    machine = MACHINES[name]
    machine.directory.mkdir(parents=True, exist_ok=True)
    packages = " ".join([machine.suite, *rootfs.packages(machine)])
    sources = [HERE / f"{module}.py" for module in ("bootfiles", "images", "machines", "rootfs")]
    recipe = "".join(path.read_text() for path in [*sources, *sorted(rootfs.FILES.iterdir())])
    with open(machine.directory / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _step(machine, "unpacked", packages, rootfs.unpack)
        _step(machine, "assembled", recipe, _assemble)
    return machine


def _step(machine: Machine, name: str, inputs: str, action: Callable[[Machine], None]) -> None:
    stamp = machine.directory / f"{name}.stamp"
    digest = hashlib.sha256(inputs.encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    if os.geteuid():
        raise PermissionError(f"building the {machine.name} guest needs root, to keep its files' owners")
    require("mmdebstrap", "depmod", "mke2fs", "mkfs.btrfs")
    stamp.unlink(missing_ok=True)
    action(machine)
    stamp.write_text(digest)


def write_root_image(tree: Path, image: Path) -> None:
    _blank(image, DISK_SIZE, _partition_table())
    # Lazy initialization would have every boot spend its first minutes zeroing the disk.
    options = f"offset={ROOT_OFFSET},lazy_itable_init=0,lazy_journal_init=0,nodiscard"
    call("mke2fs", "-q", "-F", "-t", "ext4", "-E", options, "-d", tree, image, f"{ROOT_SIZE // 1024}k")


def _assemble(machine: Machine) -> None:
    rootfs.configure(machine)
    bootfiles.build(machine)
    write_root_image(machine.sysroot, machine.image("root"))
    if machine.has_btrfs:
        _blank(machine.image("btrfs"), 4096 * MIB)
        call("mkfs.btrfs", "-q", machine.image("btrfs"))


def _blank(image: Path, size: int, start: bytes = b"") -> None:
    # A new inode, so that a running guest keeps its old backing file.
    image.unlink(missing_ok=True)
    image.write_bytes(start)
    os.truncate(image, size)


def _partition_table() -> bytes:
    linux, raw_data = 0x83, 0xDA
    partitions = ((linux, ROOT_OFFSET, ROOT_SIZE), (raw_data, TRANSFER_OFFSET, TRANSFER_SIZE))
    table = b"".join(struct.pack("<4xB3xII", kind, offset // SECTOR, size // SECTOR)
                     for kind, offset, size in partitions)
    return bytes(446) + table.ljust(64, b"\0") + b"\x55\xaa"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=MACHINES)
    for name in parser.parse_args().names:
        print(ensure(name).directory)


if __name__ == "__main__":
    main()
