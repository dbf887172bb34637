"""Replaces the wheel in a directory by one with a manylinux tag, and the libraries that it needs inside."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def main(policy: str, directory: str) -> None:
    (wheel,) = Path(directory).glob("*.whl")
    architecture = wheel.stem.split("-linux_")[-1]
    with tempfile.TemporaryDirectory() as scratch:
        status = subprocess.call([sys.executable, "-m", "auditwheel", "repair", "--plat", f"{policy}_{architecture}",
                                  "--wheel-dir", scratch, str(wheel)])
        if status:
            sys.exit(status)
        wheel.unlink()
        shutil.move(str(next(Path(scratch).glob("*.whl"))), directory)
