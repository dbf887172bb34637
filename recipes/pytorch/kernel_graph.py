"""Follows PyTorch's kernels from some operators to all that they call. Runs in its source.

It goes by names alone, and so keeps too much rather than too little.
"""

import re
from collections import defaultdict
from pathlib import Path
from typing import DefaultDict, Dict, Iterable, List, NamedTuple, Set

import cpp_text
from select_operators import known_operators

ATEN = Path("aten/src/ATen")
FUNCTIONS = ATEN / "native/native_functions.yaml"
FOLDERS = """. quantized native native/cpu native/utils native/mkl native/mkldnn native/xnnpack native/transformers
    native/quantized native/quantized/cpu native/quantized/cpu/kernels native/ao_sparse/quantized/cpu native/sparse
    native/nested""".split()
ALWAYS = ("CPU", "CompositeExplicitAutograd", "CompositeExplicitAutogradNonFunctional", "CompositeImplicitAutograd")
# A kind of tensor, with its dispatch keys. Its folder is followed only where a model can make such a tensor.
KINDS = {"quantized": ("QuantizedCPU",), "sparse": ("SparseCPU", "SparseCsrCPU"),
         "nested": ("NestedTensorCPU", "CompositeImplicitAutogradNestedTensor")}
THROUGH_THE_DISPATCHER = ("at::", "symint::", "redispatch::", "cpu::", "meta::", "compositeexplicitautograd::")
POINTS_AT = ("&", "native::")
MENTION = re.compile(r"(?:(\.|->|(?<!&)&)\s*)?((?:\w+::)*)(\w+)(?=\s*([(<]?))")
STUB = re.compile(r"\bREGISTER_\w*DISPATCH\s*\(\s*(\w+)\s*,([^()]*)|\bALSO_REGISTER_\w+\s*\(\s*(\w+)\s*,([^()]*)")


class Body(NamedTuple):
    path: Path
    start: int
    kind: str  # that of a definition, or macro or stub
    is_local: bool
    code: str


class KernelGraph:
    def __init__(self, kinds: Iterable[str]) -> None:
        self.keys = {*ALWAYS, *(key for kind in kinds for key in KINDS[kind])}
        self.operators = known_operators(FUNCTIONS)
        self.texts: Dict[Path, str] = {}
        self.definitions: Dict[Path, List[cpp_text.Definition]] = {}
        self.bodies: DefaultDict[str, List[Body]] = defaultdict(list)
        self.of_file: DefaultDict[Path, List[Body]] = defaultdict(list)
        unwanted = {"sparse", "nested"} - set(kinds)
        for folder in FOLDERS:
            for path in sorted((ATEN / folder).glob("*")):
                if path.suffix in (".cpp", ".h"):
                    self.read(path, is_followed=path.parent.name not in unwanted or path.suffix == ".h")
        self.kernels: DefaultDict[str, Set[str]] = defaultdict(set)
        self.delegates: DefaultDict[str, Set[str]] = defaultdict(set)
        for name, entry in re.findall(r"^- func: (\w+)(.*(?:\n .*)*)", FUNCTIONS.read_text(encoding="utf-8"), re.M):
            self.add_operator(name, entry)
        self.kept: Set[str] = set()
        self.reached: Set[Body] = set()
        self.unread: List[Body] = []

    def read(self, path: Path, is_followed: bool) -> None:
        text = self.texts[path] = cpp_text.with_own_macros_expanded(path.read_text(errors="replace"))
        code = cpp_text.code_in(text)
        self.definitions[path] = list(cpp_text.definitions(code))
        is_source = path.suffix == ".cpp"
        for each in self.definitions[path] if is_followed else []:
            inherited = each.head if each.kind == "class" else each.head.partition("(")[2]
            body = Body(path, each.start, each.kind, is_source and each.is_local, inherited + code[each.start:each.end])
            self.of_file[path].append(body)
            for name in {each.name, each.owner} - {""}:
                self.bodies[name].append(body._replace(kind="class") if name == each.owner else body)
        for name, _, replacement in cpp_text.macros(code):
            self.bodies[name].append(Body(path, -1, "macro", is_source, replacement))
        for found in STUB.finditer(code):
            kernels = " ".join(f"{word}()" for word in re.findall(r"\w+", found[2] or found[4] or ""))
            self.bodies[found[1] or found[3]].append(Body(path, -1, "stub", False, kernels))

    def add_operator(self, name: str, entry: str) -> None:
        self.kernels[name] |= {name, f"{name}_out"}
        for keys, kernel in re.findall(r"^    ([\w, ]+): (\w+)", entry, re.M):
            if self.keys & set(keys.split(", ")):
                self.kernels[name].add(kernel)
        self.delegates[name].update(re.findall(r"structured_delegate: (\w+)", entry))
        for generated in re.findall(r"(\w+)[\w.]*", "".join(re.findall(r"^  autogen:(.*)", entry, re.M))):
            self.delegates[generated].add(name)

    def keep(self, name: str) -> None:
        if name not in self.operators:
            name = re.sub(r"(_symint)?(_outf?)?(_symint)?$", "", name)
        if name in self.operators and name not in self.kept:
            self.kept.add(name)
            self.unread += [body for kernel in self.kernels[name] for body in self.bodies[kernel]
                            if body.kind == "function" and not body.is_local]
            for delegate in self.delegates[name]:
                self.keep(delegate)

    def keep_file(self, path: Path) -> None:
        code = cpp_text.code_in(self.texts.get(path) or path.read_text(errors="replace"))
        self.unread += [*self.of_file[path], Body(path, -1, "other", False, cpp_text.DIRECTIVE.sub("", code))]

    def follow(self, path: Path, before: str, name: str, after: str) -> None:
        is_method, is_called = before in (".", "->"), after in ("(", "<")
        if before in ("std::", "c10::") or (is_method and not is_called):
            return
        visible = [body for body in self.bodies[name] if body.path == path or not body.is_local]
        if is_method:
            self.keep(name)
            self.unread += [body for body in visible if body.kind == "member" and body.path.parent == path.parent]
            return
        if before == "_ops::":
            self.keep(max((each for each in self.operators if f"{name}_".startswith(f"{each}_")), key=len, default=""))
        functions = [body for body in visible if body.kind in ("function", "member")]
        if is_called and (before in THROUGH_THE_DISPATCHER or not (before or functions)):
            self.keep(name)
        is_operator = before in THROUGH_THE_DISPATCHER and name in self.operators
        self.unread += [body for body in visible if body not in functions]
        if not is_operator:
            self.unread += [body for body in functions if is_called or body.path == path or before in POINTS_AT]

    def follow_all(self) -> None:
        while self.unread:
            body = self.unread.pop()
            if body not in self.reached:
                self.reached.add(body)
                for sign, scope, name, after in set(MENTION.findall(body.code)):
                    scopes = scope.split("::")[:-1]
                    self.follow(body.path, f"{scopes[-1]}::" if scopes else sign, name, after)
                    for outer, inner in zip(["", *scopes], scopes):  # a class, or an operator's own
                        self.follow(body.path, outer and f"{outer}::", inner, "")
