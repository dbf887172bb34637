"""What is in a file that PyTorch has saved. It needs no PyTorch, and runs nothing of the file's."""

import contextlib
import io
import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any, List, Optional, Set

from pickles import Call, Damaged, Pickle, TooLarge
from script_calls import Use, classes_in, uses_in

SCRIPT, EXPORTED, FLATBUFFER = "TorchScript", "an exported program", "TorchScript as a FlatBuffer"
WEIGHTS, PICKLED, SAFETENSORS = "a state dict", "a pickle of Python objects", "a state dict in safetensors"
TOO_LARGE = "a model with too much code to read"

MOST_BYTES = 32 << 20  # of code, pickles and JSON together; weights are never read
UNZIPPED_MAGIC = (0x1950a86a20f9469cfc6c).to_bytes(10, "little")
PLAIN_DATA = re.compile(r"collections\.OrderedDict|torch\._utils\._rebuild_\w+|torch\.(\w+Storage|Size|[a-z0-9_]+)")
TENSOR = "torch._utils._rebuild_tensor_v2"


class NoModel(Exception):
    pass


class Contents:
    def __init__(self) -> None:
        self.kind = ""
        self.weight_bytes = 0
        self.format = 0  # of the archive; for TorchScript that is also the version of its operators
        self.export_layout = ""  # "flat" up to PyTorch 2.7, then "folders"
        self.saved_by = ""
        self.has_nested_paths = False  # of modules, as in getattr(getattr(fn, "0"), "1")
        self.uses: Set[Use] = set()
        self.classes: Set[str] = set()
        self.has_half_weights = False  # in a quantized layer
        self.is_on_a_gpu = False
        self.python_class = ""  # one that a pickle needs
        self.traced_inputs: Optional[Pickle] = None

    def add_pickle(self, pickle: Pickle) -> None:
        self.classes.update(classes_in("\n".join(pickle.names)))
        self.is_on_a_gpu |= any(isinstance(each, tuple) and len(each) > 3 and isinstance(each[3], str)
                                and each[3].startswith("cuda") for each in pickle.stored)
        for call in pickle.calls:
            if call.name.endswith("classes.quantized.LinearPackedParamsBase") and isinstance(call.state, tuple):
                # Weights of 8 bits are a quantized tensor, and those of 16 are saved as an ordinary one.
                self.has_half_weights |= any(isinstance(each, Call) and each.name == TENSOR for each in call.state[:1])

    def add_saved_objects(self, pickle: Pickle) -> None:
        self.add_pickle(pickle)
        others = sorted(name for name in pickle.names if not PLAIN_DATA.fullmatch(name))
        self.kind = PICKLED if others else WEIGHTS
        self.python_class = "".join(others[:1])
        if others and isinstance(pickle.value, Call) and pickle.value.name in others:
            self.python_class = pickle.value.name


class Archive:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.left = MOST_BYTES
        names = archive.namelist()
        # As PyTorch does, take the first name's folder for that of all.
        top = "" if "version" in names or not names else names[0].partition("/")[0] + "/"
        self.members = {each.filename[len(top):]: each for each in archive.infolist() if each.filename.startswith(top)}

    def named(self, pattern: str) -> List[str]:
        return [name for name in self.members if re.fullmatch(pattern, name)]

    def size(self, pattern: str) -> int:
        return sum(self.members[name].file_size for name in self.named(pattern))

    def read(self, name: str) -> bytes:
        member = self.members[name]
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            raise Damaged("it has been packed again, in a way that PyTorch cannot read")
        self.left -= member.file_size
        if self.left < 0:
            raise TooLarge
        if not member.CRC:
            del member.CRC  # PyTorch can be told to write none
        with self.archive.open(member) as file:
            return file.read(member.file_size)

    def pickle(self, name: str) -> Pickle:
        return Pickle(io.BytesIO(self.read(name)))

    def version(self) -> int:
        name = ".data/version" if ".data/version" in self.members else "version"
        number = re.match(rb"\s*(\d{1,9})", self.read(name)) if name in self.members else None
        if not number:
            raise Damaged("it does not say its format")
        return int(number[1])


