"""Builds PyTorch natively in another processor's Debian, with that system's own armbuild, CMake and Clang.

Each scenario takes an hour or more, and can be resumed.
"""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import images
from cross import CHECKOUT, install_tree
from foreign_root import ForeignRoot
from guest import Guest
from host import call
from machines import cache_directory, user_cache
from scenario import ARMBUILD, UNOPTIMISED, expect

OWN_PACKAGES = """?essential mawk g++ cmake ninja-build dpkg-dev patch mmdebstrap python3-venv libyaml-dev
    libcjson-dev nettle-dev libgit2-dev libarchive-dev libcurl4-openssl-dev python3-filelock python3-fsspec
    python3-jinja2 python3-networkx python3-sympy""".split()


@dataclass(frozen=True)
class Root(ForeignRoot):
    triplet: str
    isa: str
    more_packages: tuple[str, ...] = ()

    def make(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        profile = self.path.with_name("board.yaml")
        profile.write_text(f"isa: {self.isa}\n")
        # The plan is that of a cross build, and only such a one takes Clang 22.
        options = ("--profile", str(profile), "--system", f"debian:{self.suite}", "--bundle", "off",
                   "--disable", "clang-22")
        self.unpack(*OWN_PACKAGES, *self.more_packages,
                    *json.loads(call(ARMBUILD, "plan", *options, "--json"))["build_packages"])
        stage = install_tree(self.path, self.triplet, f"--target={self.triplet}", self.path.with_name("build"),
                             "PREFIX=/usr/local", "install")
        shutil.copytree(stage, self.path, dirs_exist_ok=True)
        # apt is not what is being tried, and the root has no network.
        call(ARMBUILD, "--system", "debian:trixie", "--workdir", self.path.with_name("fetched"), "--until", "fetch")
        shutil.copytree(user_cache() / "armbuild/sources", self.path / "root/.cache/armbuild/sources",
                        dirs_exist_ok=True)

    def plan(self, *options: str) -> Any:
        return json.loads(call(*self.command("armbuild", "plan", *options, "--json")))

    def build_command(self, *options: str) -> list[str | Path]:
        return self.command("armbuild", "--swap", "off", "--workdir", "/root/work", "--out", "/root/out", *options)

    def build(self, *options: str) -> None:
        subprocess.check_call(self.build_command(*options))

    def expect_native(self) -> None:
        (system,) = self.path.glob("root/work/source/build/CMakeFiles/*/CMakeSystem.cmake")
        said = system.read_text()
        expect('CMAKE_CROSSCOMPILING "FALSE"' in said, "CMake took it for a native build", said)


ARM64 = Root(cache_directory() / "pytorch-arm64/root", "trixie", "arm64", "aarch64-linux-gnu", "aarch64")
I386 = Root(cache_directory() / "pytorch-i386/root", "trixie", "i386", "i386-linux-gnu", "x86")

ARMEL = Root(cache_directory() / "pytorch-armel/root", "trixie", "armel", "arm-linux-gnueabi", "armv6")


def heaviest(count: int, ending: str) -> list[str]:
    lines = (CHECKOUT / "recipes/pytorch/costs-clang.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line.endswith(ending)]
    return [row[2] for row in sorted(rows, key=lambda row: -int(row[0]))[:count]]


def pytorch_on_arm64(is_quick: bool) -> None:
    ARM64.make()
    options = ("--profile", "rpi-4", *(UNOPTIMISED if is_quick else ()))
    expect(call(*ARM64.command("uname", "-m")) == "aarch64\n", "the system calls itself aarch64")
    expect(not ARM64.plan(*options)["cross"], "it is planned as a native build")
    ARM64.build(*options, "--target", ",".join(["c10", *heaviest(20, ".o")]))
    for name in ("lib/libc10.so", *heaviest(20, ".o")):
        header = call("readelf", "--file-header", ARM64.path / "root/work/source/build" / name)
        expect("AArch64" in header, f"{Path(name).name} is made", header)
    ARM64.expect_native()


def pytorch_on_i386(is_quick: bool) -> None:
    I386.make()
    expect(call(*I386.command("uname", "-m")) == "x86_64\n", "the kernel is a 64-bit one")
    last_mapping = call(*I386.command("tail", "-n", "1", "/proc/self/maps"))
    expect(int(last_mapping.split("-")[0], 16) < 3 << 30, "a program has 3 GiB of addresses", last_mapping)
    I386.build(*(UNOPTIMISED if is_quick else ()))
    I386.expect_native()
    wheels = [path.name for path in I386.path.glob("root/out/*.whl")]
    expect(len(wheels) == 1 and wheels[0].endswith("linux_i686.whl"), "the verified wheel is for 32 bits", str(wheels))
    checks = (I386.path / "root/work/build.log").read_text()
    expect("passed: torchscript" in checks and "overflowing" not in checks, "a scripted loop runs with no warning",
           checks)


def pytorch_on_a_zero() -> None:
    """The real build, as far as its largest header and its five heaviest files."""
    machine, overlay = images.ensure("rpi-zero-bare"), ARMEL.path.with_name("overlay")
    if not overlay.exists():
        ARMEL.make()
        shutil.rmtree(machine.sysroot / "opt/debian", ignore_errors=True)
        call("cp", "-al", ARMEL.path, machine.sysroot / "opt/debian")
        call("find", machine.sysroot / "opt", "-exec", "touch", "--no-dereference", "--date=@1", "{}", "+")
        images.write_root_image(machine.sysroot, machine.image("root"))
    targets = [*heaviest(1, ".pch"), *heaviest(5, ".o")]
    with Guest(machine.name, overlay) as guest:
        guest.check("cd /opt/debian && mount --bind . . && for name in dev proc sys; do "
                    "mkdir -p $name && mount --rbind /$name /opt/debian/$name; done")
        job = guest.start("chroot /opt/debian armbuild --system host --swap off --workdir /root/work --verbose "
                          f"--target {','.join(targets)} 2>&1")
        while job.status is None:
            shown = len(job.output)
            guest.sleep(60)
            print(job.output[shown:], end="", flush=True)
        expect(job.status == 0, "it is configured, and those files are compiled")
        expect(len(guest.check("cat /proc/swaps").splitlines()) == 1, "the board has no swap")
        expect("at -O1" not in job.output, "nothing is less optimised")
        costs = guest.check("chroot /opt/debian armbuild costs --workdir /root/work").splitlines()
        print(*(line for line in costs if line.endswith((*targets, "configure: cmake"))), sep="\n")
        guest.power_off()
