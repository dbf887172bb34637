"""QEMU is killed at seeded random moments of a build, which the same command then has to finish."""

import collections
import random
import time
from concurrent.futures import ThreadPoolExecutor

from guest import Guest
from scenario import PATIENCE, Wrong, board, expect, swap_state

# As root; swapping.py tries sudo.
BUILD = ("cd /home/pi; busybox ip link set lo up; busybox httpd -p 127.0.0.1:8000 -h served 2>/dev/null; "
         'armbuild build cmake --source "http://127.0.0.1:8000/$(cat sums/edition.txt).tar" '
         "--workdir work --out out --verbose")
# The ballast makes the download long enough to be cut.
PUBLISH = ("cd /home/pi; mkdir -p served; echo {0} >sums/edition.txt; yes {0} | head -c 3000000 >sums/ballast; "
           "tar -cf served/{0}.tar sums; sync")

# Each moment is a random part of the way from that line of armbuild's to the next, as long as it took before.
MARKS = {
    "swap": "  swap  ",
    "system": "system: starting",
    "fetch": "fetch: starting",
    "prepare": "prepare: starting",
    "configure": "configure: starting",
    "compile": "compile: starting",
    "package": "package: starting",
    "verify": "verify: starting",
    "finished": "result: ",
}
WEIGHTS = {"swap": 1, "system": 0.5, "fetch": 1.5, "prepare": 1, "configure": 1.5, "compile": 4, "package": 1,
           "verify": 0.5, "finished": 1}
CUTS_PER_EDITION = 7
# The kernel writes metadata after five seconds and data after thirty: what is in between is the danger.
AFTERMATH_SECONDS = 8


def time_the_stages(guest: Guest) -> dict[str, float]:
    job = guest.start(BUILD)
    moments = []
    for mark in MARKS.values():
        guest.wait_for(job, mark, PATIENCE)
        moments.append(time.monotonic())
    guest.wait(job, PATIENCE)
    moments.append(moments[-1] + AFTERMATH_SECONDS)
    return {stage: end - start for stage, start, end in zip(MARKS, moments, moments[1:])}


def cut_during(guest: Guest, stage: str, delay: float) -> str:
    """Returns where the build really was: an earlier leg may have got past the stage."""
    job = guest.start(BUILD)
    later = list(MARKS.values())[list(MARKS).index(stage):]
    guest.console.read_until(lambda: job.status is not None or any(mark in job.output for mark in later),
                             PATIENCE, stage)
    guest.sleep(delay)
    if job.status:
        raise Wrong(f"the build ended with {job.status}:\n{job.output}")
    guest.cut_power()
    guest.boot()
    return [name for name, mark in MARKS.items() if mark in job.output][-1]


def check_edition(guest: Guest, edition: int) -> None:
    status, output = guest.run(BUILD, PATIENCE)
    answer = guest.run("cd /home/pi; out/bin/sums; cat out/share/edition.txt")[1].split()
    expect(status == 0 and answer == [str(11 * edition), str(edition)], f"edition {edition} is right",
           f"{output}\nthe program says {answer}")


def cut_repeatedly(guest: Guest, cuts: int, seed: int) -> None:
    chance = random.Random(seed)
    before = swap_state(guest)
    guest.check(PUBLISH.format(1), PATIENCE)
    seconds = time_the_stages(guest)
    check_edition(guest, 1)
    landed: collections.Counter[str] = collections.Counter()
    edition = 1
    while landed.total() < cuts:
        edition += 1
        # Half of the editions start from nothing, and half have the last one's outputs to be misled by.
        start = "rm -rf work out; " if edition % 2 else ""
        guest.check(f"cd /home/pi; {start}{PUBLISH.format(edition)}", PATIENCE)
        stages = chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=min(CUTS_PER_EDITION, cuts - landed.total()))
        for stage in sorted(stages, key=list(MARKS).index):
            where = cut_during(guest, stage, chance.random() * seconds[stage] / stages.count(stage))
            landed[where] += 1
            print(f"  seed {seed}, cut {landed.total()}: {where}", flush=True)
        check_edition(guest, edition)
    expect(swap_state(guest) == before, "no swap is left behind", swap_state(guest))
    print(f"  {cuts} cuts with seed {seed}: {dict(landed)}")


def power_cuts(cuts: int, seed: int) -> None:
    """On two boards side by side, with half of the cuts each."""
    with board("rpi-zero", "sums") as one, board("rpi-zero", "sums") as other, ThreadPoolExecutor() as pool:
        list(pool.map(cut_repeatedly, (one, other), (cuts // 2, cuts - cuts // 2), (seed, seed + 1)))


def power_cuts_unsynced(cuts: int, seed: int) -> None:
    """The same test has to catch an armbuild that never syncs."""
    caught = None
    with board("rpi-zero", "sums", synced=False) as guest:
        try:
            cut_repeatedly(guest, cuts, seed)
        except Wrong as wrong:
            caught = wrong
    expect(caught, "without its syncs, armbuild fails the test")
    print(caught)
