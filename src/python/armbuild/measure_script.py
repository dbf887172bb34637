"""Runs a script in its own folder, and reports the end of what it printed, its status, its time and its peak memory."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOST_BYTES = 1 << 16


def main(path: str, output: str = "") -> None:
    script, report = Path(path), open(output, "wb") if output else sys.stdout.buffer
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


if __name__ == "__main__":  # on the board, which is sent only this file
    main(*sys.argv[1:])
