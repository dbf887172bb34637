"""Runs PyTorch's setup.py for its packaging alone, in the source directory.

usage: make_wheel.py OUTPUT_DIRECTORY
"""

import glob
import importlib
import os
import runpy
import shutil
import sys


def already_built(**_: object) -> None:
    """Stands in for the step that would run CMake's own manifest, outside the governor."""


def main(output: str) -> None:
    # setuptools reuses these by their times, and one that was killed may have left half a file.
    for leftover in glob.glob("build/lib.*") + glob.glob("build/temp.*") + glob.glob("build/bdist.*"):
        shutil.rmtree(leftover)
    sys.path.insert(0, os.getcwd())
    os.environ["USE_SYSTEM_LIBS"] = "1"  # skips the check for submodules, which CMake has passed already
    setattr(importlib.import_module("tools.build_pytorch_libs"), "build_pytorch", already_built)
    sys.argv = ["setup.py", "--quiet", "bdist_wheel", "--dist-dir", output]
    runpy.run_path("setup.py", run_name="__main__")


if __name__ == "__main__":
    main(sys.argv[1])
