"""From a requirements.txt to a JPEG's class on an emulated Pi 2, through a SIGKILL. It can be resumed."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cross import CHECKOUT
from host import call, install
from index.server import normal, serve
from machines import cache_directory
from over_ssh import ReachableBoard, reachable
from pytorch_on_pi import scores_in
from scenario import ARMBUILD, HERE, expect

PATTERN = "rings"
PACKAGES = {"torch", "torchvision", "numpy", "pillow", "pyyaml", "opencv-python-headless", "scipy", "bcrypt"}
ADDED = "ujson"
KILL_AFTER_SECONDS = 180
MOST_SECONDS_AGAIN = 20
# Of the highest score. Floating point differs far less; red taken for blue differs more.
TOLERANCE = 0.01
PYTHON_ON_BOARD = "~/armbuild-installed/application/bin/python"


@dataclass
class Run:
    """What armbuild has said with --json."""

    events: list[dict[str, Any]] = field(default_factory=list)
    seconds: float = 0
    status: int | None = None

    def of_kind(self, kind: str) -> list[dict[str, Any]]:
        return [event for event in self.events if event["event"] == kind]

    def packages(self, *outcomes: str) -> set[str]:
        return {normal(event["name"]) for event in self.of_kind("package") if event["outcome"] in outcomes}

    @property
    def sent(self) -> set[str]:
        notes = [event["message"] for event in self.of_kind("note") if event["stage"] == "board"]
        return {normal(name) for note in notes if (sending := re.fullmatch(r"sending (.+) \(.+\)", note))
                for name in sending[1].split(", ")}

    @property
    def seconds_on_pc(self) -> float:
        stages = [event for event in self.of_kind("stage-finished") if event["stage"] in ("board", "check")]
        return self.seconds - sum(int(event["elapsed_ms"]) for event in stages) / 1000


@dataclass(frozen=True)
class Command:
    words: list[str | Path]
    environment: dict[str, str]
    directory: Path

    def give(self, kill_if: Callable[[Run], bool] = lambda run: False) -> Run:
        """Shows the output as it comes. `kill_if` is asked after each event."""
        print("  $", *self.words, flush=True)
        run, began = Run(), time.monotonic()
        with subprocess.Popen(self.words, env=self.environment, cwd=self.directory, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, text=True, errors="replace") as process:
            assert process.stdout
            try:
                for line in process.stdout:
                    print(line, end="", flush=True)
                    if not line.startswith("{"):  # no reason to end hours of building
                        continue
                    run.events.append(json.loads(line))
                    run.seconds = time.monotonic() - began
                    if kill_if(run):
                        process.kill()  # and not its children: armbuild has to see to those
                        break
            except BaseException:
                process.terminate()
                raise
        run.status, run.seconds = process.returncode, time.monotonic() - began
        return run


def is_well_into_compiling(run: Run) -> bool:
    return bool(run.seconds >= KILL_AFTER_SECONDS and run.events[-1].get("running") and run.of_kind("job-finished"))


def scores_of_the_pc(project: Path) -> list[float]:
    if subprocess.call(["/usr/bin/python3", "-c", "import bcrypt, cv2, scipy, torchvision, yaml"],
                       stderr=subprocess.DEVNULL):
        install("python3-bcrypt", "python3-opencv", "python3-scipy", "python3-torchvision", "python3-yaml")
    # This also takes back the line that an interrupted run has added.
    shutil.copytree(HERE / "projects/application", project, dirs_exist_ok=True)
    call("/usr/bin/python3", "-B", project / "make_model.py", PATTERN)
    said = call("/usr/bin/python3", project / "app.py")
    expect(said.endswith(f" sees {PATTERN}\n"), "the PC gives the right answer", said)
    return scores_in(said)


def filled_index() -> Path:
    if given := os.environ.get("ARMBUILD_INDEX"):
        return Path(given).resolve()
    folder = cache_directory() / "index"
    subprocess.check_call([CHECKOUT / "scripts/index/fill", folder])
    return folder


def expect_answer(run: Run, wanted: list[float]) -> None:
    expect(run.status == 0, "the command succeeds", f"status {run.status}: {run.of_kind('error')}")
    said = "\n".join(event["output"] for event in run.of_kind("checked"))
    expect(f"armv7l sees {PATTERN}" in said, "the emulated armv7l gives the right answer", said)
    differences = [abs(score - right) for score, right in zip(scores_in(said), wanted, strict=True)]
    expect(all(difference <= max(wanted) * TOLERANCE for difference in differences), "its scores are the PC's",
           str(wanted))


def install_through_a_kill(command: Command, wanted: list[float], was_killed: Path) -> None:
    built_before: set[str] = set()
    if was_killed.exists():
        print("  not repeated: the SIGKILL, which the interrupted run has had")
    else:
        killed = command.give(kill_if=is_well_into_compiling)
        expect(killed.status == -signal.SIGKILL and killed.events and killed.events[-1].get("running"),
               "it is killed while it compiles", f"status {killed.status}: {killed.of_kind('error')}")
        was_killed.touch()
        built_before = killed.packages("built")
    run = command.give()
    expect_answer(run, wanted)
    expect(PACKAGES <= run.sent, "the new board is sent every package", str(run.sent))
    if built_before:
        expect(not built_before & run.packages("built"), "what was built before the kill is not built again",
               str(built_before & run.packages("built")))
    print(f"  it took {run.seconds:.0f} s, and built {', '.join(sorted(run.packages('built'))) or 'nothing'}")


def install_again(command: Command, wanted: list[float]) -> None:
    run = command.give()
    expect_answer(run, wanted)
    print(f"  the same command again took {run.seconds:.1f} s, {run.seconds_on_pc:.1f} s of them on the PC")
    expect(not run.packages("built"), "nothing is built", str(run.packages("built")))
    expect(PACKAGES <= run.packages("reused", "ready", "installed"), "it accounts for every package",
           str(run.of_kind("package")))
    expect(not run.sent, "no package is sent", str(run.sent))
    expect(run.seconds_on_pc < MOST_SECONDS_AGAIN, f"it takes under {MOST_SECONDS_AGAIN} s on the PC")


def install_one_more(command: Command, wanted: list[float], was_built: Path, board: ReachableBoard) -> None:
    with open(command.directory / "requirements.txt", "a") as requirements:
        print(ADDED, file=requirements)
    is_stored = was_built.exists()
    run = command.give()
    built = run.packages("built")
    if ADDED in built:
        was_built.touch()
    expect_answer(run, wanted)
    print(f"  with one more line it took {run.seconds:.1f} s, {run.seconds_on_pc:.1f} s of them on the PC")
    if is_stored and ADDED not in built:
        expect(not built, f"nothing is built, since the interrupted run has built {ADDED}", str(built))
    else:
        expect(built == {ADDED}, f"only {ADDED} is built", str(built))
    expect(run.sent == {ADDED}, f"only {ADDED} is sent", str(run.sent))
    said = board.run("ssh", "board", f"{PYTHON_ON_BOARD} -c 'import ujson; print(ujson.dumps([1, None]))'")
    expect("[1,null]" in said, f"{ADDED} works in the board's venv", said)


def application() -> None:
    directory = cache_directory() / "application"
    passed = directory / "passed"
    if passed.exists():  # only an interrupted run hands its store on
        shutil.rmtree(directory)
    project = directory / "application"  # the venv is named after it
    wanted = scores_of_the_pc(project)
    index = filled_index()
    # A resumed run gives the very same command, and so the same port.
    port = directory / "port"
    with (serve(index / "files", port=int(port.read_text()) if port.exists() else 0) as url,
          reachable("rpi-2", directory / "ssh") as board):
        port.write_text(re.findall(r":(\d+)/", url)[0])
        environment = {name: value for name, value in board.environment.items() if not name.startswith("PIP_")}
        command = Command([os.path.abspath(shutil.which(ARMBUILD) or ARMBUILD), "install", "-r", "requirements.txt",
                           "--board", "board", "--check", "app.py", "--index-url", url,
                           "--workdir", directory / "work", "--out", directory / "out", "--swap", "off", "--json"],
                          {**environment, "XDG_CACHE_HOME": str(directory / "cache"),
                           "CARGO_HOME": str(index / "cargo")}, project)
        install_through_a_kill(command, wanted, directory / "killed")
        install_again(command, wanted)
        install_one_more(command, wanted, directory / "built-one-more", board)
    passed.touch()
