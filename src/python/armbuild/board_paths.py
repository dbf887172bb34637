"""A project that says /usr/include means the board's, and the compiler would look into its own system's."""

import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any

from .back_end import put_first

# A program such as pg_config names the board's folders as the board sees them.
CONFIG_SCRIPT = """#!/bin/sh
said=$({program} "$@") || exit
printf '%s\\n' "$said" | sed -E {edit}
"""


def offer_config_programs(folder: Path, sysroot: str) -> None:
    folder.mkdir()
    edit = rf"s#(^| |-I|-L)(/usr/(include|lib))#\1{sysroot}\2#g"
    for path in Path(sysroot, "usr/bin").glob("*[-_]config"):
        if path.is_file() and not re.search("pkg-config|python", path.name):
            with path.open("rb") as file:
                words = [str(path)] if file.read(2) == b"#!" else [os.environ["ARMBUILD_EMULATOR"], str(path)]
            (folder / path.name).write_text(CONFIG_SCRIPT.format(program=" ".join(map(shlex.quote, words)),
                                                                 edit=shlex.quote(edit)))
            (folder / path.name).chmod(0o755)
    put_first("PATH", str(folder), ":")


def redirect_flags(sysroot: str) -> None:
    """Under the emulator a setup.py finds those folders, and passes them on as they are."""
    start = subprocess.Popen.__init__

    def start_redirected(process: Any, args: Any, *more: Any, **named: Any) -> None:
        if isinstance(args, list):
            args = [word[:2] + sysroot + word[2:] if re.match(r"-[IL](/usr)?/(include|lib|local)\b", str(word))
                    else word for word in args]
        start(process, args, *more, **named)

    setattr(subprocess.Popen, "__init__", start_redirected)


def set_up(objects: Path) -> None:
    sysroot = os.environ["ARMBUILD_SYSROOT"]
    offer_config_programs(objects / "config-programs", sysroot)
    redirect_flags(sysroot)
    # A `configure` that a project runs would otherwise try to run what it compiles.
    os.environ.setdefault("host_alias", os.environ["ARMBUILD_TRIPLET"])
