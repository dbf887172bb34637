"""Imports each top-level module of the wheel in that directory, which has to be installed.

usage: import_all.py DIRECTORY
"""

import importlib
import re
import sys
import zipfile
from pathlib import Path


def main(directory: Path) -> None:
    (path,) = directory.glob("*.whl")
    with zipfile.ZipFile(str(path)) as wheel:
        modules = re.findall(r"^(\w+)(?:/__init__\.py|\.py|(?:\.[\w-]+)?\.so)$", "\n".join(wheel.namelist()), re.M)
    for module in sorted(set(modules)):
        importlib.import_module(module)
        print(f"imported: {module}")
    print("No recipe has numeric checks for this wheel.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
