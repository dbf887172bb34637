"""What a release of PyTorch can load, by the operators.tsv in its folder. scripts/models/list_operators.py makes it."""

from pathlib import Path
from typing import Dict, List, Optional

from script_calls import NONE, NUMBER, Use

RELEASES = Path(__file__).resolve().parents[1] / "releases"


def fits(use: Use, signature: str) -> bool:
    """By the arguments' number and names, and by which are text. Saved code seldom says more of their types."""
    words, count = [word for word in signature.split() if word != "..."], len(use.positional)
    if count > (words + ["*"]).index("*") and not signature.endswith("..."):
        return False
    words = [word for word in words if word != "*"]
    for given, word in zip(use.positional, words):
        if ":str" in word and (given == NUMBER or (given == NONE and "?" not in word)):
            return False
    has_default = {word.rstrip("=").partition(":")[0]: word.endswith("=") for word in words[count:]}
    return {name for name in has_default if not has_default[name]} <= set(use.keywords) <= set(has_default)


class Release:
    def __init__(self, table: str) -> None:
        self.facts: Dict[str, List[str]] = {}
        self.signatures: Dict[str, str] = {}
        for line in table.splitlines():
            if line.startswith("@"):
                name, *values = line[1:].split()
                self.facts[name] = values
            elif not line.startswith("#"):
                names, signatures = line.split("\t")
                self.signatures.update((name if "::" in name else f"aten::{name}", signatures)
                                       for name in names.split())
        self.classes = set(self.facts["classes"])
        self.namespaces = {name.partition("::")[0] for name in self.signatures}
        self.namespaces |= {name.partition(".")[0] for name in self.classes}
        self.newest_format = int(self.facts["format"][0])
        self.export_layout, self.export_format = self.facts["export"][0], int(self.facts["export"][1])

    def takes(self, use: Use) -> bool:
        return any(fits(use, signature) for signature in self.signatures[use.operator].split("|"))


def release_of(version: str) -> Optional[Release]:
    table = RELEASES / version / "operators.tsv"
    return Release(table.read_text()) if version and table.is_file() else None
