"""Cuts PyTorch's source down to what some TorchScript models need to run. Runs in the source.

usage: cut_down.py VERSION MODEL... -- [NAME=VALUE...]

It changes only text, so another model has only those files compiled again whose text is then another.
"""

import re
import shutil
import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Dict, List, Set

import yaml

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import bindings  # noqa: E402
import kernels  # noqa: E402
import types_kept  # noqa: E402
from kernel_graph import FUNCTIONS, KernelGraph  # noqa: E402
from model_operators import code_of, graph_of, kinds_made_by  # noqa: E402
from select_operators import basic_operators, checked, known_operators, names_in  # noqa: E402

HERE = Path(__file__).resolve().parent


def matching(patterns: str) -> List[Path]:
    """Patterns with ! in front take files out again."""
    words = patterns.split()
    found = {path for word in words if word[0] != "!" for path in Path().glob(word)}
    return sorted(path for path in found if not any(fnmatch(str(path), word[1:]) for word in words if word[0] == "!"))


def follow_the_rest(graph: KernelGraph, plan: Dict[str, Any], left_out: Set[Path]) -> None:
    for path in matching(plan["call-operators"]):
        graph.keep_file(path)
    for path in set(matching(plan["call-kernels"])) - left_out:
        for name in set(re.findall(r"\bnative::(\w+)", path.read_text(errors="replace"))):
            graph.follow(path, "native::", name, "(")
    graph.follow_all()


def python_of(**values: Any) -> str:
    return "".join(f"{name} = {sorted(value)!r}\n" for name, value in values.items())


def main(version: str, models: List[str], settings: Dict[str, str]) -> None:
    plan = yaml.safe_load((HERE.parent / "releases" / version / "small.yaml").read_text())
    left_out = set(matching(plan["sources"]))
    code, given = code_of(models), checked(names_in(settings.get("OPERATORS", "")), known_operators(FUNCTIONS))
    graph = graph_of(code, given | basic_operators(), kinds_made_by(given))
    follow_the_rest(graph, plan, left_out)
    types = types_kept.of(models, code, given, settings.get("DTYPES", ""))
    kernels.cut(graph, set(matching(plan["all-types"])))
    missing = bindings.cut(plan, left_out)

    shutil.copy(HERE / "LeftOut.h", "c10/util")
    for name in ("small.cmake", "stand_ins.py"):
        shutil.copy(HERE / name, "cmake")
    Path("aten/src/ATen/FewerTypes.h").write_text(types_kept.header(types))
    Path("cmake/left-out.txt").write_text("".join(f"{path}\n" for path in sorted(left_out)))
    Path("cmake/left-out-generated.txt").write_text("\n".join(plan["generated"].split()) + "\n")
    Path("cmake/do-nothing.txt").write_text("\n".join(plan["do-nothing"].split()) + "\n")
    Path("model-operators.txt").write_text("".join(f"{name}\n" for name in sorted(graph.kept)))
    Path("torchgen/kept.py").write_text(python_of(OPERATORS=graph.kept, KEYS=graph.keys))
    Path("left-out-of-the-wheel.txt").write_text("\n".join(plan["packages"].split()) + "\n")
    shutil.copy(HERE / "in_the_wheel.py", "torch/_left_out.py")
    Path("torch/_kept.py").write_text(python_of(NAMES=missing, MODULES=plan["c-modules"].split(),
                                                PACKAGES=plan["packages"].split(), KEYS=graph.keys, TYPES=types,
                                                OPERATORS=graph.kept))
    print(f"{len(graph.kept)} of {len(graph.operators)} operators are kept, for {' '.join(sorted(types))}")


if __name__ == "__main__":
    at = sys.argv.index("--")
    main(sys.argv[1], sys.argv[2:at], dict(word.split("=", 1) for word in sys.argv[at + 1:]))
