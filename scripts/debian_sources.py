"""apt with lists of its own, for Debian's source packages and those of contrib."""

import subprocess
from pathlib import Path

KEYS = Path(__file__).resolve().parents[1] / "systems/keys/debian.asc"


def apt_with_sources(state: Path, *suites: str) -> list[str]:
    """Returns the start of a command. The mirror is the one that this machine uses."""
    mirrors = subprocess.check_output(["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"],
                                      text=True).split()
    mirror = next(url for url in mirrors if url.endswith("/debian/"))
    (state / "lists/partial").mkdir(parents=True, exist_ok=True)
    (state / "sources.list").write_text("".join(f"deb-src [signed-by={KEYS}] {mirror} {suite} main\n"
                                                f"deb [signed-by={KEYS}] {mirror} {suite} contrib\n"
                                                for suite in suites))
    apt = ["apt-get", "-oAPT::Sandbox::User=root", f"-oDir::State::Lists={state}/lists", f"-oDir::Cache={state}",
           f"-oDir::Etc::SourceList={state}/sources.list", "-oDir::Etc::SourceParts=/dev/null"]
    subprocess.check_call([*apt, "-qq", "update"])
    return apt
