"""Puts into the wheel in DIRECTORY the shared libraries that it needs and a bare system lacks, with their licences.

A library keeps its name. The wheel is for one system, so one of that name that is loaded already is the same
library, and a small board holds only one copy.

The file `bundled` in DIRECTORY gets the paths of the originals, so that armbuild sees when one changes.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional, Set

from .archives import programs as programs_in
from .elf import ATOMIC, Program, Target, board_takes_mutex, find_library, packages_of

# What every system has, and what has to match the board's Python, screen or GPU.
THE_BOARDS = """ld-linux* libc.so.* libm.so.* libmvec.so.* libdl.so.* libpthread.so.* librt.so.* libresolv.so.*
                libutil.so.* libanl.so.* libstdc++.so.* libgcc_s.so.* libz.so.* libpython3* libGL* libEGL* libOpenCL*
                libvulkan* libX* libcuda* libcudnn* libcublas* libcufft* libcurand* libcusolver* libcusparse* libcupti*
                libnccl* libnv*""".split()


class Library(NamedTuple):
    package: str
    licence: Path
    program: Program


def unpack(wheel: Path, tree: Path) -> Dict[Path, Program]:
    with zipfile.ZipFile(str(wheel)) as archive:
        for member in archive.infolist():
            path = Path(archive.extract(member, str(tree)))
            if member.external_attr >> 16 & 0o111:
                path.chmod(0o755)
    return {path: Program(path) for path in sorted(tree / name for name, _ in programs_in(wheel))}


def installed_directory(path: Path, tree: Path) -> Optional[Path]:
    """Below site-packages. None for a script or a data file, since only pip knows where those go."""
    parts = path.parent.relative_to(tree).parts
    if not parts or not parts[0].endswith(".data"):
        return Path(*parts)
    return Path(*parts[2:]) if parts[1:2] in (("platlib",), ("purelib",)) else None


def has_other_cxx_abi(program: Program, target: Target) -> bool:
    """A library that only passes a shared_ptr on shows no sign of it, so the libstdc++ beside it is asked."""
    matters = board_takes_mutex() and "libstdc++.so.6" in program.needs
    runtime = find_library("libstdc++.so.6", target) if matters else None
    return runtime is not None and ATOMIC in Program(runtime).locks


def take(name: str, target: Target) -> Optional[Library]:
    """Says why, if it cannot go into the wheel."""
    path = find_library(name, target)
    if not path:
        return None
    program = Program(path)
    fault = next(program.faults(target), None)
    if has_other_cxx_abi(program, target):
        fault = "lays out C++'s shared_ptr otherwise than the board"
    for package in [] if fault else packages_of({name}, target):
        licence = target.sysroot / "usr/share/doc" / package / "copyright"
        if licence.exists():
            return Library(package, licence, program)
    print(f"left to the board: {name}, since this copy {fault or 'has no licence file to go with it'}")
    return None


def own_copies(program: Program, target: Target) -> Dict[str, str]:
    """The libraries that it finds in a directory of its own choice, each with that. The system's may be another."""
    found = {}
    for directory in reversed([each for each in program.search_path if each.startswith("/")]):
        for name in program.needs:
            systems = find_library(name, target)
            if Path(directory, name).exists() and not (systems and systems.samefile(Path(directory, name))):
                found[name] = directory
    return found


def gather(wanted: List[str], settled: Set[str], target: Target) -> Dict[str, Library]:
    libraries = {}
    while wanted:
        name = wanted.pop()
        if name in settled or any(fnmatchcase(name, pattern) for pattern in THE_BOARDS):
            continue
        settled.add(name)
        library = take(name, target)
        if library:
            libraries[name] = library
            wanted += library.program.needs
    return libraries


def choose_home(programs: Dict[Path, Program], tree: Path, distribution: str) -> Path:
    """Beside the largest library if that looks there already, because patchelf needs a file's size twice in memory."""
    largest = max(programs, key=lambda path: path.stat().st_size)
    directory = installed_directory(largest, tree)
    if directory and directory.parts and "$ORIGIN" in programs[largest].search_path:
        return directory
    return Path(f"{distribution}.libs")


def set_search_path(path: Path, program: Program, search_path: List[str]) -> None:
    page = max(program.alignments, default=0)
    subprocess.check_call(["patchelf", "--page-size", str(page), "--set-rpath", ":".join(search_path),
                           *(["--force-rpath"] if program.has_old_rpath else []), str(path)])
    program.search_path = search_path


