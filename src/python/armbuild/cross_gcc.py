"""Debian's cross GCC in a build that is otherwise Clang's: for Fortran, and for C that only GCC takes."""

import os
import re
import shlex
import shutil
from pathlib import Path
from typing import List

from .back_end import BackEnd, is_cross, words
from .c_libraries import project_name
from .needs import Needs

# Those of the C compiler's flags that name the target. Clang's others would be errors.
TARGET_FLAG = r"--sysroot=|-m(arch|cpu|tune|fpu|float-abi)=|-m(arm|thumb)$"
# Clang takes these for granted. Debian's GCC would keep Thumb-2, and lose its FPU to any -march.
HARD_FLOAT_FLAGS = {"armv6l": ["-marm", "-mfpu=vfp"], "armv7l": ["-mfpu=vfpv3-d16"]}
# They have functions inside functions.
ONLY_FOR_GCC = {"rpi-gpio"}


def boards_gcc_files(sysroot: Path, triplet: str) -> List[Path]:
    """Of its newest GCC, which is the one that Clang takes."""
    folders = [path.parent for path in sysroot.glob(f"usr/lib/gcc/{triplet}/*/crtbeginS.o")]
    folders.sort(key=lambda folder: [int(part) for part in re.findall(r"\d+", folder.name)])
    return [path for folder in folders[-1:] for path in folder.iterdir()]


def search_flags(folder: Path) -> List[str]:
    """Debian's cross gfortran would take its own start files, libgcc.a and libc, and armhf's are ARMv7 code."""
    sysroot, triplet = Path(os.environ["ARMBUILD_SYSROOT"]), os.environ["ARMBUILD_TRIPLET"]
    folder.mkdir()
    # By links, since -B also finds programs, and before GCC 13 the board's lie in the same folder.
    for path in boards_gcc_files(sysroot, triplet):
        if path.suffix in (".o", ".a", ".so") and "plugin" not in path.name:
            (folder / path.name).symlink_to(path)
    # For the -fuse-ld=lld that goes with Clang. On the PATH a cross GCC looks only for TRIPLET-ld.lld.
    lld = shutil.which("ld.lld")
    if lld:
        (folder / "ld.lld").symlink_to(lld)
    return [f"-B{folder}/", f"-B{sysroot}/usr/lib/{triplet}/"]


def command_for(compiler: List[str], folder: Path) -> str:
    """With the flags in it, since a project that sets flags of its own would lose them."""
    is_hard_float = os.environ["ARMBUILD_TRIPLET"].endswith("hf")
    flags = HARD_FLOAT_FLAGS.get(os.environ["ARMBUILD_MACHINE"], []) if is_hard_float else []
    flags = flags + [flag for flag in words("CFLAGS") if re.match(TARGET_FLAG, flag)]
    return " ".join(map(shlex.quote, compiler + flags + search_flags(folder)))


def is_wanted_for_c(back_end: BackEnd) -> bool:
    return is_cross() and "clang" in "".join(words("CC")[:1]) and project_name(back_end.pyproject) in ONLY_FOR_GCC


def add_needs(back_end: BackEnd, needs: Needs) -> None:
    if is_wanted_for_c(back_end):
        needs.tools.append("gcc-" + os.environ["ARMBUILD_TRIPLET"].replace("_", "-"))


def set_up(back_end: BackEnd) -> None:
    """Clang still links."""
    gcc = os.environ.get("ARMBUILD_TRIPLET", "") + "-gcc"
    if is_wanted_for_c(back_end) and shutil.which(gcc):
        os.environ.update(CC=command_for([gcc], back_end.objects / "gcc"), CFLAGS="-O2 -DNDEBUG -fwrapv")
