"""Writes the operators that TorchScript models may call, for a selective build. Run it in PyTorch's source.

usage: model_operators.py MODEL... RESULT

A model is only read, as text. Operators call each other, so the kernels' source is followed from the ones that it
names. That goes by names alone, and so keeps too many rather than too few. With an empty MODEL, the result is empty.
"""

import re
import sys
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import DefaultDict, Iterator, List, Set, Tuple

from select_operators import known_operators

ATEN = Path("aten/src/ATen")
SOURCES = (".", "quantized", "native", "native/cpu", "native/utils", "native/mkl", "native/transformers",
           "native/quantized", "native/quantized/cpu", "native/quantized/cpu/kernels")
LOADER = Path("torch/csrc/jit/serialization/unpickler.cpp")
PACKED_WEIGHTS = ("fbgemm_utils.cpp", "conv_serialization.h", "QnnpackUtils.h", "qconv_unpack_impl.cpp")
# What a script does with a model's input and its answer.
AROUND_A_MODEL = """allclose argmax argmin chunk clamp flip full linspace log_softmax randn repeat round sigmoid softmax
    sort split topk upsample_bilinear2d upsample_nearest2d where""".split()
NO_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S)
NAME = re.compile(r"(\.|->|\w+::)?(\w+)(\s*[(<])?")
DEFINED = re.compile(r"TORCH_\w+_FUNC2?\((\w+)|\b(?:class|struct) (\w+)\s*(?:final\s*)?(?::[^(]*)?$|(\w+)\s*\(")
DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(?:define\s+(\w+))?((?:.*\\\n)*.*)", re.M)


def definitions(code: str) -> Iterator[Tuple[str, str]]:
    """The name and the text of each macro, class and function, and the kernel behind each stub."""
    yield from ((name, body) for name, body in DIRECTIVE.findall(code) if name)
    code = DIRECTIVE.sub("", code)
    for stub, kernel in re.findall(r"REGISTER_\w*DISPATCH\(\s*(\w+),\W*([\w:]+)", code):
        yield stub, f"{kernel}()"
    yield from ((name, line) for line, name in re.findall(r"^([A-Z_]+\((\w+),.*)", code, re.M))  # made by a macro
    depth = start = 0
    head = ""
    for mark in re.finditer(r"[{};]", code):
        if depth == 0:
            head = code[start:mark.start()]
            depth = int(mark[0] == "{" and not re.search(r"\bnamespace\b[\w:\s]*$", head))
        elif mark[0] != ";":
            depth += 1 if mark[0] == "{" else -1
            if depth == 0:
                yield from (("".join(name), code[start + len(head):mark.end()]) for name in DEFINED.findall(head))
        if depth == 0:
            start = mark.end()


class Kernels:
    def __init__(self) -> None:
        listed = ATEN / "native/native_functions.yaml"
        self.operators = known_operators(listed)
        self.files = {path: path.read_text(errors="replace") for folder in SOURCES
                      for path in (ATEN / folder).glob("*") if path.suffix in (".cpp", ".h")}
        self.bodies: DefaultDict[str, List[Tuple[Path, str]]] = defaultdict(list)
        for path, text in self.files.items():
            for name, body in definitions(NO_CODE.sub("", text)):
                self.bodies[name].append((path, body))
        self.kernels: DefaultDict[str, Set[str]] = defaultdict(set)
        self.delegates: DefaultDict[str, Set[str]] = defaultdict(set)
        for name, entry in re.findall(r"^- func: (\w+)(.*(?:\n .*)*)", listed.read_text(encoding="utf-8"), re.M):
            on_cpu = re.findall(r"^    .*\b(?:(?:Quantized)?CPU|Composite\w+Autograd(?:NonFunctional)?)\b.*: (\w+)",
                                entry, re.M)
            self.kernels[name] |= {name, f"{name}_out", *on_cpu}
            self.delegates[name].update(re.findall(r"structured_delegate: (\w+)", entry))
        self.kept: Set[str] = set()
        self.seen: Set[Tuple[Path, str]] = set()
        self.unread: List[Tuple[Path, str]] = []

    def keep(self, name: str) -> None:
        name = re.sub(r"(_symint)?(_outf?)?(_symint)?$", "", name)
        if name in self.operators and name not in self.kept:
            self.kept.add(name)
            self.unread += [body for kernel in self.kernels[name] for body in self.bodies[kernel]]
            for delegate in self.delegates[name]:
                self.keep(delegate)

    def keep_file(self, path: Path) -> None:
        self.unread.append((path, DIRECTIVE.sub("", NO_CODE.sub("", path.read_text(errors="replace")))))

    def follow(self, path: Path, before: str, name: str, is_called: bool) -> None:
        own = [body for body in self.bodies[name] if body[0] == path and not before]
        self.unread += self.bodies[name] if name.endswith("_stub") else own
        if not is_called or before in ("std::", "c10::"):
            return
        is_method = before in (".", "->")
        is_operator = name in self.operators and (is_method or before in ("at::", "symint::"))
        if is_method or before in ("at::", "symint::") or not self.bodies[name]:
            self.keep(name)
        # A file's own function hides those of other files.
        if not (is_method or is_operator or own):
            self.unread += self.bodies[name]

    def follow_all(self) -> None:
        while self.unread:
            path, text = body = self.unread.pop()
            if body not in self.seen:
                self.seen.add(body)
                for before, name, bracket in set(NAME.findall(text)):
                    self.follow(path, before, name, bool(bracket))


def code_of(model: str) -> str:
    with zipfile.ZipFile(model) as archive:
        return "\n".join(archive.read(name).decode(errors="replace") for name in archive.namelist()
                         if re.search(r"/code/.*\.py$", name))


def operators_of(code: str) -> Set[str]:
    kernels = Kernels()
    for name in {*re.findall(r"\b(?:torch|ops\.aten)\.(\w+)\(", code), *AROUND_A_MODEL}:
        kernels.keep(name)
        # TorchScript may put the one that makes a new tensor in the place of the one that changes its own.
        kernels.keep(re.sub(r"(?<!_)_$", "", name))
    # These are in no list. Each is registered in the file of its kernel, and called through classes.
    unlisted = set(re.findall(r"\b(?:ops\._?quantized\.|torch\.(?=quantized_))(\w+)\(", code))
    for path, text in kernels.files.items():
        if unlisted & set(re.findall(r'NAME\("\w+::(\w+)', text)) or (unlisted and path.name in PACKED_WEIGHTS):
            kernels.keep_file(path)
    kernels.keep_file(LOADER)
    kernels.follow_all()
    return kernels.kept


def main(models: List[str], result: str) -> None:
    try:
        operators = operators_of("\n".join(map(code_of, models))) if any(models) else set()
    except zipfile.BadZipFile as fault:
        sys.exit(f"error: the model is damaged ({fault}); copy it again, or save it again")
    Path(result).write_text("".join(f"{name}\n" for name in sorted(operators)))


if __name__ == "__main__":
    main(sys.argv[1:-1], sys.argv[-1])
