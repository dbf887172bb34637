"""What the benchmarks read from armbuild's work directories and cost tables."""

import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[2]
ARMBUILD = os.environ.get("ARMBUILD", str(CHECKOUT / "build/armbuild"))


class Cost(NamedTuple):
    kib: int
    ms: int


def build_directory(work: Path) -> Path:
    return work / "build" if (work / "build").exists() else work / "source/build"


def compile_commands(build: Path) -> dict[str, str]:
    """By object, in the manifest's order."""
    listed = json.loads(subprocess.check_output(["ninja", "-C", build, "-t", "compdb"]))
    return {entry["output"]: entry["command"] for entry in listed if entry["output"].endswith(".o")}


def measured_table(work: Path) -> str:
    return subprocess.check_output([ARMBUILD, "costs", "--workdir", work], text=True)


def costs_in(table: str) -> dict[str, Cost]:
    rows = [line.split("\t") for line in table.splitlines() if not line.startswith("#")]
    return {name: Cost(int(kib), int(ms)) for kib, ms, name in rows}
