"""A guest's kernel, device tree and initrd."""

import lzma
import shutil
import stat
import struct
import zlib
from pathlib import Path

from host import call
from machines import Machine
from rootfs import FILES, kernel_version


def build(machine: Machine) -> None:
    version = kernel_version(machine.sysroot)
    kernel = (machine.sysroot / f"boot/vmlinuz-{version}").read_bytes()
    if machine.architecture == "armel":
        kernel = _uimage(_decompress(kernel))
    (machine.directory / "kernel").write_bytes(kernel)
    if machine.device_tree:
        source = machine.sysroot / f"usr/lib/linux-image-{version}" / machine.device_tree
        shutil.copyfile(source, machine.directory / machine.device_tree)
    (machine.directory / "initrd").write_bytes(_initrd(machine, version))


def _decompress(zimage: bytes) -> bytes:
    """Left to the emulated CPU, this takes seconds of every boot."""
    # The decompressor holds the bare magic number too; the stream's is followed by its CRC32 flag.
    start = zimage.index(b"\xfd7zXZ\x00\x00\x01")
    return lzma.LZMADecompressor().decompress(zimage[start:])


def _uimage(kernel: bytes) -> bytes:
    """QEMU would load a bare kernel at an address where only a zImage runs."""
    magic, address = 0x27051956, 0x8000
    linux, arm, type_kernel, uncompressed = 5, 2, 2, 0

    def header(checksum: int) -> bytes:
        return struct.pack(">7I4B32s", magic, checksum, 0, len(kernel), address, address, zlib.crc32(kernel),
                           linux, arm, type_kernel, uncompressed, b"Linux")

    return header(zlib.crc32(header(0))) + kernel


def _modules(machine: Machine, version: str) -> list[Path]:
    """The boot modules and their dependencies, in loading order."""
    plan = call("modprobe", "-d", machine.sysroot, "-S", version, "-C", "/dev/null", "--show-depends", "-a",
                *machine.boot_modules)
    paths = [line.removeprefix("insmod ").strip() for line in plan.splitlines() if line.startswith("insmod ")]
    return [Path(path) for path in dict.fromkeys(paths)]


def _initrd(machine: Machine, version: str) -> bytes:
    directory, program = stat.S_IFDIR | 0o755, stat.S_IFREG | 0o755
    entries = [(name, directory, b"") for name in ("bin", "dev", "modules", "new-root")]
    entries.append(("bin/busybox", program, (machine.sysroot / "usr/bin/busybox").read_bytes()))
    entries.append(("bin/sh", stat.S_IFLNK | 0o777, b"busybox"))
    entries.append(("init", program, (FILES / "initrd.sh").read_bytes()))
    for order, module in enumerate(_modules(machine, version)):
        code = lzma.decompress(module.read_bytes()) if module.suffix == ".xz" else module.read_bytes()
        entries.append((f"modules/{order:02}-{module.name.removesuffix('.xz')}", stat.S_IFREG | 0o644, code))
    entries.append(("TRAILER!!!", 0, b""))
    return b"".join(_cpio_entry(inode, *entry) for inode, entry in enumerate(entries, 1))


def _cpio_entry(inode: int, name: str, mode: int, data: bytes) -> bytes:
    fields = (inode, mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0)
    header = ("070701" + "".join(f"{field:08x}" for field in fields) + name + "\0").encode()
    return b"".join(part + bytes(-len(part) % 4) for part in (header, data))
