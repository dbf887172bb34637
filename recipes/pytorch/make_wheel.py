"""Has PyTorch's own build back end pack what CMake has installed, and compile nothing. Runs in the source directory.

usage: make_wheel.py OUTPUT_DIRECTORY | --of-nothing

With --of-nothing it packs one before anything is compiled, and throws it away: what fails then would fail a day later.
"""

import glob
import importlib
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def already_built(*_: object, **__: object) -> None:
    """Stands in for the step that would run CMake's own manifest, outside the governor."""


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


def through_setup_py(output: str) -> None:
    # setuptools reuses these by their times, and one that was killed may have left half a file.
    for leftover in glob.glob("build/lib.*") + glob.glob("build/temp.*") + glob.glob("build/bdist.*"):
        shutil.rmtree(leftover)
    run_setup_py("bdist_wheel", "--dist-dir", output)


def pack_python_files(scratch: str) -> Path:
    backend = importlib.import_module("scikit_build_core.build")
    settings = {"wheel.cmake": "false", "wheel.platlib": "true", "build-dir": os.path.join(scratch, "build")}
    return Path(scratch, backend.build_wheel(scratch, settings))


def through_scikit_build(output: str) -> None:
    """The back end packs the Python files and the metadata, and CMake's files are laid over them."""
    with tempfile.TemporaryDirectory() as scratch:
        unpacked = Path(scratch, "unpacked")
        subprocess.check_call([sys.executable, "-m", "wheel", "unpack", "--dest", unpacked, pack_python_files(scratch)])
        (tree,) = unpacked.iterdir()
        shutil.copytree("build/platlib", tree, dirs_exist_ok=True)
        subprocess.check_call([sys.executable, "-m", "wheel", "pack", "--dest-dir", output, tree])


def pack_nothing(scratch: str) -> None:
    sys.dont_write_bytecode = True
    project = Path("pyproject.toml")
    if project.exists() and "scikit_build_core.build" in project.read_text(encoding="utf-8"):
        pack_python_files(scratch)
        return
    setuptools = importlib.import_module("setuptools")
    setup = setuptools.setup
    setattr(setuptools, "setup", lambda **given: setup(**{**given, "ext_modules": [], "packages": []}))
    run_setup_py("egg_info", "--egg-base", scratch, "build", "--build-base", scratch,
                 "bdist_wheel", "--dist-dir", scratch)


def main(output: str) -> None:
    sys.path.insert(0, os.getcwd())
    if output == "--of-nothing":
        with tempfile.TemporaryDirectory() as scratch:
            pack_nothing(scratch)
    elif os.path.isdir("build/platlib"):
        through_scikit_build(output)
    else:
        through_setup_py(output)


if __name__ == "__main__":
    main(sys.argv[1])
