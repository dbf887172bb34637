"""Makes a wheel again of an installed distribution that is pure Python."""

import csv
import os
import re
from importlib.metadata import Distribution
from pathlib import Path
from typing import List

from .wheels import plain, write_wheel

# Its compiled part only makes it faster.
WHOLE_WITHOUT_C = {"markupsafe"}
# Debian 12 takes this out of their metadata.
UNSAID = {"jinja2": ["MarkupSafe"]}


def requirements(found: Distribution) -> List[str]:
    return [*(found.requires or []), *UNSAID.get(plain(found.metadata["Name"]), [])]


def pure_files(found: Distribution) -> List[str]:
    """Empty if it needs a compiled one. Debian removes the list, so they are those of its top-level modules."""
    site, name = Path(str(found.locate_file(""))), plain(found.metadata["Name"])
    recorded = {row[0].split("/")[0] for row in csv.reader((found.read_text("RECORD") or "").splitlines()) if row}
    files = []
    for top in (found.read_text("top_level.txt") or "").split() or recorded or [name.replace("-", "_")]:
        if not re.search(r"-info$|^\.", top):
            files += [str(site / top), str(site / f"{top}.py"), *map(str, site.glob(f"{top}.*so"))]
            files += [os.path.join(folder, file) for folder, _, inside in os.walk(site / top) for file in inside]
    files = [os.path.relpath(file, site) for file in set(files) if "/__pycache__/" not in file and os.path.isfile(file)]
    pure = sorted(file for file in files if not re.search(r"\.so(\.|$)", file))
    return pure if len(pure) == len(files) or name in WHOLE_WITHOUT_C else []


def repack(found: Distribution, files: List[str], directory: Path) -> Path:
    site, name = Path(str(found.locate_file(""))), found.metadata["Name"]
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {found.version}",
             *(f"Provides-Extra: {extra}" for extra in found.metadata.get_all("Provides-Extra") or []),
             *(f"Requires-Dist: {line}" for line in requirements(found))]
    licence = Path(os.path.normpath(site / f"../../../share/doc/python3-{plain(name)}/copyright"))
    return write_wheel(directory, name, found.version, {file: (site / file).read_bytes() for file in files}, {
        "METADATA": found.read_text("METADATA") or "\n".join(lines) + "\n",
        "entry_points.txt": found.read_text("entry_points.txt") or "",
        "licenses/copyright": licence.read_text(errors="replace") if licence.exists() else ""})
