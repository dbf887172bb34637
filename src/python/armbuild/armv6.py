"""Finds code in an ELF file that an ARMv6 cannot run."""

import re
import struct
from typing import Any, Iterator, List, Optional, Tuple

EXECUTABLE_SECTION = 0x4
SYMBOL = "<II6xH"  # of an Elf32_Sym: its name, value and section
MARK = re.compile(rb"\$([atd])[.\0]")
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


def marks_in(table: Any) -> List[Tuple[int, int, str]]:
    """Their sections, addresses and kinds. elftools takes half a minute for PyTorch's symbols."""
    names = table.stringtable.data()
    symbols = ((section, address, MARK.match(names, name))
               for name, address, section in struct.iter_unpack(SYMBOL, table.data()))
    return [(section, address, mark[1].decode()) for section, address, mark in symbols if mark]


def code_runs(elf: Any) -> Iterator[Tuple[str, int, bytes]]:
    """Each stretch of "a" (ARM) or "t" (Thumb) code, by the marks that tell it from constants."""
    table = elf.get_section_by_name(".symtab")
    marks = marks_in(table) if table else []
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
