"""Tells a build back end where to build, and for which machine. PEP 517 has no words for either.

This runs on the target's Python, so all that a back end learns from Python itself is right already.
"""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Union

Settings = Dict[str, Union[str, List[str]]]

# A work directory has this package in shared/python.
TOOLCHAIN_FILE = Path(__file__).parent.parent.with_name("cross.cmake")
MESON_FAMILIES = {"aarch64": "aarch64", "i686": "x86", "x86_64": "x86_64"}


class BackEnd(NamedTuple):
    name: str
    pyproject: Dict[str, Any]
    objects: Path
    native_python: str
    settings: Settings


def is_cross() -> bool:
    return "ARMBUILD_SYSROOT" in os.environ


def put_first(name: str, value: str, separator: str = " ") -> None:
    os.environ[name] = separator.join(filter(None, (value, os.environ.get(name))))


def words(name: str) -> List[str]:
    return shlex.split(os.environ.get(name, ""))


def binary_tool(name: str) -> str:
    """One that can read the target's files: a cross GCC has its own, and LLVM's read every machine's."""
    compiler = words("CC")[-1] if words("CC") else ""
    choices = [compiler[:-len("gcc")] + name] if compiler.endswith("-gcc") else []
    return next((choice for choice in choices + ["llvm-" + name] if shutil.which(choice)), name)


def use_libraries(prefix: str) -> None:
    put_first("CMAKE_PREFIX_PATH", prefix, ":")
    put_first("PKG_CONFIG_PATH", f"{prefix}/lib/pkgconfig", ":")
    put_first("CPATH", f"{prefix}/include", ":")
    put_first("LDFLAGS", f"-L{prefix}/lib")
    if is_cross():
        put_first("CMAKE_ARGS", f"-DCMAKE_FIND_ROOT_PATH={prefix}")


def cross_for_all() -> None:
    """Any back end may run CMake or setuptools. The target's Python names tools that only the target has."""
    toolchain = os.environ.setdefault("CMAKE_TOOLCHAIN_FILE", str(TOOLCHAIN_FILE))
    put_first("CMAKE_ARGS", f"-DCMAKE_TOOLCHAIN_FILE={toolchain}")  # before 3.21, CMake ignores the variable
    for name in ("ar", "ranlib", "strip"):
        os.environ.setdefault(name.upper(), binary_tool(name))
    for compiler, flags, linker in (("CC", "CFLAGS", "LDSHARED"), ("CXX", "CXXFLAGS", "LDCXXSHARED")):
        if compiler in os.environ:
            # A project's script that sets flags of its own would lose those that name the target.
            os.environ[compiler] += " " + os.environ.get(flags, "")
            os.environ.setdefault(linker, os.environ[compiler] + " -shared")


def meson_cross_file() -> str:
    machine = os.environ["ARMBUILD_MACHINE"]
    sections: Dict[str, Settings] = {
        "binaries": {"c": words("CC"), "cpp": words("CXX"), "ar": words("AR"),
                     "strip": words("STRIP"), "pkgconfig": "pkg-config", "pkg-config": "pkg-config", "cmake": "cmake",
                     "python": sys.executable, "exe_wrapper": os.environ["ARMBUILD_EMULATOR"]},
        "properties": {"sys_root": os.environ["ARMBUILD_SYSROOT"],
                       "pkg_config_libdir": os.environ["PKG_CONFIG_LIBDIR"].split(":")},
        "host_machine": {"system": "linux", "cpu_family": MESON_FAMILIES.get(machine, "arm"), "cpu": machine,
                         "endian": "little"},
    }
    return "".join(f"[{title}]\n" + "".join(f"{name} = {value!r}\n" for name, value in entries.items())
                   for title, entries in sections.items())


def run_own_meson_natively(back_end: BackEnd) -> None:
    """NumPy brings a Meson of its own, which the emulated Python would be given to run."""
    own = back_end.pyproject.get("tool", {}).get("meson-python", {}).get("meson", "")
    if own.endswith(".py"):
        script = back_end.objects / "meson"
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(back_end.native_python)} '
                          f'{shlex.quote(os.path.abspath(own))} "$@"\n')
        script.chmod(0o755)
        os.environ["MESON"] = str(script)


def for_meson(back_end: BackEnd) -> None:
    settings = back_end.settings
    if "build-dir" not in settings:
        settings.setdefault("builddir", str(back_end.objects / "build"))
    if is_cross():
        path = back_end.objects / "cross.ini"
        path.write_text(meson_cross_file())
        given = settings.get("setup-args", [])
        settings["setup-args"] = [f"--cross-file={path}"] + ([given] if isinstance(given, str) else given)
        run_own_meson_natively(back_end)


def for_scikit_build(back_end: BackEnd) -> None:
    back_end.settings.setdefault("build-dir", str(back_end.objects / "build"))
    # Its own settings have small letters only, so a name with a capital is a variable of CMake's.
    for name in [name for name in back_end.settings if name.isidentifier() and not name.islower()]:
        value = back_end.settings.pop(name)
        back_end.settings[f"cmake.define.{name}"] = value if isinstance(value, str) else value[-1]


def find_cuda_headers() -> None:
    """PyTorch's extensions look only in the toolkit's `include`, and conda's toolkit has them elsewhere."""
    toolkit = os.environ.get("CUDA_HOME")
    if toolkit and not Path(toolkit, "include/cuda.h").exists():
        for header in Path(toolkit).glob("targets/*/include/cuda.h"):
            put_first("CPATH", str(header.parent), ":")


def for_setuptools(back_end: BackEnd) -> None:
    find_cuda_headers()
    # Conda's Python compiles with conda's headers, but would link C++ with the system's libraries of those names.
    if Path(sys.base_prefix, "conda-meta").is_dir():
        put_first("LDFLAGS", "-L{0} -Wl,-rpath,{0}".format(shlex.quote(f"{sys.base_prefix}/lib")))
    for name in ("build-option", "global-option"):
        if name in back_end.settings:
            back_end.settings["--" + name] = back_end.settings.pop(name)
    # A setup.py is never shown the config settings, so its own switches are in the environment.
    for name, value in back_end.settings.items():
        if name.isidentifier() and name.isupper():
            os.environ[name] = value if isinstance(value, str) else value[-1]
    # Newer versions take these instead of Python's own flags, so a board's -march would turn the optimiser off.
    for name in ("CFLAGS", "CXXFLAGS"):
        if os.environ.get(name):
            put_first(name, "-O2 -DNDEBUG -fwrapv")


def set_up(back_end: BackEnd) -> None:
    """Changes the environment and the config settings. Objects get the same path each time, for ccache."""
    if sys.prefix != sys.base_prefix:
        put_first("PATH", os.path.dirname(sys.executable), ":")
    if "ARMBUILD_LIBRARIES" in os.environ:
        use_libraries(os.environ["ARMBUILD_LIBRARIES"])
    if is_cross():
        cross_for_all()
    # A project's own back end is nearly always setuptools with something added.
    known = {"mesonpy": for_meson, "scikit_build_core.build": for_scikit_build}
    known.get(back_end.name, for_setuptools)(back_end)
