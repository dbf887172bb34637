"""What is in an .onnx file. It needs no ONNX, and runs nothing of the file's. The numbers are onnx.proto's."""

import mmap
import os
from pathlib import Path, PurePosixPath
from typing import Dict, NamedTuple, Set

from wire import Damaged, Message, Record

TYPES = dict(enumerate("float uint8 int8 uint16 int16 int32 int64 string bool float16 double uint32 uint64 complex64 "
                       "complex128 bfloat16 float8e4m3fn float8e4m3fnuz float8e5m2 float8e5m2fnuz uint4 int4".split(),
                       1))
TYPE_ATTRIBUTES = ("to", "dtype", "output_dtype", "output_datatype", "stash_type")
RECURRENT = ("GRU", "LSTM", "RNN")
LARGEST_FILE = 2**31 - 1  # Protocol Buffers can describe no more
OTHER_FORMATS = {b"version https://git-lfs": "is only Git LFS's pointer to the model; run `git lfs pull`",
                 b"PK\x03\x04": "is a zip archive, as PyTorch saves them; unpack it, or use torch.onnx.export",
                 b"<!DOCTYPE": "is a web page; download the file itself"}


class Use(NamedTuple):
    operator: str  # as in Conv, or com.microsoft.Gelu
    opset: int  # of its domain; 0 if the model names none
    first_type: str  # of its first input with data; empty if the model does not say


def domain_of(operator: str) -> str:
    return operator.rpartition(".")[0]


def qualified(domain: str, name: str) -> str:
    return name if domain in ("", "ai.onnx") else f"{domain}.{name}"


class Contents:
    def __init__(self) -> None:
        self.ir_version = self.weight_bytes = 0
        self.opsets: Dict[str, int] = {}
        self.uses: Set[Use] = set()
        self.types: Set[str] = set()
        self.batch_first: Set[str] = set()  # recurrent operators with layout=1
        self.parts: Dict[str, int] = {}  # the files of its weights, and the size that each has to have at least

    def note_type(self, number: int) -> str:
        name = TYPES.get(number, f"type {number}") if number else ""
        self.types.update([name] if name else [])
        return name

    def read_type(self, message: Message) -> str:
        """Returns that of a plain tensor's elements."""
        kinds = Record(message, 1, 4, 5, 8, 9)
        for container in kinds.messages(4, 5, 8, 9):
            inner = Record(container, 1, 2)
            self.note_type(inner.number(1))
            for each in inner.messages(1, 2) if container not in kinds.messages(8) else []:
                self.read_type(each)
        return "".join(self.note_type(Record(each, 1).number(1)) for each in kinds.messages(1)[-1:])

    def read_tensor(self, message: Message) -> Dict[str, str]:
        tensor = Record(message, 2, 8, 13, 14)
        self.weight_bytes += message.end - message.start
        if tensor.number(14):
            place = {pair.text(1): pair.text(2) for pair in (Record(each, 1, 2) for each in tensor.messages(13))}
            numbers = [place.get(key, "0") for key in ("offset", "length")]
            if not all(each.isdecimal() for each in numbers):
                raise Damaged
            name = str(PurePosixPath(place.get("location", "")))
            self.parts[name] = max(self.parts.get(name, 0), sum(map(int, numbers)))
        return {tensor.text(8): self.note_type(tensor.number(2))}

    def read_sparse_tensor(self, message: Message) -> None:
        for each in Record(message, 1, 2).messages(1, 2):
            self.read_tensor(each)

    def read_attribute(self, message: Message, opsets: Dict[str, int], known: Dict[str, str]) -> None:
        attribute = Record(message, 1, 3, 5, 6, 10, 11, 14, 21, 22, 23)
        if attribute.text(1) in TYPE_ATTRIBUTES:
            self.note_type(attribute.number(3))
            if attribute.text(21):  # a function's caller chooses it
                self.types.update(TYPES.values())
        if attribute.text(1) in ("value_string", "value_strings"):
            self.types.add("string")
        for each in attribute.messages(5, 10):
            self.read_tensor(each)
        for each in attribute.messages(22, 23):
            self.read_sparse_tensor(each)
        for each in attribute.messages(14):
            self.read_type(each)
        for each in attribute.messages(6, 11):
            self.read_graph(each, opsets, known)

    def read_node(self, message: Message, opsets: Dict[str, int], known: Dict[str, str]) -> None:
        node = Record(message, 1, 4, 5, 7)
        operator = qualified(node.text(7), node.text(4))
        data = node.messages(1)[operator == "Where":]  # which starts with a condition
        first = "".join(known.get(each.as_text(), "") for each in data[:1])
        self.uses.add(Use(operator, opsets.get(domain_of(operator), 0), first))
        for each in node.messages(5):
            self.read_attribute(each, opsets, known)
            attribute = Record(each, 1, 3)
            if operator in RECURRENT and attribute.text(1) == "layout" and attribute.number(3):
                self.batch_first.add(operator)

    def read_graph(self, message: Message, opsets: Dict[str, int], outer: Dict[str, str]) -> None:
        graph, known = Record(message, 1, 5, 11, 12, 13, 15), dict(outer)
        for value in (Record(each, 1, 2) for each in graph.messages(11, 12, 13)):
            known[value.text(1)] = "".join(map(self.read_type, value.messages(2)[-1:]))
        for each in graph.messages(5):
            known.update(self.read_tensor(each))
        for each in graph.messages(15):
            self.read_sparse_tensor(each)
        for each in graph.messages(1):
            self.read_node(each, opsets, known)

    def read_model(self, message: Message) -> None:
        model = Record(message, 1, 7, 8, 25)
        self.ir_version, self.opsets = model.number(1), opsets_in(model, 8)
        if not (self.ir_version and model.messages(7) and self.opsets):
            raise Damaged
        for each in model.messages(7):
            self.read_graph(each, self.opsets, {})
        own = set()
        for function in (Record(each, 1, 7, 9, 10, 11) for each in model.messages(25)):
            own.add(qualified(function.text(10), function.text(1)))
            opsets = {**opsets_in(function, 9), **self.opsets}
            for each in function.messages(7):
                self.read_node(each, opsets, {})
            for each in function.messages(11):
                self.read_attribute(each, opsets, {})
        self.uses = {use for use in self.uses if use.operator not in own and use.operator != "Constant"}


