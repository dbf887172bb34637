"""What ONNX Runtime 1.21 can run. scripts/models/list_onnx_operators.py writes the table."""

from functools import lru_cache
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional, Set

VERSION = "1.21"
NEWEST_IR = 10
NEWEST_OPSETS = {"": 22, "ai.onnx.ml": 5, "com.microsoft": 1}


class Operator(NamedTuple):
    since: int  # the opset from which it is defined so
    types: Set[str]  # that its kernels take as their first input; none without a kernel
    other_types: Set[str]  # that the standard allows too
    body: Set[str]  # the operators that stand in for it where there is no kernel


def rows(name: str) -> List[List[str]]:
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@lru_cache(maxsize=None)
def definitions() -> Dict[str, List[Operator]]:
    found: Dict[str, List[Operator]] = {}
    for name, since, *lists in rows("operators.tsv"):
        found.setdefault(name, []).append(Operator(int(since), *(set(each.split()) - {"-"} for each in lists)))
    return found


def definition(name: str, opset: int) -> Optional[Operator]:
    known = [each for each in definitions().get(name, []) if each.since <= opset]
    return max(known, key=lambda each: each.since) if known else None
