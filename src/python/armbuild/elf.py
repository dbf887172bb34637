"""Reads ELF files, and holds them against the system that they are for."""

import functools
import mmap
import os
import re
from pathlib import Path
from typing import Any, Iterator, List, NamedTuple, Optional, Set, Tuple

from elftools.elf.elffile import ELFFile

from .archives import ELF_MAGIC
from .armv6 import armv6_faults

MACHINES = {"aarch64": ("EM_AARCH64", 64), "x86_64": ("EM_X86_64", 64), "i686": ("EM_386", 32)}
HARD_FLOAT_FLAG = 0x400
MUTEX, ATOMIC = b"1", b"2"  # libstdc++'s _Lock_policy


class Target(NamedTuple):
    machine: str
    float_abi: str
    sysroot: Path
    page_bytes: int


def board_takes_mutex() -> bool:
    return os.environ.get("ARMBUILD_SHARED_PTR") == "mutex"


class Program:
    """What an ELF file says of itself."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            elf = ELFFile(file)
            section = elf.get_section_by_name(".dynamic")
            tags = list(section.iter_tags()) if section else []
            needed = elf.get_section_by_name(".gnu.version_r")
            groups = needed.iter_versions() if needed else ()
            self.versions: List[str] = [version.name for _, group in groups for version in group]
            self.alignments = [part["p_align"] for part in elf.iter_segments() if part["p_type"] == "PT_LOAD"]
            # How it locks a shared_ptr, by the names of its types, which even a stripped file has.
            self.locks = set(re.findall(rb"_Lock_policyE([12])E", content) if board_takes_mutex() else ())
        self.needs: List[str] = [tag.needed for tag in tags if tag["d_tag"] == "DT_NEEDED"]
        runpath = [tag.runpath for tag in tags if tag["d_tag"] == "DT_RUNPATH"]
        rpath = [tag.rpath for tag in tags if tag["d_tag"] == "DT_RPATH"]
        self.search_path = list(filter(None, ":".join(runpath or rpath).split(":")))
        self.has_old_rpath = any(rpath) and not runpath  # which also serves the libraries that it loads

    def faults(self, target: Target) -> Iterator[str]:
        with self.path.open("rb") as file:
            elf = ELFFile(file)
            if not is_for(elf, target):
                yield f"is for {elf.get_machine_arch()}, not for {target.machine}"
                return
            if elf["e_machine"] == "EM_ARM" and elf["e_type"] != "ET_REL":
                float_abi = "hard" if elf["e_flags"] & HARD_FLOAT_FLAG else "soft"
                if float_abi != target.float_abi:
                    yield f"is {float_abi}-float, and the target is {target.float_abi}-float"
            if target.machine.startswith(("armv5", "armv6")):
                yield from armv6_faults(elf)
            if any(alignment < target.page_bytes for alignment in self.alignments):
                yield f"is not aligned to pages of {target.page_bytes} bytes"
            if self.locks == {MUTEX, ATOMIC}:
                yield ("mixes two layouts of C++'s shared_ptr: the board's, and that of a static library of "
                       "Debian's. Link the shared library instead, or give --system DIR with a copy of the board")
            yield from library_faults(elf, target)


def is_for(elf: Any, target: Target) -> bool:
    return (elf["e_machine"], elf.elfclass) == MACHINES.get(target.machine, ("EM_ARM", 32))


def find_library(name: str, target: Target) -> Optional[Path]:
    """A system may have libraries for other processors too."""
    places = [f"{top}lib/{middle}{name}" for top in ("usr/", "") for middle in ("*-linux-*/", "")]
    for path in (path for place in places for path in target.sysroot.glob(place) if path.exists()):
        with path.open("rb") as file:
            if file.read(4) != ELF_MAGIC or is_for(ELFFile(file), target):
                return path
    return None


def library_faults(elf: Any, target: Target) -> Iterator[str]:
    section = elf.get_section_by_name(".gnu.version_r")
    for library, versions in section.iter_versions() if section else ():
        wanted = {version.name for version in versions if version.name.startswith("GLIBC")}
        path = find_library(library.name, target)
        if wanted and path:
            with path.open("rb") as file:
                defined = ELFFile(file).get_section_by_name(".gnu.version_d").iter_versions()
                for version in sorted(wanted - {next(names).name for _, names in defined}):
                    yield f"needs {version}, which the target's {library.name} lacks"


@functools.lru_cache(maxsize=1)
def library_names(sysroot: Path) -> List[Tuple[str, Set[str]]]:
    """Of each package."""
    name = re.compile(r"/([^/\n]+\.so[^/\n]*)$", re.M)
    return [(listing.stem.split(":")[0], set(name.findall(listing.read_text(errors="replace"))))
            for listing in sysroot.glob("var/lib/dpkg/info/*.list")]


def packages_of(libraries: Set[str], target: Target) -> List[str]:
    """BLAS is reached through links that belong to no package, so each library goes by its real file's name."""
    paths = [find_library(name, target) for name in libraries]
    names = {path.resolve().name for path in paths if path}
    return sorted(package for package, own in library_names(target.sysroot) if names & own)
