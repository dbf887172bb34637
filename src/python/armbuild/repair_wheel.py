"""Replaces the wheel in a directory by one with a manylinux tag, and the libraries that it needs inside.

usage: repair_wheel.py POLICY DIRECTORY
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def main(policy: str, directory: Path) -> None:
    (wheel,) = directory.glob("*.whl")
    architecture = wheel.stem.split("-linux_")[-1]
    with tempfile.TemporaryDirectory() as scratch:
        status = subprocess.call([sys.executable, "-m", "auditwheel", "repair", "--plat", f"{policy}_{architecture}",
                                  "--wheel-dir", scratch, str(wheel)])
        if status:
            sys.exit(status)
        wheel.unlink()
        for repaired in Path(scratch).glob("*.whl"):
            shutil.move(str(repaired), str(directory))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
