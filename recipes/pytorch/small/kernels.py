"""Empties each function of ATen's kernels that no kept operator reaches. It stays declared, and says so if called."""

import re
from pathlib import Path
from typing import Set

import cpp_text
from kernel_graph import KernelGraph

# The first two are called in ways that no name shows. The brackets of the last do not pair up.
WHOLE = ("DispatchStub.cpp", "verbose_wrapper.cpp", "CPUBlas.cpp")
NEEDS_ITS_BODY = re.compile(r"\b(auto|decltype|constexpr|noexcept)\b")
TYPES_BEGIN = '#pragma push_macro("AT_DISPATCH_CASE")\n#include <ATen/FewerTypes.h>\n#line 1\n'
TYPES_END = '\n#pragma pop_macro("AT_DISPATCH_CASE")\n'


def called_at_import(graph: KernelGraph) -> Set[str]:
    called: Set[str] = set()
    for path, definitions in graph.definitions.items():
        code = cpp_text.code_in(graph.texts[path])
        called.update(re.findall(r"^\S[^(\n]*=\s*(?:\w+::)*(\w+)(?:<\w*>)?\(", code, re.M))
        for each in definitions:
            if each.kind == "other" and "operator" not in each.head:
                called.update(re.findall(r"(?<![.\w])(\w+)(?:<\w*>)?\(", code[each.start:each.end]))
    return called


def can_be_emptied(path: Path, text: str, definition: cpp_text.Definition) -> bool:
    # Elsewhere, the callers of a class's functions are not all found.
    is_packed_weights = definition.owner.startswith("Packed") and definition.name != definition.owner
    if path.name in WHOLE or not (definition.kind == "function" or is_packed_weights):
        return False
    conditions = re.findall(r"^\s*#\s*(if|endif)", text[definition.start:definition.end], re.M)
    return conditions.count("if") == conditions.count("endif") and not NEEDS_ITS_BODY.search(definition.head)


def cut(graph: KernelGraph, with_all_types: Set[Path]) -> None:
    reached, spared = {(body.path, body.start) for body in graph.reached}, called_at_import(graph)
    for path, definitions in graph.definitions.items():
        if path.suffix != ".cpp" or "native" not in path.parts:
            continue
        text = graph.texts[path]
        text = cpp_text.replaced(text, [
            (each.start + 1, each.end - 1, f' c10::left_out("{each.name}"); ') for each in definitions
            if (path, each.start) not in reached and each.name not in spared and can_be_emptied(path, text, each)])
        if path not in with_all_types:
            text = "#include <ATen/Dispatch.h>\n" + TYPES_BEGIN + text + TYPES_END
        path.write_text("#include <c10/util/LeftOut.h>\n" + text)
