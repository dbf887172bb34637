"""Reads every ELF file of a wheel, an archive or a list of files, against the system that it is for.

usage: elf_check.py WHEEL|ARCHIVE|LIST MACHINE FLOAT_ABI SYSROOT PAGE_BYTES [PACKAGE_LIST]

PACKAGE_LIST, if given, gets the Debian packages of the libraries that they need from the system, and a line
"library NAME" for each that no package has.
"""

import functools
import mmap
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any, BinaryIO, Iterator, List, NamedTuple, Optional, Set, Tuple

from elftools.elf.elffile import ELFFile
from programs import programs

MACHINES = {"aarch64": ("EM_AARCH64", 64), "x86_64": ("EM_X86_64", 64), "i686": ("EM_386", 32)}
HARD_FLOAT_FLAG, EXECUTABLE_SECTION = 0x400, 0x4
LOCK_POLICIES = {"mutex": b"_Lock_policyE1E", "atomic": b"_Lock_policyE2E"}

# Masks and values of ARM instructions that came after ARMv6.
NEWER_THAN_ARMV6 = (
    (0x0FB00000, 0x03000000, "movw or movt"),
    (0x0FA00070, 0x07A00050, "ubfx or sbfx"),
    (0x0FE00070, 0x07C00010, "bfi or bfc"),
    (0x0FF000F0, 0x00600090, "mls"),
    (0x0FFF0FF0, 0x06FF0F30, "rbit"),
    (0x0FD000F0, 0x07100010, "sdiv or udiv"),
    (0x0FB00EF0, 0x0EB00A00, "vmov with a constant"),
)
NEWER_AND_UNCONDITIONAL = (
    (0xFFFFFFC0, 0xF57FF040, "dmb, dsb or isb"),
    (0xFE000000, 0xF2000000, "NEON"),
    (0xFF100000, 0xF4000000, "NEON"),
)


class Target(NamedTuple):
    machine: str
    float_abi: str
    sysroot: Path
    page_bytes: int


def elf_files(source: Path) -> Iterator[Tuple[str, Any]]:
    for name, pieces in programs(source):
        with tempfile.TemporaryFile() as file:
            file.writelines(pieces)
            file.flush()
            yield name, ELFFile(file)


def code_runs(elf: Any) -> Iterator[Tuple[str, int, bytes]]:
    """Each stretch of "a" (ARM) or "t" (Thumb) code, by the marks that tell it from constants."""
    table = elf.get_section_by_name(".symtab")
    marks = [(symbol["st_shndx"], symbol["st_value"], symbol.name[1])
             for symbol in (table.iter_symbols() if table else ()) if re.match(r"\$[atd](\.|$)", symbol.name)]
    for index, section in enumerate(elf.iter_sections()):
        if section["sh_flags"] & EXECUTABLE_SECTION:
            start, code = section["sh_addr"], section.data()
            own = sorted((address, kind) for place, address, kind in marks if place == index) or [(start, "?")]
            for (address, kind), (end, _) in zip(own, own[1:] + [(start + len(code), "")]):
                if kind != "d":
                    yield kind, address, code[address - start:end - start]


def newer_instruction(kind: str, code: bytes) -> Optional[str]:
    if kind == "t":
        halves = iter(memoryview(code[:len(code) & ~1]).cast("H"))
        for half in halves:
            # The only wide instructions that Thumb had then are the calls.
            if half >= 0xE800 and (half >> 11 != 0x1E or next(halves, 0) < 0xC000):
                return "Thumb-2"
        return None
    words = memoryview(code[:len(code) & ~3]).cast("I")
    if kind == "?":
        # Stripped, so a constant could pass for any one instruction. It will not pass for this pair.
        pairs = zip(words, words[1:])
        found = any(low & 0xFFF00000 == 0xE3000000 and high & 0xFFF0F000 == 0xE3400000 | low & 0xF000
                    for low, high in pairs)
        return "movw and movt" if found else None
    for word in set(words):
        for mask, value, name in NEWER_AND_UNCONDITIONAL if word >> 28 == 0xF else NEWER_THAN_ARMV6:
            if word & mask == value:
                return name
    return None


def armv6_faults(elf: Any) -> Iterator[str]:
    section = elf.get_section_by_name(".ARM.attributes")
    for subsection in section.iter_subsections() if section else ():
        for group in subsection.iter_subsubsections():
            for attribute in group.iter_attributes("TAG_CPU_ARCH"):
                if attribute.value == 8 or attribute.value >= 10:  # ARMv6T2, and ARMv7 on
                    yield "is marked as ARMv7 code"
    # A linker may keep only one input's attributes, so the code itself is read too.
    for kind, address, code in code_runs(elf):
        name = newer_instruction(kind, code)
        if name:
            yield f"has ARMv7 code ({name}, after {address:#x})"
            return


