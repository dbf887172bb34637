"""Says which files go along with the script of --check.

usage: script_files SCRIPT [--send PATH]... [--wheel WHEEL]...

It prints pairs of strings, each ended by a NUL, whose first is one of: `name` and then `from`, for each file;
`listed`, for people; `wheel`, a module that is left to the wheel; `warning`; `error`.
"""

import argparse
import glob
import os
import sys
import warnings
import zipfile
from collections import Counter
from pathlib import Path
from typing import Dict, Iterable, List, Optional, Set, Tuple

from .private_files import has_name_of_key, holds_key
from .script_needs import UNKNOWN, Import, Paths, Unreadable, exported, imports, parse

MOST_LISTED = 12  # of one folder's files, and of those that are held back
# Python has these before it looks into the script's folder.
LOADED_AT_START = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat", "__main__"}


class Refused(Exception):
    pass


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def is_within(path: Path, folder: Path) -> bool:
    return path == folder or folder in path.parents


def parts_beyond(path: Path, folder: Path) -> Tuple[str, ...]:
    return path.relative_to(os.path.commonpath([path, folder])).parts


def modules_in(wheel: str) -> Set[str]:
    """Its modules and regular packages. Those of a namespace package have their full names."""
    with zipfile.ZipFile(wheel) as archive:
        files = [Path(name) for name in archive.namelist() if name.endswith((".py", ".so"))]
    return {".".join([*file.parent.parts, file.name.split(".")[0]]).replace(".__init__", "") for file in files}


