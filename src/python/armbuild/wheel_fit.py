"""Whether a ready wheel's code suits the board. Its tag may say more than is true."""

import re
import tempfile
from importlib import util
from pathlib import Path
from typing import Iterator, Optional

from .any_pip import UNABLE, Board, Refused
from .archives import unpack_programs


def faults(wheel: Path, board: Board, scratch: Path) -> Iterator[str]:
    for name, path in unpack_programs(wheel, scratch):
        if not util.find_spec("elftools"):
            raise Refused(UNABLE, f"the code of {wheel.name} cannot be read without pyelftools; "
                                  "install the package python3-pyelftools")
        from .elf import Program, Target
        program = Program(path)
        no_system = Target(board.machine, board.float_abi, scratch / "absent", board.page_bytes)
        yield from (f"{name} {fault}" for fault in program.faults(no_system))
        newest = max((int(minor) for version in program.versions for minor in re.findall(r"^GLIBC_2\.(\d+)", version)),
                     default=0)
        if newest > int(board.glibc.split(".")[1] if board.glibc else 0):
            yield f"{name} needs glibc 2.{newest}, and the board has {board.glibc or 'musl'}"
        path.unlink()


def misfit(wheel: Path, board: Board) -> Optional[str]:
    """One for any machine may hold programs for several, as data."""
    if wheel.name.endswith("-any.whl"):
        return None
    with tempfile.TemporaryDirectory() as scratch:
        return next(faults(wheel, board, Path(scratch)), None)
