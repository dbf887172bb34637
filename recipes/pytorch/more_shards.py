"""Has PyTorch's code generators write more and smaller files, since each takes up to 930 MiB. Runs in the source.

Each change is found in the tree at hand. One that has no place there is left out, with a warning.
"""

import re
import textwrap
from pathlib import Path
from typing import Callable, Dict, List, Match, Tuple

ATEN = Path("torchgen/gen.py")
LIST_OF_FILES = Path("caffe2/CMakeLists.txt")
REGISTER_SHARDS = {"CPU": 4, "CUDA": 4, "CompositeExplicitAutograd": 3, "CompositeImplicitAutograd": 2, "Meta": 2}

Edits = Dict[Path, str]


class NoPlace(Exception):
    pass


def read(path: Path) -> str:
    if not path.exists():
        raise NoPlace
    return path.read_text(encoding="utf-8")


def replace_one(pattern: str, replacement: Callable[[Match[str]], str], text: str) -> str:
    changed, count = re.subn(pattern, replacement, text, flags=re.M)
    if count != 1:
        raise NoPlace
    return changed


def with_count(generator: Path, name: str, count: int) -> Tuple[str, int]:
    """The generator's text, and the count that it now has. One that has more already keeps them."""
    call = rf'(write_sharded\(\s*"{name}\.cpp",(?:(?!write_sharded)[\s\S])*?num_shards=)(\d+)'
    counts: List[int] = []

    def raised(found: Match[str]) -> str:
        counts.append(max(count, int(found[2])))
        return f"{found[1]}{counts[0]}"

    return replace_one(call, raised, read(generator)), counts[0]


def autograd_shards(generator: str, name: str, count: int) -> Edits:
    """CMake has these files by name."""
    path = Path("tools/autograd", generator)
    text, count = with_count(path, name, count)
    listed = replace_one(rf'(?:^(.*/{name}_)\d+(\.cpp")\n)+',
                         lambda found: "".join(f"{found[1]}{number}{found[2]}\n" for number in range(count)),
                         read(LIST_OF_FILES))
    return {path: text, LIST_OF_FILES: listed}


def operators_by_signature() -> Edits:
    """Their cost is in templates that depend only on the signature, so each of those is then instantiated once."""
    text = with_count(ATEN, "Operators", 8)[0]
    if not all(re.search(rf"^ +{name},$", text, re.M) for name in ("DispatcherSignature", "with_native_function")):
        raise NoPlace
    key = "with_native_function(lambda fn: DispatcherSignature.from_schema(fn.func).type())"
    return {ATEN: replace_one(r'("Operators\.cpp",\s*native_functions,\s*key_fn=)key_func',
                              lambda found: found[1] + key, text)}


def registrations() -> Edits:
    def in_a_loop(found: Match[str]) -> str:
        body = found[0].replace("=grouped_native_functions", "=shard")
        body = body.replace("{dispatch_key}.cpp", "{dispatch_key}{f'_{number}' if count > 1 else ''}.cpp")
        head = (f"count = {REGISTER_SHARDS}.get(str(dispatch_key), 1)\n"
                "for number in range(count):\n    shard = grouped_native_functions[number::count]\n")
        return textwrap.indent(head, found[1]) + textwrap.indent(body, "    ")

    text = read(ATEN)
    if re.search(r'write_sharded\w*\(\s*f"Register\{dispatch_key\}', text):
        return {}
    text = replace_one(r"^( +)dispatch_definitions = get_native_function_definitions\(\n(?:\1 .*\n)+\1\)\n"
                       r'\1fm\.write_with_template\(\n\s+f"Register\{dispatch_key\}\.cpp",\n(?:\1 .*\n)+\1\)\n',
                       in_a_loop, text)
    return {ATEN: replace_one(r"(def operator_headers\(\).*\n\s+headers = \[\]\n\s+for g in )grouped_native_functions",
                              lambda found: found[1] + "shard", text)}


CHANGES: Dict[str, Callable[[], Edits]] = {
    "RegisterCPU and its like": registrations,
    "Operators": operators_by_signature,
    "RegisterFunctionalization": lambda: {ATEN: with_count(ATEN, "RegisterFunctionalization", 5)[0]},
    "VariableType": lambda: autograd_shards("gen_variable_type.py", "VariableType", 12),
    "TraceType": lambda: autograd_shards("gen_trace_type.py", "TraceType", 16),
    "ADInplaceOrViewType": lambda: autograd_shards("gen_inplace_or_view_type.py", "ADInplaceOrViewType", 3),
}


def main() -> None:
    left_out = []
    for name, change in CHANGES.items():
        try:
            for path, text in change().items():
                path.write_text(text, encoding="utf-8")
        except NoPlace:
            left_out.append(name)
    if left_out:
        print(f"armbuild-warning: this source generates {', '.join(left_out)} in a way that the recipe does not know, "
              "so they are not cut smaller. In 2.6, the largest then takes 930 MiB instead of 609")


if __name__ == "__main__":
    main()
