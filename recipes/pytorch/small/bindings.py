"""Takes functions and classes out of the files that bind PyTorch to Python, where each costs much to compile."""

import re
from pathlib import Path
from typing import Any, Dict, Iterator, List, Set, Tuple

import cpp_text

Piece = Tuple[int, int, str]
FUNCTION = re.compile(r'\.def(_static|_readonly|_readwrite|_property|_property_readonly)?(\()\s*"(\w+)"')
CLASS = re.compile(r'(?:auto \w+ =\s*)?py::(?:class|enum)_<[^;(]*>(?: \w+)?\(\s*\w+,\s*"(\w+)"')
OF_THE_MODULE = re.compile(r'\bm(?:odule)?\.def\(\s*"(\w+)"')


def one_of(patterns: str) -> "re.Pattern[str]":
    return re.compile("|".join(patterns.split()))


def functions(text: str, code: str, unwanted: "re.Pattern[str]") -> Iterator[Piece]:
    for found in FUNCTION.finditer(text):
        if code[found.start()] == "." and unwanted.fullmatch(found[3]):
            way = {None: "def", "_static": "def_static"}.get(found[1], "def_property_readonly")
            yield (found.start(), cpp_text.closing(code, found.start(2)),
                   f'.{way}("{found[3]}", c10::LeftOutBinding<py::args, py::kwargs>{{"{found[3]}"}})')


def end_of_statement(code: str, position: int) -> int:
    while code[position] != ";":
        position = cpp_text.closing(code, position) if code[position] == "(" else position + 1
    return position


def in_one_piece(text: str) -> str:
    """heavy-files cuts these in pieces, each of which reads all the headers."""
    return re.sub(r"^#elif PIECE == \d", "", text, flags=re.M)


def cut_file(path: Path, unwanted: Dict[str, str]) -> List[str]:
    """Returns the names of the classes that are gone."""
    text = in_one_piece(path.read_text())
    code, gone = cpp_text.structure_of(cpp_text.code_in(text)), []
    pieces = list(functions(text, code, one_of(unwanted.get("functions", ""))))
    for found in CLASS.finditer(text):
        if one_of(unwanted.get("classes", "")).fullmatch(found[1]):
            pieces.append((found.start(), end_of_statement(code, found.start()), ""))
            gone.append(found[1])
    for each in cpp_text.definitions(code):
        if any(word in " ".join(each.head.split()) for word in unwanted.get("blocks", "").split()):
            pieces.append((each.start + 1, each.end - 1, ""))
    path.write_text("#include <c10/util/LeftOut.h>\n#line 1\n" + cpp_text.replaced(text, pieces))
    return gone


def cut(plan: Dict[str, Any], left_out: Set[Path]) -> Set[str]:
    """Returns the names that torch._C then lacks."""
    gone = {name for path, unwanted in plan["bindings"].items() for name in cut_file(Path(path), unwanted)}
    for path in left_out:
        text = path.read_text(errors="replace")
        if "def_submodule" not in text:
            gone.update(CLASS.findall(text), OF_THE_MODULE.findall(text))
    return gone
