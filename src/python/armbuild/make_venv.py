"""Makes a fresh venv that also sees the modules of the interpreter that runs this, even if that is a venv's."""

import importlib.util
import subprocess
import sys
import sysconfig
from pathlib import Path


def main(directory: str, *options: str) -> None:
    # Installing another pip takes a board minutes.
    pip = ["--without-pip"] if importlib.util.find_spec("pip") else []
    subprocess.check_call([sys.executable, "-m", "venv", "--system-site-packages", *pip, *options, directory])
    if sys.prefix != sys.base_prefix:
        for packages in Path(directory).glob("lib/python*/site-packages"):
            (packages / "outer.pth").write_text(sysconfig.get_path("purelib") + "\n")
