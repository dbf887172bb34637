"""Shows that torch.load(weights_only=True) loads sound checkpoints and refuses malformed ones.

None of the malformed ones does harm where it is loaded: nothing in them runs, and no tensor of theirs is read.
A refusal counts only by its words, since a loader with the flaw may stumble over such a file too.
"""

import collections
import inspect
import io
import pickle
import sys
import tarfile
import tempfile
import warnings
import zipfile
from typing import Any, Callable, Dict, List, Tuple

import torch

# As a pickle has it, this length is like no other bytes of the file.
LENGTH = 12345


def saved(value: Any, **options: bool) -> bytes:
    file = io.BytesIO()
    torch.save(value, file, **options)
    return file.getvalue()


def load(checkpoint: bytes) -> Any:
    # Only a real file is tried as a tar archive.
    with tempfile.NamedTemporaryFile() as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        file.write(checkpoint)
        file.flush()
        return torch.load(file.name, weights_only=True)


def with_pickle(change: Callable[[bytes], bytes]) -> bytes:
    """A checkpoint of one tensor, with a change to its description."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(torch.zeros(LENGTH)))) as old, zipfile.ZipFile(result, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("/data.pkl") else old.read(name))
    return result.getvalue()


def ending_with(opcodes: bytes) -> bytes:
    return with_pickle(lambda description: description[:-1] + opcodes + pickle.STOP)


def integer(value: int) -> bytes:
    return pickle.BININT2 + value.to_bytes(2, "little")


def storage_beyond_its_record() -> bytes:
    return with_pickle(lambda description: description.replace(integer(LENGTH), integer(LENGTH + 1), 1))


def legacy_tar() -> bytes:
    members: Dict[str, List[Any]] = {"storages": [0, []], "tensors": [0], "pickle": [{}]}
    result = io.BytesIO()
    with tarfile.open(fileobj=result, mode="w") as archive:
        for name, values in members.items():
            content = b"".join(pickle.dumps(value, 2) for value in values)
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return result.getvalue()


def torchscript_archive() -> bytes:
    """torch.load knows one by its constants. A small PyTorch could not save a real one."""
    result = io.BytesIO(saved({}))
    with zipfile.ZipFile(result, "a") as archive:
        archive.writestr("archive/constants.pkl", pickle.dumps((), 2))
    return result.getvalue()


def malformed() -> Dict[str, List[Tuple[str, bytes, str]]]:
    """By advisory: what the checkpoint is, its bytes, and a word that armbuild's refusal shares with upstream's."""
    item = integer(0) + integer(1)
    return {
        "CVE-2025-32434": [
            ("a legacy tar archive", legacy_tar(), ".tar format"),
            ("a TorchScript archive", torchscript_archive(), "TorchScript archive"),
        ],
        "CVE-2026-24747": [
            ("a write into a tensor", ending_with(item + pickle.SETITEM), "SETITEM"),
            ("several writes into a tensor", ending_with(pickle.MARK + item + pickle.SETITEMS), "SETITEMS"),
            ("a tensor as the name of a storage", ending_with(pickle.TUPLE1 + pickle.BINPERSID), "torch.Tensor"),
            ("a storage that is larger than its record", storage_beyond_its_record(), "record"),
        ],
    }


def is_refused(checkpoint: bytes, word: str) -> bool:
    try:
        load(checkpoint)
    except (pickle.UnpicklingError, RuntimeError) as error:
        return word in str(error)
    return False


def check_sound_ones() -> None:
    state = collections.OrderedDict(weight=torch.arange(6.0).view(2, 3), steps=torch.tensor(7), none=torch.ones(0))
    for is_zip in (True, False):
        loaded = load(saved({"state": state}, _use_new_zipfile_serialization=is_zip))["state"]
        if list(loaded) != list(state) or any(loaded[name].tolist() != state[name].tolist() for name in state):
            sys.exit(f"error: with weights_only, a sound checkpoint was loaded as {loaded}")
    # Or the malformed ones might be refused only for how they were packed.
    if load(with_pickle(lambda description: description)).tolist() != [0] * LENGTH:
        sys.exit("error: with weights_only, a checkpoint that was packed anew was loaded wrongly")


def check(is_mended: bool) -> bool:
    """Whether all were refused. A flaw is an error where it should have been mended, and otherwise a warning."""
    if "weights_only" not in inspect.signature(torch.load).parameters:
        print("armbuild-warning: this torch.load has no weights_only, and runs whatever code a checkpoint holds")
        return False
    check_sound_ones()
    flaws = []
    for advisory, checkpoints in malformed().items():
        accepted = [what for what, checkpoint, word in checkpoints if not is_refused(checkpoint, word)]
        if accepted:
            flaws.append(f"this PyTorch has {advisory}: torch.load(weights_only=True) does not guard against "
                         f"{', or '.join(accepted)}")
    if flaws and is_mended:
        sys.exit("\n".join(f"error: {flaw}" for flaw in flaws))
    for flaw in flaws:
        print(f"armbuild-warning: {flaw}. Load only files that you trust")
    return not flaws


if __name__ == "__main__":
    version = tuple(map(int, torch.__version__.split(".")[:2]))
    if check(is_mended="safe-loading" in sys.argv[1].split(",") or version >= (2, 10)):
        print("passed: malformed checkpoints are refused")
