"""Has PyTorch's own setup.py gather what CMake has installed, and compile nothing. Runs in the source directory.

usage: make_wheel.py OUTPUT_DIRECTORY | --of-nothing

It leaves a folder for zip_wheel.py.
With --of-nothing it packs one before anything is compiled, and throws it away: what fails then would fail a day later.
"""

import glob
import importlib
import os
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, Dict, List

LEFT_OUT = Path("left-out-of-the-wheel.txt")
ALREADY_COPIES = ("torch/lib/libtorch", "build/lib.")


def already_built(*_: object, **__: object) -> None:
    """Stands in for the step that would run CMake's own manifest, outside the governor."""


class UnzippedWheel:
    """Stands in for WheelFile."""

    def __init__(self, path: str, *_: object, **__: object) -> None:
        self.path = path

    def __enter__(self) -> "UnzippedWheel":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def write_files(self, tree: str) -> None:
        shutil.move(tree, f"{self.path}.tree")


def run_setup_py(*arguments: str) -> None:
    os.environ["USE_SYSTEM_LIBS"] = "1"  # skips the check for submodules, which CMake has passed already
    builder = importlib.import_module("tools.build_pytorch_libs")
    steps = [name for name in ("build_pytorch", "build_caffe2") if hasattr(builder, name)]
    if not steps:
        sys.exit("error: this version's setup.py builds in a way that the recipe does not know")
    for name in steps:
        setattr(builder, name, already_built)
    sys.argv = ["setup.py", "--quiet", *arguments]
    runpy.run_path("setup.py", run_name="__main__")


def without(packages: List[str], given: Dict[str, Any]) -> Dict[str, Any]:
    """What setup() gets for the feature small: of the files that are not Python, only the programs and libraries."""
    gone = tuple(f"{package}." for package in packages)
    return {**given, "packages": [each for each in given["packages"] if not f"{each}.".startswith(gone)],
            "package_data": {"torch": ["bin/torch_shm_manager", "lib/*.so*"]}, "entry_points": {}}


def change_setup(change: Callable[[Dict[str, Any]], Dict[str, Any]]) -> None:
    setuptools = importlib.import_module("setuptools")
    setup = setuptools.setup
    setattr(setuptools, "setup", lambda **given: setup(**change(given)))


def link_in_place_of_copies() -> None:
    """setuptools would write each library twice more to the board's card. No file of the source is linked."""
    importlib.import_module("setuptools")  # which decides whose distutils there is
    files = importlib.import_module("distutils.file_util")
    copy = files.copy_file

    def copy_or_link(source: str, target: str, *flags: object, **named: object) -> Any:
        if not os.path.relpath(source).startswith(ALREADY_COPIES) or os.path.islink(source):
            return copy(source, target, *flags, **named)
        return copy(source, target, link="hard")

    setattr(files, "copy_file", copy_or_link)


def pack(output: str) -> None:
    if LEFT_OUT.exists():
        change_setup(lambda given: without(LEFT_OUT.read_text().split(), given))
    # setuptools reuses these by their times, and one that was killed may have left half a file.
    for leftover in glob.glob("build/lib.*") + glob.glob("build/temp.*") + glob.glob("build/bdist.*"):
        shutil.rmtree(leftover)
    setattr(importlib.import_module("wheel.wheelfile"), "WheelFile", UnzippedWheel)
    link_in_place_of_copies()
    run_setup_py("bdist_wheel", "--keep-temp", "--dist-dir", output)


def pack_nothing(scratch: str) -> None:
    sys.dont_write_bytecode = True
    change_setup(lambda given: {**given, "ext_modules": [], "packages": []})
    run_setup_py("egg_info", "--egg-base", scratch, "build", "--build-base", scratch,
                 "bdist_wheel", "--dist-dir", scratch)


def main(output: str) -> None:
    sys.path.insert(0, os.getcwd())
    if output == "--of-nothing":
        with tempfile.TemporaryDirectory() as scratch:
            pack_nothing(scratch)
    else:
        pack(output)


if __name__ == "__main__":
    main(sys.argv[1])
