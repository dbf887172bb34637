"""Cross-builds PyTorch for Debian armel, and runs it on the emulated Pi Zero. It takes hours, and can be resumed."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import armel
import images
from guest import Guest
from host import call, require
from machines import cache_directory
from scenario import HERE, PATIENCE, expect

ARMBUILD = os.environ.get("ARMBUILD", str(HERE.parents[1] / "build/armbuild"))
OPTIONS = ("--profile", "rpi-zero", "--preset", "minimal", "--swap", "off")
# In any other type of build, the kernels keep their -O3.
UNOPTIMISED = ("--set", "CMAKE_BUILD_TYPE=Debug", "--set", "CMAKE_CXX_FLAGS_DEBUG=-O0 -DNDEBUG",
               "--set", "CMAKE_C_FLAGS_DEBUG=-O0 -DNDEBUG")
QUICK = (*UNOPTIMISED, "--bundle", "off", "--enable", "selective",
         "--set", "OPERATORS=" + ",".join((HERE / "projects/training/operators.txt").read_text().split()))
RUN_PACKAGES = """python3-venv python3-pip python3-numpy python3-typing-extensions python3-filelock python3-fsspec
    python3-jinja2 python3-networkx python3-setuptools python3-sympy libatomic1 libcpuinfo0 libonnx1t64 libsleef3
    libfmt10 libcpp-httplib0.18 libprotobuf32t64""".split()


def build_wheel(directory: Path, is_quick: bool) -> Path:
    plan = json.loads(call(ARMBUILD, "plan", *OPTIONS, "--system", "debian:trixie", "--bundle", "off", "--json"))
    wanted = [name for name in plan["build_packages"] if name.endswith("-dev") or name.startswith("python3-")]
    sysroot = armel.unpack(directory / "sysroot", [*wanted, *RUN_PACKAGES, "g++", "libc6-dev-armel-cross"])
    subprocess.check_call([ARMBUILD, *OPTIONS, "--system", sysroot, "--workdir", directory / "work",
                           "--out", directory / "out", *(QUICK if is_quick else ())])
    (wheel,) = (directory / "out").glob("*.whl")
    return wheel


def precompile(system: Path, wheel: Path, script: Path) -> None:
    """The emulated board would take half an hour to make Python's bytecode, so qemu-user runs the script first."""
    require("qemu-arm-static")
    (library,) = system.glob("usr/lib/python3.*")
    site = system / "root/venv/lib" / library.name / "site-packages"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    shutil.copymode(system / "usr/bin/python3", site / "torch/bin/torch_shm_manager")
    python = ("qemu-arm-static", "-L", system, "-E", f"PYTHONPATH={site}", system / "usr/bin/python3")
    call(*python, script)
    call(*python, "-c", "import pip._internal.commands.install, pip._internal.resolution.resolvelib.resolver")
    for path in [path for path in site.rglob("*") if path.is_file()]:
        if path.suffix == ".pyc":
            # pip will give the sources new times. This flag says that they are not to be compared.
            content = path.read_bytes()
            path.write_bytes(content[:4] + b"\1" + content[5:])
        else:
            path.unlink()
    for folder in site.glob("*.dist-info"):
        shutil.rmtree(folder)


def make_card(directory: Path, wheel: Path) -> Path:
    """The usual guest, with Debian 13 in /trixie. Returns an overlay to boot from."""
    tree, overlay = directory / "card", directory / "overlay"
    for earlier in (tree, overlay):
        shutil.rmtree(earlier, ignore_errors=True)
    call("cp", "-al", images.ensure("rpi-zero").sysroot, tree)
    call("cp", "-al", armel.unpack(directory / "runtime", RUN_PACKAGES), tree / "trixie")
    for path in (wheel, HERE / "projects/training/train.py"):
        shutil.copy(path, tree / "trixie/root")
    precompile(tree / "trixie", wheel, tree / "trixie/root/train.py")
    images.write_root_image(tree, directory / "card.img")
    overlay.mkdir()
    call("qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", directory / "card.img", overlay / "root.qcow2")
    return overlay


def pytorch_on_pi(is_quick: bool) -> None:
    directory = cache_directory() / "pytorch-armel"
    directory.mkdir(parents=True, exist_ok=True)
    wheel = build_wheel(directory, is_quick)
    with Guest("rpi-zero", overlay=make_card(directory, wheel)) as guest:
        def in_trixie(command: str) -> str:
            output = guest.check(f"chroot /trixie {command}", 2 * PATIENCE)
            print(output, flush=True)
            return output

        guest.check("mount --bind /proc /trixie/proc; mount --bind /sys /trixie/sys; mount --rbind /dev /trixie/dev")
        expect(len(guest.check("cat /proc/swaps").splitlines()) == 1, "the board has no swap")
        in_trixie("python3 -m venv --without-pip --system-site-packages /root/venv")
        said = in_trixie(f"/root/venv/bin/python -m pip install --no-index --no-compile /root/{wheel.name}")
        expect("Successfully installed torch" in said, "pip installs the wheel", said)
        said = in_trixie("/root/venv/bin/python /root/train.py")
        expect("armv6l" in said, "the CPU is an ARMv6", said)
        values = [float(value) for row in re.findall(r"\[([\d.e-]+), ([\d.e-]+), ([\d.e-]+)\]", said) for value in row]
        expect(len(values) == 15 and all(0 <= value < 1 for value in values), "torch.rand(5, 3) is printed", said)
        expect("answers [0, 1, 1, 0]" in said, "a small network learns", said)