def read_script(archive: Archive, contents: Contents) -> None:
    contents.kind = SCRIPT
    for name in archive.named(r"code/.*\.py"):
        code = archive.read(name).decode(errors="replace")
        contents.uses.update(uses_in(code))
        contents.classes.update(classes_in(code))
    # A large vocabulary, say, should not cost the model its small wheel. The code names nearly all classes too.
    with contextlib.suppress(TooLarge):
        if "traced_inputs.pkl" in archive.members:
            contents.traced_inputs = archive.pickle("traced_inputs.pkl")
        for name in ("constants.pkl", "data.pkl"):
            contents.add_pickle(archive.pickle(name))


def read_exported(archive: Archive, contents: Contents) -> None:
    def note_node(node: Any) -> Any:
        target = re.fullmatch(r"torch\.ops\.(\w+)\.(\w+)\.\w+", str(node.get("target", "")), re.A)
        if target:
            names = tuple(str(each["name"]) for each in node["inputs"])
            contents.uses.add(Use(f"{target[1]}::{target[2]}", "", names))
        # A module's key, path and class. PyTorch 2.6 takes brackets to end at the first closing one.
        stack = re.sub(r"\([^)]*\)?", "", str(node.get("nn_module_stack", "")))
        contents.has_nested_paths |= any(module.count(",") > 2 for module in stack.split(";"))
        return node

    contents.kind = EXPORTED
    contents.export_layout = "folders" if "archive_format" in archive.members else "flat"
    for name in archive.named(r"serialized_exported_program\.json|models/.*\.json"):
        try:
            program = json.loads(archive.read(name).decode(), object_hook=note_node)
            contents.saved_by = "".join(re.findall(r"^\d+\.\d+\.\d+", str(program.get("torch_version"))[:20]))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as fault:
            raise Damaged("its graph cannot be read") from fault


def read_archive(archive: Archive, contents: Contents) -> None:
    is_exported = archive.named(r"archive_format|serialized_exported_program\.json")
    if not is_exported and "data.pkl" not in archive.members:
        raise NoModel
    contents.weight_bytes = archive.size(r"(data|constants)/\d+|data/(weights|constants)/.*(?<!\.json)"
                                         r"|serialized_(state_dict|constants)\.\w+")
    contents.format = archive.version()
    if is_exported:
        read_exported(archive, contents)
    elif "constants.pkl" in archive.members:
        read_script(archive, contents)
    else:
        contents.add_saved_objects(archive.pickle("data.pkl"))


def read_other(path: Path, start: bytes, contents: Contents) -> None:
    contents.weight_bytes = path.stat().st_size
    if start[4:8] == b"PTMF":
        contents.kind = FLATBUFFER
    elif start[8:10] == b'{"' and int.from_bytes(start[:8], "little") < contents.weight_bytes:
        contents.kind = SAFETENSORS
    elif start[:1] == b"\x80" and UNZIPPED_MAGIC in start:
        with path.open("rb") as file:
            head = io.BytesIO(file.read(MOST_BYTES))
        try:
            # After the magic number, the format's version, and a description of the machine.
            contents.add_saved_objects([Pickle(head) for _ in range(4)][-1])
        except Damaged:
            if head.tell() < MOST_BYTES:
                raise
            raise TooLarge from None
    else:
        raise NoModel


def contents_of(path: Path) -> Contents:
    """Raises ValueError, with words for the user, if that is no whole file of PyTorch's."""
    contents = Contents()
    try:
        with path.open("rb") as file:
            start = file.read(64)
        if start.startswith(b"PK\3\4"):
            with zipfile.ZipFile(str(path)) as archive:
                read_archive(Archive(archive), contents)
        elif start.startswith(b"version https://git-lfs"):
            raise ValueError("is only Git's pointer to a model; fetch the model with `git lfs pull`")
        else:
            read_other(path, start, contents)
    except TooLarge:
        contents.kind = TOO_LARGE
    except NoModel:
        raise ValueError("is no model that PyTorch has saved; save one with torch.jit.trace(model, example).save(FILE) "
                         "or torch.jit.script(model).save(FILE)") from None
    except (Damaged, zipfile.BadZipFile, zlib.error, EOFError, OSError, UnicodeError, NotImplementedError) as fault:
        raise ValueError(f"is cut short or damaged ({str(fault)[:100]}); copy it again, or save it again") from None
    return contents