class Parcel:
    def __init__(self, script: Path, in_wheels: Set[str]) -> None:
        self.script, self.folder, self.in_wheels = script, script.parent, in_wheels
        self.files: Dict[Path, Path] = {Path(script.name): script}  # by the name that each has beside the script
        self.held: Dict[Path, str] = {}
        self.left_to_wheel: Set[str] = set()
        self.warnings: List[str] = []
        self.import_folders = [self.folder]
        self.read: Set[Tuple[Path, bool]] = set()

    def objection(self, path: Path, top: Path, is_module: bool) -> Optional[str]:
        """`top` and the folders above it are known to be wanted."""
        target = real(path)
        if any(part.startswith(".") for part in parts_beyond(path, top)):
            return "hidden"
        if any(part.startswith(".") for part in parts_beyond(target, real(top))):
            return "a link to something hidden"
        if not (is_module and target.name == path.name) and any(
                map(has_name_of_key, parts_beyond(path, top) + parts_beyond(target, real(top)))):
            return "named as keys are"
        if not os.access(path, os.R_OK):
            return "not readable"
        if path.is_dir():
            if is_within(self.folder, target):
                return "a link to a folder above it"
            return "a work directory" if (path / "armbuild.lock").exists() else None
        if not path.is_file():
            return "not a regular file"
        return "holds a key" if holds_key(path) else None

    def add_file(self, name: Path, path: Path) -> None:
        if real(self.files.setdefault(name, path)) != real(path):
            raise Refused(f"{self.files[name]} and {path} would both be {name} beside the script")

    def add_folder(self, name: Path, path: Path, top: Path, above: Tuple[Path, ...] = ()) -> None:
        above += (real(path),)
        for child in sorted(path.iterdir()):
            if child.name != "__pycache__" and real(child) not in above:
                self.offer_found(name / child.name, child, top, above)

    def offer_found(self, name: Path, path: Path, top: Path, above: Tuple[Path, ...]) -> None:
        """For what nobody has named, but only the folder that it is in."""
        if is_within(real(path), self.folder) or is_within(real(path), above[0]):
            self.offer(name, path, top, above)
        else:
            self.held[name] = "a link that leads elsewhere"

    def offer(self, name: Path, path: Path, top: Path, above: Tuple[Path, ...] = (), is_module: bool = False) -> None:
        if self.files.get(name) == path:
            return
        why = self.objection(path, top, is_module)
        if why:
            self.held[name] = why
        elif path.is_dir():
            self.add_folder(name, path, top, above)
        else:
            self.add_file(name, path)

    def send(self, path: Path) -> None:
        inside = [path.relative_to(above) for above in [*reversed(path.parents), path] if real(above) == self.folder]
        name = inside[0] if inside else Path(path.name)
        if path.is_dir():
            self.add_folder(name, path, path)
        else:
            self.add_file(name, path)

    def relative(self, spelled: str) -> Optional[Path]:
        """An unknown start, such as the folder of __file__, is taken for the script's folder."""
        parts = spelled.split("/")
        while parts and parts[0] and not parts[0].strip(UNKNOWN):
            del parts[0]
        name = Path(os.path.normpath("/".join(parts).replace(UNKNOWN, "*")))
        return name if name.parts and not name.is_absolute() else None

    def follow_string(self, spelled: str, may_be_folder: bool) -> None:
        name = self.relative(spelled)
        if not name:
            return
        path = self.folder / name
        if name.parts[0] == "..":
            if os.path.isfile(path) and path.name not in map(str, self.files):
                self.held[name] = "outside the script's folder; --send puts it beside the script"
        elif os.path.isfile(path) or (may_be_folder and os.path.exists(path)):
            self.offer(name, path, self.folder)
        elif may_be_folder and len(name.parts) > 1 and os.path.isdir(self.folder / name.parts[0]):
            # A pattern counts only below a folder that it names: the script's own may be a home directory.
            start = self.folder / name.parts[0]
            pattern = os.path.join(glob.escape(str(start)), *name.parts[1:])
            for match in map(Path, sorted(glob.glob(pattern, recursive=True))):
                self.offer_found(match.relative_to(self.folder), match, self.folder, (real(start),))

    def load(self, folders: List[Path], name: str) -> List[Path]:
        """Takes that module as Python would find it, and gives the folders of its submodules."""
        portions = []
        for folder in folders:
            for start in (folder / name / "__init__", folder / name):
                found = [Path(file) for ending in (".so", ".*.so", ".py") for file in
                         sorted(glob.glob(glob.escape(str(start)) + ending))]
                for path in found:
                    self.offer(path.relative_to(self.folder), path, self.folder, is_module=True)
                    self.follow_imports(path.relative_to(self.folder), is_imported=True)
                if found:
                    return [] if start == folder / name else [folder / name]
            if os.path.isdir(folder / name):
                portions.append(folder / name)
        return portions

    def follow_import(self, wanted: Import, importer: Path) -> None:
        if wanted.level > len(importer.parent.parts):
            return
        folders = [self.folder / importer.parents[wanted.level - 1]] if wanted.level else self.import_folders
        parts = wanted.module.split(".") if wanted.module else []
        if not wanted.level and parts[0] in LOADED_AT_START:
            return
        for count, part in enumerate(parts, 1):
            folders = self.load_unless_in_wheel(folders, part, "" if wanted.level else ".".join(parts[:count]))
        names = list(wanted.names)
        if "*" in names:
            names = [name for folder in folders for name in self.exported_by(folder / "__init__.py")]
        for name in filter(str.isidentifier, names):
            self.load_unless_in_wheel(folders, name, "" if wanted.level else f"{wanted.module}.{name}")

    def load_unless_in_wheel(self, folders: List[Path], name: str, full_name: str) -> List[Path]:
        """The source of the wheel may lie beside the script, and would be tried in its place."""
        if full_name not in self.in_wheels:
            return self.load(folders, name) if name.isidentifier() else []
        if any(os.path.exists(folder / file) for folder in folders for file in (f"{name}.py", f"{name}/__init__.py")):
            self.left_to_wheel.add(full_name)
        return []

    @staticmethod
    def exported_by(path: Path) -> List[str]:
        try:
            return exported(parse(path.read_bytes())[0]) if path.is_file() else []
        except (Unreadable, OSError):
            return []

    def follow_imports(self, name: Path, is_imported: bool) -> None:
        if name not in self.files or name.suffix != ".py" or (name, is_imported) in self.read:
            return
        self.read.add((name, is_imported))
        try:
            tree = parse(self.files[name].read_bytes())[0]
        except Unreadable as cause:
            if is_imported:
                self.warnings.append(f"the imports of {name} are not followed: {cause}")
            return
        for wanted in imports(tree, is_imported):
            self.follow_import(wanted, name)

    def follow_script(self) -> None:
        try:
            tree, complaint = parse(self.script.read_bytes())
        except Unreadable as cause:
            raise Refused(f"{self.script} cannot be read as Python: {cause}") from None
        if complaint:
            self.warnings.append(f"{self.script.name}, {complaint}. Unless the board's is newer, the check will fail")
        paths = Paths(tree)
        for name in map(self.relative, paths.import_folders):
            if name and name.parts[0] != "..":
                self.import_folders.append(self.folder / name)
        for spelled in sorted({*paths.named, *paths.words}):
            self.follow_string(spelled, spelled in paths.named)
        # These may be run as programs.
        for name in list(self.files):
            self.follow_imports(name, is_imported=False)
        for wanted in imports(tree, is_imported=False):
            self.follow_import(wanted, Path(self.script.name))

    def listed(self) -> List[str]:
        counts = Counter(name.parts[0] for name in self.files)
        return sorted({str(name) if counts[name.parts[0]] <= MOST_LISTED else
                       f"{name.parts[0]}/ ({counts[name.parts[0]]} files)"
                       for name in self.files if self.files[name] != self.script})

    def held_back(self) -> List[str]:
        held = [f"{name} ({why})" for name, why in sorted(self.held.items())
                if not any(is_within(sent, name) for sent in self.files)]
        more = f" and {len(held) - MOST_LISTED} more" if held[MOST_LISTED:] else ""
        return [f"held back, unless --send names it: {', '.join(held[:MOST_LISTED])}{more}"] if held else []


def say(kind: str, texts: Iterable[object]) -> None:
    for text in texts:
        sys.stdout.buffer.write(os.fsencode(f"{kind}\0{text}\0"))


def main(*words: str) -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("script", type=Path)
    parser.add_argument("--send", action="append", default=[])
    parser.add_argument("--wheel", action="append", default=[])
    options = parser.parse_args(words)
    warnings.simplefilter("ignore")  # of the user's code
    sys.setrecursionlimit(5000)  # a chain of imports is as deep as it is long
    try:
        parcel = Parcel(options.script, {module for wheel in options.wheel for module in modules_in(wheel)})
        for path in options.send:
            parcel.send(Path(os.path.abspath(path)))
        parcel.follow_script()
    except (Refused, OSError) as cause:
        say("error", [cause])
        return
    for name, path in parcel.files.items():
        say("name", [name])
        say("from", [path])
    say("listed", parcel.listed())
    say("wheel", sorted(parcel.left_to_wheel))
    say("warning", parcel.warnings + parcel.held_back())
