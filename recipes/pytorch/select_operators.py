"""Writes the operators of a selective build for PyTorch's code generators, and prints the file's path.

usage: select_operators.py NATIVE_FUNCTIONS_YAML DIRECTORY NAMES

Those that model_operators.py has left at the top of the source are added. The file is named after its contents,
so that another selection has the code generated again.
"""

import difflib
import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Set


def known_operators(native_functions: Path) -> Set[str]:
    text = native_functions.read_text(encoding="utf-8")
    generated = re.findall(r"^  autogen: (.*)", text, re.M)
    return {*re.findall(r"^- func: (\w+)", text, re.M), *re.findall(r"(\w+)[\w.]*", " ".join(generated))}


def names_in(text: str) -> Set[str]:
    """However they are spelt: add, aten::add.Tensor or torch.ops.aten.add. A name stands for all its overloads."""
    words = re.findall(r"[^\s,;]+", re.sub(r"#.*", "", text))
    return {re.sub(r"^(aten::|(torch\.)?(ops\.)?(aten\.)?)", "", word).split(".")[0] for word in words}


def checked(wanted: Set[str], known: Set[str]) -> Set[str]:
    for name in sorted(wanted - known):
        near = difflib.get_close_matches(name, known, 1)
        advice = f"did you mean '{near[0]}'?" if near else "record_operators.py prints a model's"
        sys.exit(f"error: OPERATORS: PyTorch has no operator '{name}'; {advice}")
    return wanted


def basic_operators() -> Set[str]:
    return names_in(Path(__file__).with_name("basic-operators.txt").read_text())


def main(native_functions: Path, directory: Path, given: str) -> None:
    wanted = names_in(given) | names_in(native_functions.parents[4].joinpath("model-operators.txt").read_text())
    if not wanted:
        sys.exit("error: a selective build needs --model FILE, or --set OPERATORS=NAME,NAME")
    wanted = checked(wanted, known_operators(native_functions)) | basic_operators()
    text = json.dumps({"include_all_non_op_selectives": True, "operators": {f"aten::{name}": {} for name in wanted}},
                      sort_keys=True)
    path = directory / f"operators-{hashlib.sha256(text.encode()).hexdigest()[:12]}.yaml"
    path.write_text(text)
    print(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
