"""Debian's archive: private roots from it, and apt with lists of its own, for source packages and those of contrib."""

import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
KEYS = CHECKOUT / "systems/keys/debian.asc"


def own_mirror() -> list[str]:
    """The one that this machine uses, if there is one."""
    urls = subprocess.check_output(["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"],
                                   text=True).split()
    return [url for url in urls if url.endswith("/debian/")][:1]


def make_root(root: Path, suite: str, port: str, fate: str, packages: list[str], mirror: str = "") -> None:
    """The words are those of unpack-root.sh. The root shares no file with another, so the caller may change it."""
    with tempfile.TemporaryDirectory(prefix="packages-", dir=root.parent) as store:
        subprocess.check_call(["sh", CHECKOUT / "recipes/_shared/unpack-root.sh", root, store, suite, port, fate, KEYS,
                               "main", mirror, *packages], stdout=sys.stderr)


def apt_with_sources(state: Path, *suites: str) -> list[str]:
    """Returns the start of a command. The mirror is the one that this machine uses."""
    (mirror,) = own_mirror()
    (state / "lists/partial").mkdir(parents=True, exist_ok=True)
    (state / "sources.list").write_text("".join(f"deb-src [signed-by={KEYS}] {mirror} {suite} main\n"
                                                f"deb [signed-by={KEYS}] {mirror} {suite} contrib\n"
                                                for suite in suites))
    apt = ["apt-get", "-oAPT::Sandbox::User=root", f"-oDir::State::Lists={state}/lists", f"-oDir::Cache={state}",
           f"-oDir::Etc::SourceList={state}/sources.list", "-oDir::Etc::SourceParts=/dev/null"]
    subprocess.check_call([*apt, "-qq", "update"])
    return apt
