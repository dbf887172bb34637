"""Prints groups of small C++ files that can be compiled as one. Runs in the source, and on Python 3.6.

usage: unity_groups.py HEADERS_YAML SOURCES

Each line of SOURCES is a target and one of its files, with a space between.

Files share a group only if they share a directory and a precompiled header, and if no name that one keeps to itself
appears in a later one. So a file cannot silently pick up its neighbour's function or macro. A header without a guard
counts as such a name. Two different headers can still clash: the compiler reports that, and armbuild then compiles the
group's files one at a time.
"""

import fnmatch
import functools
import os
import re
import sys
from pathlib import Path
from typing import Any, Dict, FrozenSet, Iterator, List, NamedTuple, Optional, Set, Tuple

import yaml

# A file's weight is its tokens, and more for what instantiates templates. These limits give groups like 2.6's own.
HEAVIEST_FILE, HEAVIEST_GROUP = 7_000, 18_000
WEIGHT_OF_A_FILE, WEIGHT_OF_A_DISPATCH, WEIGHT_OF_A_BINDING = 600, 1_000, 150
DISPATCH = re.compile(r"\b_?AT_(DISPATCH|FORALL)_")
BINDING = re.compile(r"\.(def\w*|impl)\(|_SUPPORT\w*\(|_WISE\w*\(|_BOXED\w*\(")

# Groups are linked first, so their initialisers run first. The order of these decides which overload TorchScript
# tries first, and a kernel that takes packed parameters needs their class to have been registered.
REGISTERS_IN_ORDER = re.compile(r"\b(RegisterOperators|RegistrationListener|TORCH_LIBRARY\(|TORCH_LIBRARY_FRAGMENT"
                                r"|torch::class_)|PackedParam.*TORCH_LIBRARY_IMPL", re.S)
CONFIGURES_HEADERS = re.compile(r"^\s*#\s*(define|undef) (?!TORCH_ASSERT_)", re.M)
COMMENT_OR_STRING = re.compile(r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S)
DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.M)
INCLUDED = re.compile(r'^\s*#\s*include\s*[<"](.+?)[>"]', re.M)
GUARD = re.compile(r"^\s*#\s*(pragma once|ifndef (\w+)\s+#\s*define \2)", re.M)
NAME = r"(?<![\w.])(?<!->)[A-Za-z_]\w*"
TEMPLATE_ARGUMENTS = re.compile(r"<[^<>;{]*>")
TYPE_NAME = re.compile(r"\b(?:struct|class|union|enum|namespace)\s+(?:[A-Z0-9_]{4,}\s+)?(\w+)\s*(?:final\s*)?[:{=;]")
KEYWORDS = {"operator", "decltype", "final", "const", "noexcept", "override", "alignas", "static_assert", "sizeof",
            "__attribute__", "namespace", "struct", "enum", "void", "bool"}


class Source(NamedTuple):
    path: str
    weight: int
    private_names: FrozenSet[str]
    words: FrozenSet[str]
    directives: FrozenSet[str]


class StaysAlone(Exception):
    """Its names cannot be told, as when both branches of an #if open a bracket."""


def declarations(code: str) -> Iterator[Tuple[str, bool]]:
    """Each one outside of classes and functions, with its brackets emptied, and whether its namespace is nameless."""
    nameless: List[bool] = []
    depth, text = 0, ""
    for piece in re.split(r"([(){}\[\];])", code):
        if depth == 0 and piece == "{" and re.search(r"\b(namespace[\w\s:]*|extern\s*)$", text):
            nameless.append(text.split()[-1] == "namespace")
            text = ""
        elif piece in ("(", "{", "["):
            text += piece if depth == 0 else ""
            depth += 1
        elif piece in (")", "}", "]") and depth > 0:
            depth -= 1
        elif piece == "}" and nameless:
            nameless.pop()
            continue
        elif piece in (")", "}", "]"):
            raise StaysAlone
        elif depth == 0 or (depth == 1 and re.search(r"\benum (?!class)[^{]*\{[^{]*$", text)):
            text += piece
        if depth == 0 and piece in (";", "}"):
            yield text, any(nameless)
            text = ""
    if depth or nameless:
        raise StaysAlone


