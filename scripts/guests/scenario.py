"""What the scenarios share."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from cross import cross_compile
from guest import Guest
from machines import cache_directory

HERE = Path(__file__).resolve().parent
ARMBUILD = os.environ.get("ARMBUILD", str(HERE.parents[1] / "build/armbuild"))
# For PyTorch. In any other type of build, its kernels keep their -O3.
UNOPTIMISED = ("--set", "CMAKE_BUILD_TYPE=Debug", "--set", "CMAKE_CXX_FLAGS_DEBUG=-O0 -DNDEBUG",
               "--set", "CMAKE_C_FLAGS_DEBUG=-O0 -DNDEBUG")

# Long enough for an emulated board on a busy machine; no scenario measures time by it.
PATIENCE = 1800


class Wrong(Exception):
    """The product did not do what it promises."""


def expect(condition: object, what: str, evidence: str = "") -> None:
    if not condition:
        raise Wrong(f"not so: {what}\n{evidence}")
    print(f"  ok: {what}", flush=True)


@contextlib.contextmanager
def board(name: str, *projects: str, synced: bool = True, unit_tests: bool = False) -> Iterator[Guest]:
    """A running guest with armbuild installed, and these projects in the home of the user pi."""
    build = cache_directory() / "builds" / (name if synced else f"{name}-unsynced")
    stage = cross_compile(name, build, unit_tests, "" if synced else f"-include {HERE / 'no_sync.h'}")
    with Guest(name) as guest:
        guest.put(stage, "/")
        for project in projects:
            guest.put(HERE / "projects" / project, f"/home/pi/{project}", user="pi")
        yield guest


def swap_state(guest: Guest) -> str:
    """All that armbuild may change for swap, and has to put back."""
    return guest.check("cut -f 1-3 /proc/swaps; cat /proc/sys/vm/swappiness /etc/fstab; "
                       "ls -d /sys/block/zram* /armbuild-* /mnt/*/armbuild-* /var/lib/armbuild/* 2>/dev/null; :")
