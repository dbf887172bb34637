"""Writes what a wheel depends on, on this machine and with no extra, and the Debian packages that have it.

usage: wheel_dependencies.py WHEEL REPORT [BASE]

BASE is left out: it is what the wheel was compiled against, and no other copy will do.
"""

import email
import re
import sys
import zipfile
from pathlib import Path

from python_needs import Needs, applicable, plain


def main(path: Path, report: Path, base: str = "") -> None:
    with zipfile.ZipFile(str(path)) as wheel:
        names = [name for name in wheel.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)]
        if len(names) != 1:
            sys.exit(f"error: {path.name} does not have one METADATA file")
        metadata = email.message_from_string(wheel.read(names[0]).decode(errors="replace"))
    needs = Needs()
    for requirement in applicable(metadata.get_all("Requires-Dist") or []):
        needs.requirements[plain(requirement.name)] = str(requirement)
    needs.requirements.pop(plain(base), None)
    needs.write(report)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])
