"""Measures long builds on a machine whose speed drifts.

Every few seconds, the CPU time that a build has used is noted beside the time that one fixed compile takes just then.
A build's work is the sum of those quotients, so it does not matter when each part of it ran.
"""

import bisect
import ctypes
import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import IO, Iterator, NamedTuple, Sequence

SLICE_SECONDS = 15
PR_SET_CHILD_SUBREAPER = 36
YARDSTICK = b"""#include <map>
#include <string>
int count(std::map<std::string, int> &seen, const std::string &word) { return ++seen[word + word]; }
"""


class Usage(NamedTuple):
    cpu_s: float
    written: int


class Slice(NamedTuple):
    end_s: float
    yardstick_s: float
    cpu_s: float
    written: int


def yardstick_seconds() -> float:
    with subprocess.Popen(["/usr/bin/g++", "-O2", "-xc++", "-S", "-o", os.devnull, "-"], stdin=subprocess.PIPE) as gcc:
        assert gcc.stdin
        gcc.stdin.write(YARDSTICK)
        gcc.stdin.close()
        usage = os.wait4(gcc.pid, 0)[2]
    return float(usage.ru_utime + usage.ru_stime)


def processes() -> Iterator[tuple[int, int, Usage]]:
    """Each with its parent. The kernel adds what a child used to the process that has waited for it."""
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            fields = (folder / "stat").read_text().rpartition(")")[2].split()
            io = dict(line.split(": ") for line in (folder / "io").read_text().splitlines())
        except OSError:  # it has gone, or is another user's
            continue
        yield int(folder.name), int(fields[1]), Usage(sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK"),
                                                      int(io["write_bytes"]) - int(io["cancelled_write_bytes"]))


def usage_below(top: int) -> Usage:
    children, own = defaultdict(list), {}
    for pid, parent, usage in processes():
        children[parent].append(pid)
        own[pid] = usage
    tree = [top]
    for pid in tree:
        tree += children[pid]
    found = [own[pid] for pid in tree if pid in own]
    return Usage(sum(usage.cpu_s for usage in found), sum(usage.written for usage in found))


def start(command: Sequence[str | Path], output: IO[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, __file__, *command], stdout=output, stderr=output)


def run_and_reap(command: list[str]) -> int:
    """bubblewrap does not wait for its sandbox's first process, so all that was used in there would be lost."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    own = os.posix_spawnp(command[0], command, os.environ)
    while (ended := os.wait())[0] != own:
        pass
    return os.waitstatus_to_exitcode(ended[1])


def has_ended(process: subprocess.Popen[bytes]) -> bool:
    """Without reaping it, so that its sums can still be read."""
    return os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None


def follow(builds: dict[Path, subprocess.Popen[bytes]]) -> None:
    """Adds slices to each build's file, until all have ended."""
    before = {record: Usage(0, 0) for record in builds}
    while before:
        time.sleep(SLICE_SECONDS)
        yardstick_s = yardstick_seconds()
        for record, last in list(before.items()):
            ended = has_ended(builds[record])
            now = before[record] = usage_below(builds[record].pid)
            if ended:  # a daemon that is killed with its sandbox takes its sums along
                now = Usage(max(now.cpu_s, last.cpu_s), max(now.written, last.written))
            with record.open("a") as file:
                print(f"{time.time():.0f} {yardstick_s:.4f} {now.cpu_s - last.cpu_s:.2f} {now.written - last.written}",
                      file=file)
            if ended:
                del before[record]


def read(record: Path) -> list[Slice]:
    rows = (line.split() for line in record.read_text().splitlines())
    return [Slice(float(end), float(yardstick), float(cpu), int(written)) for end, yardstick, cpu, written in rows]


def yardstick_at(slices: list[Slice], moment_s: float) -> float:
    return slices[min(bisect.bisect_left(slices, (moment_s,)), len(slices) - 1)].yardstick_s


if __name__ == "__main__":
    sys.exit(run_and_reap(sys.argv[1:]))
