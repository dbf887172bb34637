"""Has this machine's Python answer a setup.py as the board's would, which is ten times faster than emulating that.

Both are one release of one system, so they differ only in what is set here. A build that goes further, to ctypes or to
a compiled module, fails, and armbuild then makes it again under emulation.
"""

import builtins
import functools
import importlib.machinery
import io
import os
import platform
import re
import struct
import sys
import sysconfig
from importlib import util
from pathlib import Path
from typing import Any, Callable

from . import isolation

MARK = "posed"  # in TMPDIR, for armbuild to see
NARROWER = str.maketrans("PLNln", "IIIii")


def name_the_machine() -> None:
    """An emulator names its own processor, which for ARMv6 is a newer one."""
    named = os.uname_result((*os.uname()[:4], os.environ["ARMBUILD_MACHINE"]))
    setattr(os, "uname", lambda: named)
    setattr(platform, "_uname_cache", None)


def is_possible() -> bool:
    site = Path(os.environ[isolation.MODULES], "site")
    is_compiled = any(path.relative_to(site).parts[0] != "Cython" for path in site.rglob("*.so"))
    return not is_compiled and sys.maxsize > 2**32 and os.environ["ARMBUILD_MACHINE"].startswith(("arm", "aarch64"))


def change_first_argument(module: Any, name: str, change: Callable[[Any], Any]) -> None:
    original = getattr(module, name)

    class Changed:  # no function, which would become a method of a class that keeps it
        def __call__(self, *words: Any, **named: Any) -> Any:
            return original(*map(change, words[:1]), *words[1:], **named)

    changed = functools.update_wrapper(Changed(), original)
    setattr(module, name, changed)
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if original in able:
            able.add(changed)


def see_boards_files(sysroot: str) -> None:
    """As under the emulator: the board's, where it has one of that name."""
    stat = os.stat

    def on_the_board(path: Any) -> Any:
        if isinstance(path, (str, Path)) and re.match("/(lib|usr/(include|lib|local|share))", str(path)):
            try:
                stat(f"{sysroot}{path}")
                return f"{sysroot}{path}"
            except OSError:
                pass
        return path

    for name in ("stat", "lstat", "access", "listdir", "scandir"):
        change_first_argument(os, name, on_the_board)
    for module in (builtins, io):
        change_first_argument(module, "open", on_the_board)


def have_narrow_words() -> None:
    def narrowed(form: Any) -> Any:
        return form.translate(NARROWER) if isinstance(form, str) and form[:1] not in "<>=!" else form

    setattr(sys, "maxsize", 2**31 - 1)
    for name in ("calcsize", "pack", "unpack"):
        change_first_argument(struct, name, narrowed)


def take_boards_settings(sysroot: Path) -> None:
    library = sysroot / "usr/lib/python{}.{}".format(*sys.version_info)
    spec = util.spec_from_file_location("board", str(max(library.glob("_sysconfigdata_*.py"))))
    assert spec and spec.loader
    data = util.module_from_spec(spec)
    spec.loader.exec_module(data)
    setattr(sys.implementation, "_multiarch", data.build_time_vars["MULTIARCH"])
    sys.modules[getattr(sysconfig, "_get_sysconfigdata_name")()] = data
    del sys.modules["sysconfig"]  # it has noted this machine's
    setattr(importlib.machinery, "EXTENSION_SUFFIXES", [data.build_time_vars["EXT_SUFFIX"], ".abi3.so", ".so"])


class NoCtypes:
    def find_spec(self, name: str, *_: Any) -> None:
        if name == "_ctypes":
            os.write(2, b"the project asks ctypes, which only the board's Python can answer\n")
            os._exit(1)


def has_begun() -> bool:
    return any(isinstance(finder, NoCtypes) for finder in sys.meta_path)


def begin(emulated: str) -> None:
    sysroot = os.environ["ARMBUILD_SYSROOT"]
    Path(os.environ["TMPDIR"], MARK).touch()
    take_boards_settings(Path(sysroot))
    # Any Python that the project starts is the real one.
    vars(sys).update(executable=emulated, prefix=os.path.dirname(sysroot), exec_prefix=os.path.dirname(sysroot))
    see_boards_files(sysroot)
    if os.environ["ARMBUILD_MACHINE"] != "aarch64":
        have_narrow_words()
    sys.meta_path.insert(0, NoCtypes())
