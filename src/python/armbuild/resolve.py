"""Resolves an application's requirements for a board. No code of any package is run.

It reads its question from standard input and prints its answer, both as JSON: see src/build/survey/resolve.c. The
answer is also kept, for `install` to give again while nothing that it was made from has changed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Dict, Iterator, List, Tuple
from urllib.parse import unquote

from . import any_pip, project_metadata
from .any_pip import UNABLE, USAGE, Board, Refused
from .board_pip import ASK_PYTHON
from .finds import Finds, digest_of
from .offers import Offers
from .project_metadata import Metadata
from .resolver import Pins, Resolver
from .wheels import plain

FORMAT = 1
ASK_INSTALLED = """import json, sys
from importlib import metadata
print(json.dumps([sys.prefix, [{"name": fields["Name"], "version": fields["Version"], "requires": each.requires,
                                "extras": fields.get_all("Provides-Extra")}
                               for each in metadata.distributions()
                               for fields in [each.metadata] if fields["Name"]]]))"""

Json = Dict[str, Any]


def ask(python: str, question: str) -> Any:
    try:
        return json.loads(subprocess.check_output([python, "-I", "-c", question], stderr=subprocess.DEVNULL))
    except (OSError, subprocess.CalledProcessError):
        raise Refused(UNABLE, f"there is no working Python 3.8 or newer at {python}; install one, or give --python")


def board_of(facts: Json) -> Board:
    python, glibc = facts["python"], facts["glibc"]
    if facts["interpreter"]:
        python, glibc = ask(facts["interpreter"], ASK_PYTHON)
    elif facts["sysroot"]:
        top = Path(facts["sysroot"])
        python = "".join(re.findall(r"python(3\.\d+)$", os.path.realpath(str(top / "usr/bin/python3"))))
        minors = [int(minor) for path in [*top.glob("lib*/*/libc.so.6"), *top.glob("lib*/libc.so.6")]
                  for minor in re.findall(rb"GLIBC_2\.(\d+)", path.read_bytes())]
        glibc = f"2.{max(minors)}" if minors else ""
    if not python:
        raise Refused(UNABLE, "it is not known which Python that system has; give --board, or a --system that has "
                              "been released, such as debian:trixie")
    return Board(facts["machine"], facts["float_abi"], facts["page_bytes"], python, (glibc or "").split(" ")[-1])


def of_pyproject(path: Path) -> List[str]:
    try:
        metadata = project_metadata.of_pyproject(project_metadata.read_toml(path))
    except (ValueError, AttributeError) as error:
        raise Refused(USAGE, f"{path} cannot be read: {error}")
    if "requires" not in metadata:
        raise Refused(USAGE, f"{path} does not list `dependencies` in a [project] table; give a requirements.txt, "
                             "or its folder, to build the project itself")
    return [line for line in metadata["requires"] if not re.search(r'extra == "[^"]*"$', line)]


def pip_words(question: Json) -> List[str]:
    names = [name for name in question["names"] if not name.endswith("pyproject.toml")]
    files = question["files"] + [name for name in question["names"] if name not in names]
    names += [line for file in files if file.endswith(".toml") for line in of_pyproject(Path(file))]
    # An empty file is no error to pip, as no requirement at all is.
    files = [file for file in files if not file.endswith(".toml")] or [os.devnull]
    return [*question["pip_options"], *(f"--requirement={file}" for file in files), "--", *names]


def stamps(places: List[str]) -> Iterator[Any]:
    """What lies elsewhere may have changed at any time."""
    for place in places:
        path = Path(unquote(place[len("file://"):]) if place.startswith("file://") else place)
        if "://" in place and not place.startswith("file://"):
            yield os.urandom(8).hex()
        for each in sorted(path.iterdir()) if path.is_dir() else [path]:
            if each.is_file():
                yield str(each), each.stat().st_size, each.stat().st_mtime_ns


def made_from(question: Json, more: Any, places: List[str]) -> str:
    files = any_pip.part("_internal.configuration").get_configuration_files().values()
    settings = [*(file for group in files for file in group), os.environ.get("PIP_CONFIG_FILE", os.devnull)]
    variables = sorted(each for each in os.environ.items() if each[0].startswith("PIP_"))
    asked = {**question, "upgrades": None, "keeps_versions": None, "is_to_be_kept": None}
    return digest_of(FORMAT, asked, os.getcwd(), more, variables, list(stamps(places + settings)))


def places_of(resolver: Resolver, question: Json, read: List[str]) -> List[str]:
    """Besides the indexes, whose news `install` does not ask for. A branch may move, and a release does not."""
    links = [word.partition("=")[2] for word in resolver.settings if re.match("--find-links=(?!https?:)", word)]
    origins = [each["origin"].split("#")[0] for each in resolver.packages.values()
               if re.match(r"file:|\w+\+", each.get("origin", "")) and not re.search("@[0-9a-f]{40}", each["origin"])]
    files = [word for word in question["names"] + question["files"] if word.endswith(".toml")]
    return sorted({any_pip.without_secrets(place) for place in links + origins + files + read})


def pins_of(packages: List[Json]) -> Pins:
    pins: Pins = {}
    for package in packages:
        pins.setdefault(package["name"], []).append(package["version"])
    return pins


def installed_in(python: str) -> Tuple[str, List[Metadata]]:
    prefix, listed = ask(python, ASK_INSTALLED)
    found = {plain(each["name"]): each for each in reversed(listed)}  # the first on the path counts
    return prefix, [found[name] for name in sorted(found) if re.fullmatch(r"\d[\w.+]*", found[name]["version"] or "")]


def read_earlier(path: Path) -> Json:
    earlier: Json = json.loads(path.read_text()) if path.is_file() else {}
    return earlier if earlier.get("format") == FORMAT else {"packages": [], "places": []}


def answer(question: Json, scratch: Path) -> Json:
    board, python = board_of(question["board"]), question["board"]["interpreter"]
    any_pip.load(board)
    prefix, installed = installed_in(python) if python else (sys.prefix, [])
    sys.prefix = prefix  # for a venv's own pip.conf
    kept, upgrades = Path(question["kept"]), question["upgrades"]
    earlier = read_earlier(kept)
    stands = (earlier.get("made_from") == made_from(question, [board, installed], earlier["places"])
              and all(os.path.exists(each["path"]) for each in earlier["packages"] if "path" in each))
    if stands and question["keeps_versions"] and not upgrades:
        return earlier
    offers = Offers(scratch, question["recipes"], installed if question["keeps_installed"] and not upgrades else [])
    resolver = Resolver(Finds(Path(question["cache"]), board, offers), board._replace(**question["builder"]),
                        {} if upgrades else pins_of(earlier["packages"]), {plain(each["name"]) for each in installed})
    keeps = question["keeps_versions"] and not upgrades
    try:
        said = resolver.resolve(pip_words(question), pins_of([each for each in earlier["packages"]
                                                              if keeps and each["is_wanted"]]))
    except Refused as refusal:
        if not stands or upgrades or refusal.status != UNABLE:
            raise
        return {**earlier, "warnings": ["an index does not answer; going by what it said last time"]}
    places = places_of(resolver, question, said.read)
    found = {"format": FORMAT, "board": board, "python": ".".join(board.python.split(".")[:2]), "places": places,
             "packages": list(resolver.packages.values()), "warnings": resolver.warnings, "extras": said.extras,
             "complaint": str(resolver.refusal(said)) if said.complaint else None,
             "made_from": made_from(question, [board, installed], places)}
    if question["is_to_be_kept"]:
        any_pip.write_whole(kept, [json.dumps(found).encode()])
    return found


def main() -> None:
    question = json.loads(sys.stdin.buffer.read().decode(errors="surrogateescape"))
    Path(question["cache"]).mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=question["cache"]) as scratch:
        os.environ["TMPDIR"] = tempfile.tempdir = scratch  # /tmp may be RAM
        try:
            found = answer(question, Path(scratch).resolve())
        except Refused as refusal:
            found = {"status": refusal.status, "complaint": str(refusal)}
    print(json.dumps(found))
