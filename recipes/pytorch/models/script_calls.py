"""Finds the operators that TorchScript's saved code calls. That code is not always valid Python."""

import re
from typing import Iterator, List, NamedTuple, Optional, Set, Tuple

# An unfinished text runs to the end of its line, so that nothing is searched twice.
TOKEN = re.compile(r"""
    "[^"\\\n]*(?:\\.[^"\\\n]*)*"?
  | (?P<call>torch\.\w+|ops\.\w+\.\w+)\(
  | (?P<declared>\w+):\ (?:Optional\[(?:bool|int|float|Tensor)\]|(?:bool|int|float|Tensor)\b(?!\())
  | (?P<keyword>\w+)=(?!=)
  | [\w.]+ | \S""", re.X | re.A)
CLASS = re.compile(r"__torch__\.torch\.classes\.(\w+\.\w+)", re.A)
# What is known of an argument. Truth values and tensors count as numbers, since TorchScript converts between them.
NUMBER, NONE, UNKNOWN = "n", "-", "?"


class Use(NamedTuple):
    operator: str  # as in aten::add
    positional: str  # a letter for each
    keywords: Tuple[str, ...]


class OpenCall:
    def __init__(self, spelling: str) -> None:
        first, *rest = spelling.split(".")
        self.operator = "::".join(rest if first == "ops" else ["aten", *rest])
        self.positional: List[str] = []
        self.keywords: List[str] = []
        self.expects_argument = True

    def meet(self, token: str, keyword: Optional[str], numbers: Set[str]) -> None:
        if self.expects_argument and keyword:
            self.keywords.append(keyword)
        elif self.expects_argument:
            is_number = token in numbers or token in ("True", "False") or token[0].isdigit()
            self.positional.append(NUMBER if is_number else NONE if token == "None" else UNKNOWN)
        elif token != "," and not self.keywords:
            self.positional[-1] = UNKNOWN  # it is a longer expression
        self.expects_argument = token == ","


def uses_in(code: str) -> Iterator[Use]:
    brackets: List[Optional[OpenCall]] = []
    numbers: Set[str] = set()  # among the function's parameters, whose names saved code never uses again
    for token in TOKEN.finditer(code):
        if token[0] == "def":
            numbers.clear()
        elif token["declared"]:
            numbers.add(token["declared"])
        inner = brackets[-1] if brackets else None
        if token[0] in (")", "]", "}"):
            del brackets[-1:]
            if inner:
                yield Use(inner.operator, "".join(inner.positional), tuple(inner.keywords))
            continue
        if inner:
            inner.meet(token[0], token["keyword"], numbers)
        if token["call"] or token[0] in ("(", "[", "{"):
            brackets.append(OpenCall(token["call"]) if token["call"] else None)


def classes_in(code: str) -> Iterator[str]:
    """Those that are written in C++, as in quantized.LinearPackedParamsBase."""
    for token in TOKEN.finditer(code if ".classes." in code else ""):
        found = CLASS.match(token[0])
        if found:
            yield found[1]