def glibc_versions(names: Iterator[str]) -> Set[str]:
    return {name for name in names if name.startswith("GLIBC")}


def is_for(elf: Any, target: Target) -> bool:
    return (elf["e_machine"], elf.elfclass) == MACHINES.get(target.machine, ("EM_ARM", 32))


def find_library(name: str, target: Target) -> Optional[Path]:
    """A system may have libraries for other processors too."""
    places = [f"{top}lib/{middle}{name}" for top in ("usr/", "") for middle in ("*-linux-*/", "")]
    for path in (path for place in places for path in target.sysroot.glob(place) if path.exists()):
        with path.open("rb") as file:
            if file.read(4) != b"\x7fELF" or is_for(ELFFile(file), target):
                return path
    return None


def library_faults(elf: Any, target: Target) -> Iterator[str]:
    section = elf.get_section_by_name(".gnu.version_r")
    for library, versions in section.iter_versions() if section else ():
        wanted = glibc_versions(version.name for version in versions)
        path = find_library(library.name, target)
        if wanted and path:
            with path.open("rb") as file:
                defined = ELFFile(file).get_section_by_name(".gnu.version_d").iter_versions()
                for version in sorted(wanted - glibc_versions(next(names).name for _, names in defined)):
                    yield f"needs {version}, which the target's {library.name} lacks"


def shared_ptr_locks(file: BinaryIO) -> Set[str]:
    """How its code locks a shared_ptr, by the names of its types, which even a stripped file has."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return {lock for lock, name in LOCK_POLICIES.items() if content.find(name) >= 0}


def board_takes_mutex() -> bool:
    return os.environ.get("ARMBUILD_SHARED_PTR") == "mutex"


def faults(elf: Any, target: Target) -> Iterator[str]:
    if not is_for(elf, target):
        yield f"is for {elf.get_machine_arch()}, not for {target.machine}"
        return
    if elf["e_machine"] == "EM_ARM" and elf["e_type"] != "ET_REL":
        float_abi = "hard" if elf["e_flags"] & HARD_FLOAT_FLAG else "soft"
        if float_abi != target.float_abi:
            yield f"is {float_abi}-float, and the target is {target.float_abi}-float"
    if target.machine.startswith(("armv5", "armv6")):
        yield from armv6_faults(elf)
    if any(part["p_type"] == "PT_LOAD" and part["p_align"] < target.page_bytes for part in elf.iter_segments()):
        yield f"is not aligned to pages of {target.page_bytes} bytes"
    if board_takes_mutex() and shared_ptr_locks(elf.stream) == LOCK_POLICIES.keys():
        yield ("mixes two layouts of C++'s shared_ptr: the board's, and that of a static library of Debian's. Link the "
               "shared library instead, or give --system DIR with a copy of the board")
    yield from library_faults(elf, target)


def needed_libraries(elf: Any) -> List[str]:
    section = elf.get_section_by_name(".dynamic")
    return [tag.needed for tag in section.iter_tags("DT_NEEDED")] if section else []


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


def main(source: Path, target: Target, listing: Optional[str]) -> None:
    found, needed, own = [], set(), set()
    for name, elf in elf_files(source):
        found += [f"error: {name} {fault}" for fault in faults(elf, target)]
        needed.update(needed_libraries(elf))
        own.add(Path(name).name)
        if board_takes_mutex() and shared_ptr_locks(elf.stream) == {"atomic"}:
            print(f"armbuild-warning: {name} lays out C++'s shared_ptr as Debian does, and the board does not; "
                  "C++ code that is compiled there cannot share one with it")
    if found:
        sys.exit("\n".join(found))
    print(f"{len(own)} ELF files suit {target.machine}")
    if listing:
        unpackaged = [f"library {name}" for name in sorted(needed - own) if not packages_of({name}, target)]
        Path(listing).write_text("".join(f"{line}\n" for line in packages_of(needed - own, target) + unpackaged))


if __name__ == "__main__":
    arguments = sys.argv[1:]
    main(Path(arguments[0]), Target(arguments[1], arguments[2], Path(arguments[3]), int(arguments[4])),
         arguments[5] if len(arguments) > 5 else None)
