"""Packs what CMake built with a project's Python packages, where its setup.py would compile it all again.

usage: pack_wheel.py NAME VERSION LICENCE_FILE OUTPUT_DIRECTORY BUILT_TREE [--package DIRECTORY]... [--requires NAME]...

The wheel is for the interpreter that runs this. The first package gets the version.py that setup.py would write.
"""

import argparse
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from zip_wheel import zip_tree


def wheel_tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    platform = sysconfig.get_platform().replace("-", "_")
    # The platform is the kernel's, which on a Pi is often 64-bit under a 32-bit Python.
    if sys.maxsize < 2**32:
        platform = {"linux_aarch64": "linux_armv7l", "linux_x86_64": "linux_i686"}.get(platform, platform)
    return f"{python}-{python}{'m' if 'm' in sys.abiflags else ''}-{platform}"


def fill(tree: Path, options: argparse.Namespace) -> None:
    for package in options.package:
        shutil.copytree(package, str(tree / Path(package).name), ignore=shutil.ignore_patterns("csrc"))
    subprocess.check_call(["cp", "-r", f"{options.built}/.", str(tree)])
    for package in options.package[:1]:
        (tree / Path(package).name / "version.py").write_text(f"__version__ = {options.version!r}\ngit_version = ''\n")
    info = tree / f"{options.name}-{options.version}.dist-info"
    info.mkdir()
    shutil.copy(options.licence, str(info))
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {options.name}\nVersion: {options.version}\n"
                                   + "".join(f"Requires-Dist: {name}\n" for name in options.requires))
    (info / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: armbuild\nRoot-Is-Purelib: false\nTag: {wheel_tag()}\n")


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("name", "version", "licence", "output", "built"):
        parser.add_argument(name)
    for name in ("--package", "--requires"):
        parser.add_argument(name, action="append", default=[])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as tree:
        fill(Path(tree), options)
        zip_tree(Path(tree), Path(options.output, f"{options.name}-{options.version}-{wheel_tag()}.whl"))


if __name__ == "__main__":
    main()
