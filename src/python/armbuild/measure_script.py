"""Runs a script in its own folder, and reports the end of what it printed, its status, its time and its peak memory.

usage: measure_script.py SCRIPT [REPORT]
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import BinaryIO

MOST_BYTES = 1 << 16


def measure(script: Path, report: BinaryIO) -> None:
    with tempfile.TemporaryFile(dir=str(script.parent)) as printed:
        began = time.monotonic()
        status = subprocess.call([sys.executable, "-u", "./" + script.name], cwd=str(script.parent),
                                 stdin=subprocess.DEVNULL, stdout=printed, stderr=printed)
        elapsed_ms = round((time.monotonic() - began) * 1000)
        printed.seek(max(0, printed.seek(0, os.SEEK_END) - MOST_BYTES))
        report.write(printed.read().replace(b"\0", b" "))
    peak_kib = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    report.write(f"\narmbuild-check {status} {elapsed_ms} {peak_kib}\n".encode())
    report.flush()


if __name__ == "__main__":
    measure(Path(sys.argv[1]), open(sys.argv[2], "wb") if sys.argv[2:] else sys.stdout.buffer)