def private_names(code: str) -> FrozenSet[str]:
    """Too many only make smaller groups."""
    names: Set[str] = set(re.findall(r"^\s*#\s*define\s+(\w+)", code, re.M))
    for text, is_nameless in declarations(DIRECTIVE.sub("", code)):
        is_private = is_nameless or re.match(r"[^(={]*\b(static|inline|template|const|constexpr|typedef)\b", text)
        while TEMPLATE_ARGUMENTS.search(text):
            text = TEMPLATE_ARGUMENTS.sub(" ", text)
        if is_private and re.match(r"[^(={]*(?<!::)\boperator\b", text):
            raise StaysAlone  # a later file could call it without naming it
        names.update(TYPE_NAME.findall(text))
        if re.search(r"\benum (?!class)", text):
            names.update(re.findall(r"[{,]\s*(\w+)", text))
        if re.search(r"\busing namespace\b", text):
            continue
        names.update(re.findall(r"\busing\s+(?:[\w:]*::)?(\w+)\s*[;=]", text))
        if is_private or "(" not in text:
            names.update(re.findall(r"(?<!::)\b([A-Za-z_]\w*)\s*[(=\[{;,]", re.sub(r"=.*", "=", text, flags=re.S)))
    calls_of_macros = set(re.findall(r"^([A-Z][A-Z0-9_]+)\s*\(", code, re.M)) - set(re.findall(r"define (\w+)", code))
    return frozenset(name for name in names - KEYWORDS - calls_of_macros if not name.startswith("TORCH_ASSERT_"))


@functools.lru_cache(maxsize=None)
def lacks_a_guard(header: str) -> bool:
    paths = [path for path in (Path(header), Path("aten/src", header)) if path.is_file()]
    return bool(paths) and not GUARD.search(paths[0].read_text(encoding="utf-8", errors="replace"))


def read_source(path: str) -> Optional[Source]:
    """None if it has to stay alone."""
    text = Path(path).read_text(encoding="utf-8", errors="replace")
    code = COMMENT_OR_STRING.sub(" ", text)
    if REGISTERS_IN_ORDER.search(code) or CONFIGURES_HEADERS.search(code[:max(0, code.rfind("#include"))]):
        return None
    words = re.findall(NAME, DIRECTIVE.sub(lambda line: "" if "include" in line[0] else line[0], code))
    weight = (WEIGHT_OF_A_FILE + len(words) + WEIGHT_OF_A_DISPATCH * len(DISPATCH.findall(code))
              + WEIGHT_OF_A_BINDING * len(BINDING.findall(code)))
    if weight > HEAVIEST_FILE:
        return None
    unguarded = frozenset(filter(lacks_a_guard, INCLUDED.findall(text)))
    try:
        return Source(path, weight, private_names(code) | unguarded, frozenset(words) | unguarded,
                      frozenset(re.findall(r"^using namespace ([\w:]+)", code, re.M)))
    except StaysAlone:
        return None


def can_join(group: List[Source], source: Source) -> bool:
    return (sum(member.weight for member in group) + source.weight <= HEAVIEST_GROUP
            and all(not earlier.private_names & source.words and earlier.directives <= source.directives
                    for earlier in group))


def pack(sources: List[Source]) -> List[List[Source]]:
    groups: List[List[Source]] = []
    for source in sorted(sources, key=lambda source: (len(source.directives), source.path)):
        group = next((group for group in groups if can_join(group, source)), None)
        if group is None:
            groups.append([source])
        else:
            group.append(source)
    return [group for group in groups if len(group) > 1]


def families(headers_file: Path, sources_file: Path) -> Dict[Tuple[str, str, str], List[Source]]:
    """By precompiled header, target and directory."""
    headers = yaml.safe_load(headers_file.read_text(encoding="utf-8"))["headers"]
    found: Dict[Tuple[str, str, str], List[Source]] = {}
    for line in sorted(set(sources_file.read_text(encoding="utf-8").splitlines())):
        target, name = line.split(" ", 1)
        path = os.path.relpath(name)
        if not re.fullmatch(r"(aten|c10|torch)/[\w/.-]+\.cpp", path) or "generated" in path or not os.path.exists(path):
            continue
        # As CMake names it.
        as_object = (f"torch/torch_python.dir/{path[len('torch/'):]}.o" if target == "torch_python"
                     else f"{path}.o" if target == "c10" else f"caffe2/{target}.dir/__/{path}.o")
        header: Dict[str, Any] = next((each for each in headers if any(
            fnmatch.fnmatchcase(as_object, pattern) for pattern in each.get("objects", []))), {})
        source = read_source(path) if "include" in header else None
        if source:
            key = header["name"].replace("-", "_"), target, "/".join(Path(path).parent.parts[:5])
            found.setdefault(key, []).append(source)
    return found


def main(headers_file: Path, sources_file: Path) -> None:
    counts: Dict[str, int] = {}
    for (header, _, _), sources in sorted(families(headers_file, sources_file).items()):
        for group in pack(sources):
            counts[header] = counts.get(header, 0) + 1
            print(f"{header}_{counts[header]}", *(source.path for source in group))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
