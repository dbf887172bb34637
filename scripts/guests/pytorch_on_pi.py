"""From a PC to a quantized model's answer on an emulated Pi Zero or Zero 2, in one command. It can be resumed."""

import re
import shutil
import subprocess
from pathlib import Path

from host import call, install
from machines import cache_directory
from over_ssh import reachable
from scenario import ARMBUILD, HERE, UNOPTIMISED, expect

MOST_MIB = 200


def scores_in(said: str) -> list[float]:
    return [float(word) for word in re.findall(r"scores (.*)", said)[-1].split()]


def answer_of_the_pc(project: Path) -> str:
    if subprocess.call(["/usr/bin/python3", "-c", "import torchvision"], stderr=subprocess.DEVNULL):
        install("python3-torchvision")
    shutil.copytree(HERE / "projects/mobilenet", project, dirs_exist_ok=True)
    if not (project / "mobilenet.pt").exists():
        call("/usr/bin/python3", project / "make_model.py", project / "mobilenet.pt")
    return call("env", "-C", project, "/usr/bin/python3", "classify.py")


def pytorch_on_pi(name: str, processor: str, is_quick: bool) -> None:
    directory = cache_directory() / f"pytorch-{name}"
    project = directory / "mobilenet"
    wanted = scores_in(answer_of_the_pc(project))
    with reachable(name, directory / "ssh") as board:
        said = board.run(ARMBUILD, "--board", "board", "--model", project / "mobilenet.pt",
                         "--check", project / "classify.py", "--workdir", directory / "work",
                         "--out", directory / "out", "--swap", "off", *(UNOPTIMISED if is_quick else ()))
        expect(board.passwords_asked == 1, "the password is asked for once", str(board.passwords_asked))
        expect(len(board.guest.check("cat /proc/swaps").splitlines()) == 1, "the board has no swap")
    expect(f"{processor} sees pattern 7" in said, f"an {processor} gives the right answer")
    differences = [abs(score - right) for score, right in zip(scores_in(said), wanted, strict=True)]
    expect(max(differences) <= max(wanted) / 10, "its scores are the PC's", str(wanted))
    peak_mib = int(re.findall(r"at most (\d+) MiB of memory", said)[-1])
    if is_quick:
        print(f"  not judged: it takes {peak_mib} MiB, with the larger code of -O0")
    else:
        expect(peak_mib <= MOST_MIB, f"it takes at most {MOST_MIB} MiB", str(peak_mib))
