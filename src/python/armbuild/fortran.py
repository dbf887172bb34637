"""Gets gfortran ready for a project with Fortran in it. In a cross build it stands beside Clang or GCC."""

import os
import re
import shutil
from pathlib import Path
from typing import List

from .back_end import BackEnd, is_cross, words
from .cross_gcc import command_for
from .needs import Needs
from .rust import is_in_a_root

SOURCE_NAME = r"(?i)\.(f|for|f77|f9[05]|f0[38]|fypp|pyf)(\.in|\.src)?$"
NAMES_THE_LANGUAGE = rb"(?im)^[^#\n]*\b(project|add_languages|enable_language)\s*\([^)]*\bfortran\b"
# NumPy, for one, has Fortran only in such folders.
NOT_BUILT = r"(?i)\.|(tests?|testing|test cases|docs?|examples?|benchmarks?)$"
RUN_TIME_PACKAGE = "libgfortran5"


def is_used() -> bool:
    for build_file in (Path("meson.build"), Path("CMakeLists.txt")):
        if build_file.is_file() and re.search(NAMES_THE_LANGUAGE, build_file.read_bytes()):
            return True
    for _, folders, names in os.walk("."):
        if any(re.search(SOURCE_NAME, name) for name in names):
            return True
        folders[:] = [folder for folder in folders if not re.match(NOT_BUILT, folder)]
    return False


def compiler() -> List[str]:
    """An SDK's lies beside its GCC."""
    if words("FC") or not is_cross():
        return words("FC") or ["gfortran"]
    gcc = next((word for word in words("CC") if word.endswith("-gcc")), os.environ["ARMBUILD_TRIPLET"] + "-gcc")
    return [gcc[:-len("gcc")] + "gfortran"]


def package(back_end: BackEnd) -> str:
    """Debian's name. The native Python lies in the compilers' system, whose cross compilers are not in lib/gcc."""
    triplet = os.environ.get("ARMBUILD_TRIPLET", "")
    if not is_cross() or (Path(back_end.native_python).parent.parent / "lib/gcc" / triplet).is_dir():
        return "gfortran"
    return "gfortran-" + triplet.replace("_", "-")


def add_needs(back_end: BackEnd, needs: Needs) -> None:
    if not is_used():
        return
    if is_cross():
        needs.optional.append(RUN_TIME_PACKAGE)
    name = compiler()[0]
    if shutil.which(name):
        return
    if is_in_a_root():
        needs.tools.append(package(back_end))
    elif is_cross():
        needs.warnings.append(f"the project has Fortran in it, and {name} is not installed")


def set_up(back_end: BackEnd) -> None:
    """Meson, CMake and make all take the compiler from FC."""
    if not is_cross() or not shutil.which(compiler()[0]):
        return
    command = command_for(compiler(), back_end.objects / "fortran")
    os.environ.update(FC=command, F77=command, F90=command)
