"""Another processor's Debian in a directory, entered in a namespace of its own."""

import os
from dataclasses import dataclass
from pathlib import Path

from debian_sources import make_root
from host import require

CORTEX_A72 = ("processor\t: {}\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n"
              "CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n")
ENTER = """
for name in dev proc sys; do mkdir -p "$1/$name"; mount --rbind "/$name" "$1/$name"; done
{prepare}
root=$1; shift
exec {limit} chroot "$root" env -i HOME=/root PATH=/usr/local/bin:/usr/bin QEMU_CPU=cortex-a72 "$@"
"""
# The rule matches a 64-bit ELF file for machine 183, and lasts only as long as the namespace. Needs Linux 6.7.
EMULATE_ARM64 = r"""
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
printf '%s' ":arm64:M:18:\xb7\x00::$(command -v qemu-aarch64-static):F" >/proc/sys/fs/binfmt_misc/register
mount --bind "$1/cpuinfo" "$1/proc/cpuinfo"
"""
ENTER_BY_PORT = {
    "amd64": ENTER.format(prepare="", limit=""),
    "arm64": ENTER.format(prepare=EMULATE_ARM64, limit=""),
    # The kernel goes on calling itself x86_64, as a Pi's calls itself aarch64 under the 32-bit system.
    "i386": ENTER.format(prepare="", limit="setarch x86_64 --3gb"),
}


def unpack_root(path: Path, suite: str, port: str, *packages: str) -> None:
    require("mmdebstrap")
    path.parent.mkdir(parents=True, exist_ok=True)
    make_root(path, suite, port, "stay", ",".join(packages).split(","))


@dataclass(frozen=True)
class ForeignRoot:
    path: Path
    suite: str
    port: str

    def unpack(self, *packages: str) -> None:
        unpack_root(self.path, self.suite, self.port, *packages)
        if self.port == "arm64":
            require("qemu-aarch64-static")
            (self.path / "cpuinfo").write_text("".join(map(CORTEX_A72.format, range(os.cpu_count() or 1))))

    def command(self, *words: str) -> list[str | Path]:
        return ["unshare", "--map-root-user", "--mount", "sh", "-ec", ENTER_BY_PORT[self.port], "sh", self.path, *words]
