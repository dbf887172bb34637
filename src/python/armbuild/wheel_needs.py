"""Writes the Debian packages of the shared libraries that a wheel or an archive needs and does not hold.

A library of no package gets a line "library NAME". `base` is the directory of a module that is always imported first,
so that its libraries are there already.
"""

import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Dict, List, Optional, Set

from .archives import unpack_programs

# It comes with a GPU's driver, which a machine that only builds lacks. The recipe's checks say whether a GPU answers.
FROM_THE_DRIVER = "libcuda.so.1"


def output_of(*argv: str) -> str:
    return subprocess.run(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout.decode()


def needed_by(program: Path) -> List[str]:
    return re.findall(r"\(NEEDED\).*\[(.+)\]", output_of("readelf", "--dynamic", str(program)))


def outside_libraries(program: Path, directory: Path, loaded: Set[str], excused: Set[str]) -> Dict[str, str]:
    """Where the loader finds what the program names itself. A library's package brings the rest, if it has one."""
    found = dict(re.findall(r"^\s+(\S+) => (not found|/.*?)(?: \(0x\w+\))?$", output_of("ldd", str(program)), re.M))
    libraries: Dict[str, str] = {}
    wanted = needed_by(program)
    for name in wanted:
        if name in libraries or name in loaded or (name in excused and found.get(name) == "not found"):
            continue
        if found.get(name) == "not found":
            sys.exit(f"error: {program.relative_to(directory)} needs {name}, which the loader cannot find")
        path = name if "/" in name else found.get(name)
        if path and directory not in Path(path).parents:
            libraries[name] = os.path.realpath(path)
            if not package_of(libraries[name]):
                wanted += needed_by(Path(path))
    return libraries


@functools.lru_cache(maxsize=None)
def package_of(library: str) -> Optional[str]:
    if not shutil.which("dpkg-query"):
        return None
    # dpkg knows a file by the path that its package gave, which may lack the /usr.
    for path in (library, re.sub("^/usr", "", library)):
        owner = re.search(r"^([a-z0-9][a-z0-9.+-]+)(?::\w+)?: /", output_of("dpkg-query", "--search", path), re.M)
        if owner:
            return owner[1]
    return None


def main(wheel: str, output: str, base: str = "") -> None:
    of_base = list(Path(base).glob("lib/*.so*")) if base else []
    loaded = {path.name for path in of_base}
    # The base has its own way to these: pip's and conda's PyTorch keep CUDA where the loader does not look.
    excused = {FROM_THE_DRIVER, *(name for path in of_base for name in needed_by(path))}
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        libraries = {library for _, program in list(unpack_programs(Path(wheel), directory))
                     for library in outside_libraries(program, directory, loaded, excused).items()}
    lines = set()
    for name, path in sorted(libraries):
        print(f"{path}: {package_of(path) or 'from no Debian package'}")
        lines.add(package_of(path) or f"library {name}")
    Path(output).write_text("".join(f"{line}\n" for line in sorted(lines)))
