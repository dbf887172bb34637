"""A real memory limit without swap, in a child of this process's own cgroup."""

import os
import signal
import time
import uuid
from pathlib import Path


class NoCgroup(Exception):
    pass


def own_group() -> tuple[Path, int]:
    groups = dict(line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    if "memory" in groups:
        return Path("/sys/fs/cgroup/memory" + groups["memory"]), 1
    return Path("/sys/fs/cgroup" + groups.get("", "/")), 2


class MemoryCgroup:
    def __init__(self, limit_mib: int) -> None:
        parent, self.version = own_group()
        self.path = parent / f"armbuild-test-{uuid.uuid4().hex[:8]}"
        limit = str(limit_mib << 20)
        names = {1: ("memory.limit_in_bytes", "memory.memsw.limit_in_bytes"), 2: ("memory.max", "memory.swap.max")}
        memory, swap = (self.path / name for name in names[self.version])
        try:
            self.path.mkdir()
            memory.write_text(limit)
            if swap.exists():
                swap.write_text(limit if self.version == 1 else "0")
        except OSError as error:
            if self.path.exists():
                self.path.rmdir()
            raise NoCgroup(f"needs root and a memory cgroup of its own to make a child in: {error}") from error

    def __enter__(self) -> "MemoryCgroup":
        return self

    def __exit__(self, *_: object) -> None:
        self.kill_all()
        for listing in sorted(self.path.rglob("cgroup.procs"), key=lambda path: -len(path.parts)):
            listing.parent.rmdir()

    def wrap(self, argv: list[str]) -> list[str]:
        return ["sh", "-c", 'echo $$ >"$0" && exec "$@"', str(self.path / "cgroup.procs"), *argv]

    def members(self) -> list[int]:
        return [int(pid) for listing in self.path.rglob("cgroup.procs") for pid in listing.read_text().split()]

    def kill_all(self) -> None:
        """Stops every member first, so that none gets to notice another's death and tidy up."""
        while self.members():
            for number in (signal.SIGSTOP, signal.SIGKILL):
                for pid in self.members():
                    try:
                        os.kill(pid, number)
                    except ProcessLookupError:
                        pass
            time.sleep(0.02)

    def counter(self, file: str, name: str) -> int:
        return int(dict(line.split() for line in (self.path / file).read_text().splitlines())[name])

    def oom_kills(self) -> int:
        return self.counter("memory.oom_control" if self.version == 1 else "memory.events", "oom_kill")

    def held_mib(self) -> int:
        """What cannot be dropped: anonymous and shared memory."""
        names = ("total_rss", "total_shmem") if self.version == 1 else ("anon", "shmem")
        return sum(self.counter("memory.stat", name) for name in names) >> 20
