"""A setup.py takes itself to be on the board: its /usr/include is the board's, and it runs what it has compiled."""

import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any, List

from .back_end import put_first, words

ELF_MACHINES = {"arm": b"\x28\0", "aar": b"\xb7\0"}
# A program such as pg_config names the board's folders as the board sees them.
CONFIG_SCRIPT = """#!/bin/sh
said=$({program} "$@")
status=$?
printf '%s\\n' "$said" | sed -E {edit}
exit $status
"""


def offer_config_programs(folder: Path, sysroot: str) -> None:
    folder.mkdir()
    edit = rf"s#(^| |-I|-L)(/usr/(include|lib))#\1{sysroot}\2#g"
    for path in Path(sysroot, "usr/bin").glob("*[-_]config"):
        if path.is_file() and not re.search("pkg-config|python", path.name):
            with path.open("rb") as file:
                start = [str(path)] if file.read(2) == b"#!" else [os.environ["ARMBUILD_EMULATOR"], str(path)]
            (folder / path.name).write_text(CONFIG_SCRIPT.format(program=" ".join(map(shlex.quote, start)),
                                                                 edit=shlex.quote(edit)))
            (folder / path.name).chmod(0o755)
    put_first("PATH", str(folder), ":")


def is_for_the_board(program: Any) -> bool:
    try:
        with open(program, "rb") as file:
            start = file.read(20)
    except (OSError, TypeError):
        return False
    # Under the emulator, a program of the system's is read from the board's copy, and run from this machine's.
    return (start[:4] == b"\x7fELF" and start[18:] == ELF_MACHINES.get(os.environ["ARMBUILD_MACHINE"][:3])
            and not re.match("/(usr|bin|sbin|lib)/", os.fsdecode(program)))


def lacking_link_flags(command: List[Any]) -> List[str]:
    """setuptools gives LDFLAGS only to modules. Its trial programs would not link, and a feature be left out."""
    compilers = [Path(each).name for each in words("CC")[:1] + words("CXX")[:1]]
    links = "-o" in command and not any(flag in command for flag in ("-c", "-E", "-S"))
    is_compiler = links and Path(str(command[0])).name in compilers
    return [flag for flag in words("LDFLAGS") if is_compiler and re.match("-fuse-ld=|-shared-libgcc", flag)
            and flag not in command]


def as_on_the_board(command: List[Any], sysroot: str) -> List[Any]:
    command = [word[:2] + sysroot + word[2:] if re.match(r"-[IL](/usr)?/(include|lib|local)\b", str(word)) else word
               for word in command]
    emulator = [os.environ["ARMBUILD_EMULATOR"]] if command and is_for_the_board(command[0]) else []
    return emulator + command + lacking_link_flags(command)


def for_the_shell(line: Any) -> Any:
    """Only its first word is looked at."""
    is_emulated = isinstance(line, str) and is_for_the_board("".join(line.split()[:1]).strip("'\""))
    return f"{shlex.quote(os.environ['ARMBUILD_EMULATOR'])} {line}" if is_emulated else line


def redirect_commands(sysroot: str) -> None:
    start, replace, system = subprocess.Popen.__init__, os.execv, os.system

    def start_redirected(process: Any, args: Any, *more: Any, **named: Any) -> None:
        listed = list(args) if isinstance(args, (list, tuple)) else [args]
        start(process, for_the_shell(args) if named.get("shell") else as_on_the_board(listed, sysroot), *more, **named)

    def replace_redirected(program: Any, command: Any) -> None:
        if is_for_the_board(program):
            program, command = os.environ["ARMBUILD_EMULATOR"], ["emulate", program, *command[1:]]
        replace(program, command)

    setattr(subprocess.Popen, "__init__", start_redirected)
    setattr(os, "execv", replace_redirected)
    setattr(os, "system", lambda line: system(for_the_shell(line)))


def set_up(objects: Path) -> None:
    sysroot = os.environ["ARMBUILD_SYSROOT"]
    offer_config_programs(objects / "config-programs", sysroot)
    redirect_commands(sysroot)
    # A `configure` that a project runs would otherwise try to run what it compiles.
    os.environ.setdefault("host_alias", os.environ["ARMBUILD_TRIPLET"])