def opsets_in(record: Record, field: int) -> Dict[str, int]:
    imports = [Record(each, 1, 2) for each in record.messages(field)]
    return {domain_of(qualified(each.text(1), "")): each.number(2) for each in imports}


def contents_of(path: Path) -> Contents:
    """A ValueError's text follows the file's name."""
    contents = Contents()
    try:
        with path.open("rb") as file:
            size, start = os.fstat(file.fileno()).st_size, file.read(64)
            for sign, what in OTHER_FORMATS.items():
                if start.upper().startswith(sign.upper()):
                    raise ValueError(what)
            if size > LARGEST_FILE:
                raise ValueError("is over 2 GiB, which no .onnx file can be; export it with external_data=True")
            if not size:
                raise Damaged
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                contents.read_model(Message(data, 0, size))
    except (Damaged, RecursionError):
        raise ValueError("is no ONNX model, or is cut short or damaged; copy it again, or export it again") from None
    except OSError as fault:
        raise ValueError(f"cannot be read: {fault.strerror}") from None
    return contents


def size_of_part(model: Path, name: str, least: int) -> int:
    """A model from elsewhere must not get any other file copied, or sent to a board."""
    path, folder = model.parent / name, Path(os.path.realpath(model.parent))
    if not name.isprintable() or name.startswith("/") or ".." in name.split("/"):
        raise ValueError(f"wants its weights from {name}, which is not a plain name in its own folder; export it again")
    if folder not in Path(os.path.realpath(path)).parents:
        raise ValueError(f"has its weights in {name}, which leads out of its folder; if that link is yours, copy both "
                         "files to another folder with `cp -L`")
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        raise ValueError(f"has its weights in {name}, which is missing or unreadable; copy that file beside it, under "
                         "that name")
    if path.stat().st_size < least:
        raise ValueError(f"has its weights in {name}, which is cut short or another model's; copy it again")
    return path.stat().st_size
