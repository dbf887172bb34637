"""A Pi 4's wheel for bookworm, in an emulated Debian 12 that has only Python. It can be resumed."""

import shutil
import subprocess

from foreign_root import ForeignRoot
from host import call
from machines import cache_directory
from scenario import ARMBUILD, UNOPTIMISED, expect

SOLVE = """import torch
print(torch.__version__, torch.linalg.solve(torch.tensor([[2., 0.], [0., 4.]]), torch.tensor([6., 8.])).tolist())"""


def pytorch_on_bare_bookworm(is_quick: bool) -> None:
    directory = cache_directory() / "pytorch-bookworm"
    subprocess.check_call([ARMBUILD, "--profile", "rpi-4", "--system", "raspios:bookworm", "--swap", "off",
                           "--workdir", directory / "work", "--out", directory / "out",
                           *(UNOPTIMISED if is_quick else ())])
    root = ForeignRoot(directory / "root", "bookworm", "arm64")
    root.unpack("?essential", "apt", "python3-venv")  # every image has apt, and with it libstdc++
    expect(not [*root.path.rglob("usr/lib/*/*blas*"), *root.path.rglob("usr/lib/*/libomp*")],
           "the system has neither BLAS nor OpenMP")
    shutil.rmtree(root.path / "root/out", ignore_errors=True)
    shutil.copytree(directory / "out", root.path / "root/out")
    call(*root.command("python3", "-m", "venv", "--clear", "/root/venv"))
    call(*root.command("/root/venv/bin/pip", "install", "--no-compile", "--no-index", "--find-links", "/root/out",
                       "--find-links", "/root/out/dependencies", "torch"))
    said = call(*root.command("/root/venv/bin/python", "-c", SOLVE))
    expect(said == "2.6.0 [3.0, 2.0]\n", "after nothing but pip install, PyTorch 2.6 solves an equation", said)
