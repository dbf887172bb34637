"""Reads every ELF file of a wheel, an archive or a list of files, against the system that it is for.

`listing`, if given, gets the Debian packages of the libraries that they need from the system, and a line
"library NAME" for each that no package has.
"""

import sys
import tempfile
from pathlib import Path

from .archives import unpack_programs
from .elf import ATOMIC, Program, Target, packages_of


def main(source: str, machine: str, float_abi: str, sysroot: str, page_bytes: str, listing: str = "") -> None:
    target = Target(machine, float_abi, Path(sysroot), int(page_bytes))
    found, needed, own = [], set(), set()
    with tempfile.TemporaryDirectory() as scratch:
        for name, path in unpack_programs(Path(source), Path(scratch)):
            program = Program(path)
            found += [f"error: {name} {fault}" for fault in program.faults(target)]
            path.unlink()  # a board's disk may not hold them all
            needed.update(program.needs)
            own.add(path.name)
            if program.locks == {ATOMIC}:
                print(f"armbuild-warning: {name} lays out C++'s shared_ptr as Debian does, and the board does not; "
                      "C++ code that is compiled there cannot share one with it")
    if found:
        sys.exit("\n".join(found))
    print(f"{len(own)} ELF files suit {target.machine}")
    if listing:
        unpackaged = [f"library {name}" for name in sorted(needed - own) if not packages_of({name}, target)]
        Path(listing).write_text("".join(f"{line}\n" for line in packages_of(needed - own, target) + unpackaged))
