"""Finds the definitions in C++ source, as text. It knows PyTorch's habits, and is no parser for any other code."""

import re
from typing import Dict, Iterator, List, Match, NamedTuple, Tuple

NO_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S)
DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)((?:.*\\\n)*.*)", re.M)
MACRO = re.compile(r"\s*(\w+)(?:\(([^)]*)\))?(.*)", re.S)
CLASS = re.compile(r"\b(?:class|struct)\s+(?:[A-Z0-9_]+\s+)?(\w+)\s*(?:<.*>\s*)?(?:final\s*)?(?::[^:].*)?$", re.S)
STRUCTURED = re.compile(r"TORCH_\w+_FUNC2?\s*\(\s*(\w+)")
NO_NAME = re.compile(r"[A-Z0-9_]+|__\w+__|decltype|alignas|noexcept|sizeof|catch")


class Definition(NamedTuple):
    kind: str  # function, member, class or other
    name: str
    owner: str  # a member's class
    head: str
    start: int  # of its body, with the braces
    end: int
    is_local: bool


def spaces(found: Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])


def code_in(text: str) -> str:
    """Comments and literals become spaces, so each position stays."""
    return NO_CODE.sub(spaces, text)


def closing(code: str, opening: int) -> int:
    """The position after the bracket that closes the one at `opening`."""
    depth = 0
    for mark in re.compile(r"[][(){}]").finditer(code, opening):
        depth += 1 if mark[0] in "[({" else -1
        if depth == 0:
            return mark.end()
    return len(code)


def macros(code: str) -> Iterator[Tuple[str, List[str], str]]:
    for directive, rest in DIRECTIVE.findall(code):
        macro = MACRO.match(rest.replace("\\\n", " "))
        if directive == "define" and macro:
            yield macro[1], re.findall(r"[\w.]+", macro[2] or ""), macro[3]


def with_own_macros_expanded(text: str) -> str:
    """Those that a file calls at the start of a line, to make whole functions, whose names they often paste."""
    defined: Dict[str, List[Tuple[List[str], str]]] = {}
    for name, parameters, body in macros(NO_CODE.sub(lambda found: spaces(found) if found[0][0] == "/" else found[0],
                                                     text)):
        defined.setdefault(name, []).append((parameters, body))

    def expanded(call: Match[str]) -> str:
        (parameters, body), *others = defined.get(call[1], [([], "")])
        arguments = [each.strip() for each in call[2].split(",")]
        if others or len(arguments) != len(parameters) or "..." in parameters:
            return call[0]
        given = dict(zip(parameters, arguments))
        body = re.sub(r'"[^"]*"|(?<!#)#\s*(\w+)|(\w+)', lambda word: f'"{given[word[1]]}"' if word[1] in given
                      else given.get(word[2], word[0]), body)
        return re.sub(r"\b([A-Z][A-Z0-9_]+)\(([\w:, ]*)\)", expanded, re.sub(r"\s*##\s*", "", body))

    return re.sub(r"(?<!\\\n)^([A-Z][A-Z0-9_]+)\(([\w:, ]*)\)", expanded, text, flags=re.M)


def structure_of(code: str) -> str:
    """Without directives. Where each branch of an #if opens the same block, only the first stays."""
    plain, branches = DIRECTIVE.sub(spaces, code), []
    for directive in DIRECTIVE.finditer(code):
        if directive[1].startswith("if"):
            branches.append(-1)
        elif directive[1] in ("else", "elif", "endif") and branches:
            start, end = branches.pop(), directive.start()
            if start >= 0 and plain.count("{", start, end) != plain.count("}", start, end):
                plain = plain[:start] + " " * (end - start) + plain[end:]
            if directive[1] != "endif":
                branches.append(end)
    return plain


def without_leading_macros(head: str) -> str:
    """One such as DEFINE_DISPATCH(name) often has no semicolon after it."""
    while True:
        macro = re.match(r"\s*(?!TORCH_\w+_FUNC)[A-Z][A-Z0-9_]+\s*\(", head)
        rest = head[closing(head, macro.end() - 1):] if macro else ""
        if not rest.strip():
            return head
        head = rest


def described(head: str) -> Tuple[str, str, str]:
    """The kind, the name and the owner."""
    structured = STRUCTURED.search(head)
    if structured:
        return "function", structured[1], ""
    while re.match(r"\s*template\s*<", head):
        depth = 0
        for mark in re.finditer(r"[<>]|$", head):
            depth += 1 if mark[0] == "<" else -1
            if depth <= 0 or not mark[0]:
                head = head[mark.end():]
                break
    before_brackets = head.partition("(")[0]
    of_class = CLASS.search(head) if re.search(r"\b(class|struct)\b", before_brackets) else None
    if of_class:
        return "class", of_class[1], ""
    if re.search(r"\boperator\b|=", before_brackets):
        return "other", "", ""
    for owner, name in re.findall(r"(?:(\w+)(?:<[^()]*>)?::\s*~?)?(\w+)\s*(?:<[^()<>]*(?:<[^()<>]*>)?>\s*)?\(", head):
        if not NO_NAME.fullmatch(name):
            return ("member" if owner else "function"), name, owner
    return "other", "", ""


def definitions(code: str) -> Iterator[Definition]:
    """Each block that lies directly in a namespace."""
    plain, start = structure_of(code), 0
    is_unnamed: List[bool] = []
    marks = re.compile(r"[{};(]")
    mark = marks.search(plain)
    while mark:
        end, head = mark.end(), plain[start:mark.start()]
        namespace = re.search(r"\bnamespace\b([\w:\s]*)$|\bextern\s*$", head) if mark[0] == "{" else None
        if namespace:
            is_unnamed.append(namespace[0].strip() == "namespace")
        elif mark[0] in "({":
            end = closing(plain, mark.start())
        elif mark[0] == "}":
            del is_unnamed[-1:]
        if mark[0] == "{" and not namespace:
            head = without_leading_macros(head)
            kind, name, owner = described(head)
            is_local = any(is_unnamed) or bool(re.search(r"\bstatic\b", head.partition("(")[0]))
            yield Definition(kind, name, owner, head, mark.start(), end, is_local)
        if mark[0] != "(":
            start = end
        mark = marks.search(plain, end)


def emptied(text: str, start: int, end: int) -> str:
    """What has to stay of a piece that is removed: the directives that the rest relies on, and its lines' count."""
    piece = text[start:end]
    result, position = "", 0
    for found in DIRECTIVE.finditer(code_in(piece)):
        if found[1] == "pragma":
            continue
        result += "\n" * piece.count("\n", position, found.start()) + piece[found.start():found.end()]
        position = found.end()
    return result + "\n" * piece.count("\n", position)


def replaced(text: str, pieces: List[Tuple[int, int, str]]) -> str:
    """One that lies within an earlier one goes with it."""
    result, position = "", 0
    for start, end, replacement in sorted(pieces):
        if start >= position:
            result += text[position:start] + replacement + emptied(text, start, end)
            position = end
    return result + text[position:]
