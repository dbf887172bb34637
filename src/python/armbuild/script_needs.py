"""Reads the imports of a Python file, and the paths that it spells out. Nothing of it is run."""

import ast
import io
import platform
import re
import tokenize
from collections import Counter
from typing import Dict, Iterator, List, NamedTuple, Optional, Tuple

UNKNOWN = "\0"  # in a path: a part that is only known when the script runs
JOINERS = ("join", "joinpath", "Path", "PurePath", "PosixPath", "glob")
KEEPERS = ("str", "fspath", "abspath", "realpath", "normpath", "resolve", "absolute")


class Unreadable(Exception):
    pass


class Import(NamedTuple):
    level: int  # the dots in front
    module: str
    names: Tuple[str, ...] = ()


def statements(source: bytes) -> Iterator[List[tokenize.TokenInfo]]:
    """The head of a block counts as one."""
    tokens: List[tokenize.TokenInfo] = []
    depth = 0
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.OP:
            depth += (token.string in "([{") - (token.string in ")]}")
        if token.type in (tokenize.NEWLINE, tokenize.ENDMARKER) or (not depth and token.string in (";", ":")):
            yield tokens
            tokens = []
        elif token.string.strip() and token.type not in (tokenize.ENCODING, tokenize.COMMENT):
            tokens.append(token)


def parse_in_pieces(source: bytes) -> ast.Module:
    """For syntax that is newer than this Python. Of a statement that it does not know, the strings are left."""
    module = ast.parse("")
    for tokens in statements(source):
        strings = ", ".join(token.string for token in tokens if token.type == tokenize.STRING)
        for text in (" ".join(token.string for token in tokens), f"[{strings}]"):
            try:
                module.body += ast.parse(text).body
                break
            except SyntaxError:
                continue
    return module


def parse(source: bytes) -> Tuple[ast.Module, Optional[str]]:
    """Also gives what this Python had against it."""
    if b"\0" in source:
        raise Unreadable("it holds NUL bytes, as UTF-16 does; save it as UTF-8")
    try:
        return ast.parse(source), None
    except (SyntaxError, ValueError, RecursionError) as error:
        cause = f"line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) and error.lineno else str(error)
    try:
        return parse_in_pieces(source), f"{cause}, says this machine's Python {platform.python_version()}"
    except (SyntaxError, ValueError, RecursionError, tokenize.TokenError):
        raise Unreadable(cause) from None


def text_of(node: Optional[ast.AST]) -> Optional[str]:
    value = getattr(node, "s", None) if type(node).__name__ == "Str" else getattr(node, "value", None)
    return value if isinstance(value, str) else None


def last_name(node: ast.AST) -> str:
    """`join`, for os.path.join."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def never_holds(test: ast.expr, is_imported: bool) -> bool:
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq):
        return is_imported and last_name(test.left) == "__name__" and text_of(test.comparators[0]) == "__main__"
    return last_name(test) == "TYPE_CHECKING"


def imports(tree: ast.AST, is_imported: bool) -> Iterator[Import]:
    nodes = [tree]
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (Import(0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield Import(node.level or 0, node.module or "", tuple(alias.name for alias in node.names))
        elif isinstance(node, ast.Call) and last_name(node.func) in ("import_module", "__import__") and node.args:
            name = text_of(node.args[0])
            if name:
                yield Import(len(name) - len(name.lstrip(".")), name.lstrip("."))
        if isinstance(node, ast.If) and never_holds(node.test, is_imported):
            nodes += node.orelse
        else:
            nodes += ast.iter_child_nodes(node)


def exported(tree: ast.Module) -> List[str]:
    """What `import *` takes of a package."""
    return [text_of(item) or "" for node in tree.body
            if isinstance(node, ast.Assign) and last_name(node.targets[0]) == "__all__"
            for item in ast.walk(node.value)]


class Paths:
    """A path that is put together of strings counts as a whole, so that its folder does not go for its sake."""

    def __init__(self, tree: ast.Module) -> None:
        self.named: List[str] = []
        self.words: List[str] = []  # strings that may name a file, but are not used as a folder's name is
        self.import_folders: List[str] = []
        self.constants: Dict[str, str] = {}
        self.bindings = Counter(node.id for node in ast.walk(tree)
                                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        # A function may use a constant that stands below it.
        for node in sorted(tree.body, key=lambda node: not isinstance(node, ast.Assign)):
            self.visit(node, self.named)

    def spell(self, node: ast.AST) -> str:
        text = text_of(node)
        if text is not None:
            return text
        if isinstance(node, ast.Name):
            return self.constants.get(node.id, UNKNOWN)
        if isinstance(node, ast.FormattedValue):
            return self.spell(node.value)
        if isinstance(node, ast.JoinedStr):
            return "".join(map(self.spell, node.values))
        if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Div, ast.Add)):
            return ("/" if isinstance(node.op, ast.Div) else "").join(map(self.spell, (node.left, node.right)))
        if isinstance(node, ast.Call) and last_name(node.func) in JOINERS + KEEPERS:
            owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
            return "/".join(map(self.spell, owner + node.args))
        self.visit_children(node, self.named)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            return re.sub(r"%[\d.]*[sdif]", UNKNOWN, text_of(node.left) or UNKNOWN)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
            return re.sub(r"{[^{}]*}", UNKNOWN, text_of(node.func.value) or UNKNOWN)
        return UNKNOWN

    def visit_children(self, node: ast.AST, found: List[str]) -> None:
        is_print = isinstance(node, ast.Call) and last_name(node.func) == "print"
        keys = node.keys if isinstance(node, ast.Dict) else [node.slice] if isinstance(node, ast.Subscript) else []
        for child in ast.iter_child_nodes(node):
            is_word = is_print or isinstance(node, ast.Compare) or child in keys
            self.visit(child, self.words if is_word else found)

    def visit(self, node: ast.AST, found: List[str]) -> None:
        if isinstance(node, ast.Expr) and (text_of(node.value) is not None or isinstance(node.value, ast.JoinedStr)):
            return  # a docstring, or a string that serves as a comment
        if (isinstance(node, ast.Assign) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Name)
                and self.bindings[node.targets[0].id] == 1):
            self.constants[node.targets[0].id] = self.spell(node.value)
            self.words.append(self.constants[node.targets[0].id])
        elif (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args
              and node.func.attr in ("insert", "append") and last_name(node.func.value) == "path"):
            self.import_folders.append(self.spell(node.args[-1]))
        elif isinstance(node, ast.Call) and last_name(node.func) in ("import_module", "__import__"):
            return
        elif isinstance(node, ast.expr):
            found.append(self.spell(node))
        else:
            self.visit_children(node, found)