def on_the_board(directory: str, target: Target) -> str:
    below = os.path.relpath(directory, str(target.sysroot)) if directory.startswith("/") else ".."
    return directory if below.split("/")[0] == ".." or target.sysroot == Path("/") else f"/{below}"


def forget_sysroot(programs: Dict[Path, Program], target: Target) -> bool:
    """Meson has a program look where it found a library. On the board, that is not below the PC's work directory."""
    changed = False
    for path, program in programs.items():
        search_path = [on_the_board(each, target) for each in program.search_path]
        if search_path != program.search_path:
            set_search_path(path, program, search_path)
            changed = True
    return changed


def point_at(path: Path, program: Program, way: str, target: Target) -> None:
    entry = "$ORIGIN" if way == "." else f"$ORIGIN/{way}"
    if entry in program.search_path:
        return
    in_use = own_copies(program, target).values()
    kept = [each for each in program.search_path if "ORIGIN" in each or each in in_use]
    set_search_path(path, program, [*kept, entry])


def add_libraries(libraries: Dict[str, Library], programs: Dict[Path, Program], tree: Path, home: Path,
                  target: Target) -> None:
    (tree / home).mkdir(parents=True, exist_ok=True)
    for name, library in sorted(libraries.items()):
        print(f"bundled: {name}, of {library.package}")
        shutil.copyfile(str(library.program.path), str(tree / home / name))
        programs[tree / home / name] = library.program
    for path, program in programs.items():
        if libraries.keys() & set(program.needs):
            point_at(path, program, os.path.relpath(home, installed_directory(path, tree)), target)


def add_licences(libraries: Dict[str, Library], linked: Dict[str, str], sysroot: Path, folder: Path) -> None:
    files = {f"{library.package}/copyright": library.licence for library in libraries.values()}
    # Debian's copyright files only point to the usual texts.
    for licence in list(files.values()):
        for name in re.findall(r"/usr/share/common-licenses/([\w.+-]*\w)", licence.read_text(errors="replace")):
            for top in (Path("/"), sysroot):
                if (top / "usr/share/common-licenses" / name).is_file():
                    files[f"common-licenses/{name}"] = top / "usr/share/common-licenses" / name
    for name, source in linked.items():
        files.update({f"{name}/{path.name}": path for path in Path(source).glob("*")})
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(str(path), str(folder / name))


def bundle(wheel: Path, target: Target, base: Optional[Path], linked: Dict[str, str], scratch: Path) -> None:
    tree = scratch / "tree"
    programs = unpack(wheel, tree)
    settled = {path.name for path in [*programs, *(base.glob("lib/*.so*") if base else ())]}
    for path, program in programs.items():
        if installed_directory(path, tree) is None:
            settled.update(program.needs)
        settled.update(own_copies(program, target))
    libraries = gather([name for program in programs.values() for name in program.needs], settled, target)
    with (wheel.parent / "bundled").open("a") as originals:
        originals.writelines(f"{library.program.path}\n" for library in libraries.values())
    if libraries:
        add_libraries(libraries, programs, tree, choose_home(programs, tree, wheel.name.split("-")[0]), target)
    if not (forget_sysroot(programs, target) or libraries or linked):
        return
    (info,) = tree.glob("*.dist-info")
    add_licences(libraries, linked, target.sysroot, info / "licenses/bundled")
    subprocess.check_call([sys.executable, "-m", "wheel", "pack", "--dest-dir", str(scratch), str(tree)])
    (packed,) = scratch.glob("*.whl")
    shutil.move(str(packed), str(wheel))


def main(*words: str) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, kind in (("directory", Path), ("machine", str), ("float_abi", str), ("sysroot", Path), ("page", int)):
        parser.add_argument(name, type=kind)
    parser.add_argument("--base", type=Path, help="a module that is imported first, so that its libraries are loaded")
    parser.add_argument("--linked", action="append", default=[], help="NAME=DIRECTORY of a library's licences")
    given = parser.parse_args(words)
    target = Target(given.machine, given.float_abi, given.sysroot, given.page)
    for wheel in sorted(given.directory.glob("*.whl")):
        with tempfile.TemporaryDirectory() as scratch:
            bundle(wheel, target, given.base, dict(each.split("=", 1) for each in given.linked), Path(scratch))
