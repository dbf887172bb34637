"""What each guest is made of, and where its files are cached."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

MIB = 1 << 20

# QEMU wants an SD card's size to be a power of two. The second partition carries files into the guest.
DISK_SIZE = 8192 * MIB
ROOT_OFFSET = 4 * MIB
TRANSFER_SIZE = 256 * MIB
TRANSFER_OFFSET = DISK_SIZE - TRANSFER_SIZE
ROOT_SIZE = TRANSFER_OFFSET - ROOT_OFFSET


def user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def cache_directory() -> Path:
    return Path(os.environ.get("ARMBUILD_GUESTS") or user_cache() / "armbuild-guests").resolve()


@dataclass(frozen=True)
class Machine:
    name: str
    architecture: str
    triplet: str
    clang_flags: str
    kernel_package: str
    boot_modules: tuple[str, ...]
    kernel_arguments: str
    qemu: tuple[str, ...]
    memory_mib: int
    disk_interface: str
    partition_prefix: str
    network_device: str
    network_modules: str
    device_tree: str | None = None
    has_btrfs: bool = False
    has_compilers: bool = True
    suite: str = "bookworm"

    @property
    def directory(self) -> Path:
        return cache_directory() / self.name

    @property
    def sysroot(self) -> Path:
        return self.directory / "root"

    @property
    def disks(self) -> tuple[str, ...]:
        return ("root", "btrfs") if self.has_btrfs else ("root",)

    def image(self, disk: str) -> Path:
        return self.directory / f"{disk}.img"


RPI_ZERO = Machine(
    name="rpi-zero",
    architecture="armel",
    triplet="arm-linux-gnueabi",
    clang_flags="--target=arm-linux-gnueabi -march=armv5te -mfloat-abi=soft",
    kernel_package="linux-image-rpi",
    boot_modules=("bcm2835-rng", "crc32c_generic", "ext4"),
    # QEMU does not emulate the power management block, and its driver faults on that.
    kernel_arguments="initcall_blacklist=bcm2835_pm_driver_init",
    # The kernel sets its timer to a moment that it has just worked out. If the host holds QEMU up in between, that
    # moment has passed, and no timer fires for 71 minutes. Counting time in instructions leaves no such gap.
    qemu=("qemu-system-arm", "-M", "raspi0", "-icount", "shift=auto"),
    memory_mib=512,
    disk_interface="sd",
    partition_prefix="/dev/mmcblk0p",
    network_device="usb-net",
    network_modules="dwc2 cdc_ether",
    device_tree="bcm2835-rpi-zero.dtb",
)

AARCH64 = Machine(
    name="aarch64",
    architecture="arm64",
    triplet="aarch64-linux-gnu",
    clang_flags="--target=aarch64-linux-gnu",
    kernel_package="linux-image-cloud-arm64",
    boot_modules=("virtio_pci", "virtio_blk", "crc32c_generic", "ext4", "btrfs"),
    kernel_arguments="",
    qemu=("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a72", "-smp", "2"),
    memory_mib=512,
    disk_interface="virtio",
    partition_prefix="/dev/vda",
    network_device="virtio-net-pci,romfile=",
    network_modules="virtio_net",
    has_btrfs=True,
)

# QEMU has no Zero 2. This has its processor, cores and memory.
RPI_ZERO2 = replace(AARCH64, name="rpi-zero2", has_btrfs=False,
                    qemu=("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-smp", "4"))

# The processor and memory of a Pi 2, which is only installed to. One core and no counting of instructions, so that
# it can wait for hours beside a build at no cost.
RPI_2 = replace(AARCH64, name="rpi-2", architecture="armhf", triplet="arm-linux-gnueabihf",
                clang_flags="--target=arm-linux-gnueabihf", suite="trixie", kernel_package="linux-image-armmp",
                boot_modules=("virtio_pci", "virtio_blk", "crc32c_generic", "ext4"),
                # This kernel cannot reach a PCI bus above 4 GiB.
                qemu=("qemu-system-arm", "-M", "virt,highmem=off", "-cpu", "cortex-a7", "-smp", "1"),
                memory_mib=1024, has_btrfs=False, has_compilers=False)

# It gets a whole Debian 13 on its card, to compile PyTorch in.
RPI_ZERO_BARE = replace(RPI_ZERO, name="rpi-zero-bare", has_compilers=False)

MACHINES = {machine.name: machine for machine in (RPI_ZERO, RPI_ZERO_BARE, RPI_ZERO2, RPI_2, AARCH64)}
