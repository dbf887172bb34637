"""Gets gfortran ready for a project with Fortran in it. In a cross build it stands beside Clang or GCC."""

import os
import re
import shlex
import shutil
from pathlib import Path
from typing import List

from .back_end import BackEnd, is_cross, words
from .needs import Needs
from .rust import is_in_a_root

SOURCE_NAME = r"(?i)\.(f|for|f77|f9[05]|f0[38]|fypp|pyf)(\.in|\.src)?$"
NAMES_THE_LANGUAGE = rb"(?im)^[^#\n]*\b(project|add_languages|enable_language)\s*\([^)]*\bfortran\b"
# NumPy, for one, has Fortran only in such folders.
NOT_BUILT = r"(?i)\.|(tests?|testing|test cases|docs?|examples?|benchmarks?)$"
# Those of the C compiler's flags that name the target. Clang's others would be errors.
TARGET_FLAG = r"--sysroot=|-m(arch|cpu|tune|fpu|float-abi)=|-m(arm|thumb)$"
# Clang takes these for granted. Debian's GCC would keep Thumb-2, and lose its FPU to any -march.
HARD_FLOAT_FLAGS = {"armv6l": ["-marm", "-mfpu=vfp"], "armv7l": ["-mfpu=vfpv3-d16"]}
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


def set_up(back_end: BackEnd) -> None:
    """Meson, CMake and make all take the compiler from FC."""
    if not is_cross() or not shutil.which(compiler()[0]):
        return
    is_hard_float = os.environ["ARMBUILD_TRIPLET"].endswith("hf")
    flags = HARD_FLOAT_FLAGS.get(os.environ["ARMBUILD_MACHINE"], []) if is_hard_float else []
    flags = flags + [flag for flag in words("CFLAGS") if re.match(TARGET_FLAG, flag)]
    # Not in FFLAGS: a project that sets flags of its own would lose them.
    command = " ".join(map(shlex.quote, compiler() + flags + search_flags(back_end.objects / "fortran")))
    os.environ.update(FC=command, F77=command, F90=command)
