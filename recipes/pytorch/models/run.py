"""Loads each file of --model in an installed PyTorch, and runs it where the shapes of its inputs are known.

usage: run.py MODEL...
"""

import inspect
import re
import sys
from pathlib import Path
from typing import Any, Optional

import torch
from contents import EXPORTED, FLATBUFFER, SCRIPT, TENSOR, WEIGHTS, Contents, contents_of
from faults import namespace_of
from pickles import Call, Name, Pairs

STORAGE_TYPES = {"Float": "float32", "Double": "float64", "Half": "float16", "BFloat16": "bfloat16", "Long": "int64",
                 "Int": "int32", "Short": "int16", "Char": "int8", "Byte": "uint8", "Bool": "bool",
                 "ComplexFloat": "complex64", "ComplexDouble": "complex128"}
# Any other failure may be the fault of an input that was made up.
WHEELS_FAULT = re.compile(r"Could not run '|Didn't find engine|requires compiling|not compiled with|not implemented for"
                          r"|library not found|was left out of this")
UNKNOWN_NAME = re.compile(r"Unknown builtin op: (\w+::\w+)|Unknown type name '__torch__\.torch\.classes\.(\w+\.\w+)")
OWN_NAMESPACES = "aten prim quantized _quantized rnn sparse prepacked xnnpack mkldnn mkldnn_prepacked".split()


class Unverified(Exception):
    pass


def made_up(described: Any) -> Any:
    """A trace keeps the shapes and types of its example, without the values."""
    if isinstance(described, Call) and described.name == TENSOR:
        storage, _, shape = described.arguments[:3]
        dtype = getattr(torch, STORAGE_TYPES[storage[1].text[len("torch."):-len("Storage")]])
        # One is a valid length and a valid mask, and nearly always a valid index.
        return (torch.rand(shape) if dtype.is_floating_point else torch.ones(shape)).to(dtype)
    if isinstance(described, Call) and described.name.startswith("torch.jit._pickle."):
        return made_up(described.arguments[0])  # a list or dictionary, with its type
    if isinstance(described, (Call, Name)):
        raise LookupError
    if isinstance(described, Pairs):
        return {key: made_up(value) for key, value in zip(described[::2], described[1::2])}
    return type(described)(map(made_up, described)) if isinstance(described, (list, tuple)) else described


def traced_inputs(contents: Contents) -> Optional[Any]:
    try:
        return made_up(contents.traced_inputs.value)["forward"] if contents.traced_inputs else None
    except LookupError:
        return None


def try_script(path: Path, contents: Contents) -> str:
    try:
        model = torch.jit.load(str(path), map_location="cpu")
    except RuntimeError as fault:
        unknown = UNKNOWN_NAME.search(str(fault))
        if unknown and namespace_of(unknown[1] or unknown[2]) not in OWN_NAMESPACES:
            raise Unverified(f"was not loaded: it needs the library that has {unknown[1] or unknown[2]}") from None
        raise
    inputs = traced_inputs(contents)
    if inputs is None:
        return "loads; it was not run, since only a traced model says the shapes of its inputs"
    try:
        # Only once: in Debian's 2.6.0 for PCs, a second run can hang in the fuser.
        model(*inputs)
    except (RuntimeError, IndexError, torch.jit.Error) as fault:
        if WHEELS_FAULT.search(str(fault)):
            raise
        raise Unverified(f"loads, but fails on a made-up input: {str(fault).strip().splitlines()[-1]}") from None
    return "loads and runs"


def try_exported(path: Path, contents: Contents) -> str:
    foreign = sorted(use.operator for use in contents.uses if namespace_of(use.operator) not in OWN_NAMESPACES
                     and not hasattr(getattr(torch.ops, namespace_of(use.operator)), use.operator.partition("::")[2]))
    if foreign:
        raise Unverified(f"was not loaded: it needs the library that has {foreign[0]}")
    with path.open("rb") as file:
        program = torch.export.load(file)
    if not program.example_inputs:
        return "loads; it was not run, since it has no example of its inputs"
    arguments, keywords = program.example_inputs
    program.module()(*arguments, **keywords)
    return "loads and runs"


def try_model(path: Path) -> str:
    contents = contents_of(path)
    if contents.kind in (SCRIPT, FLATBUFFER):
        return try_script(path, contents)
    if contents.kind == EXPORTED:
        return try_exported(path, contents)
    if contents.kind == WEIGHTS and "weights_only" in inspect.signature(torch.load).parameters:
        torch.load(str(path), map_location="cpu", weights_only=True)
        return "loads; it has only weights, so there is nothing to run"
    raise Unverified(f"was not loaded: it is {contents.kind}, which is for your own script to load; give --check")


def main() -> None:
    if torch.backends.quantized.engine == "none" and "qnnpack" in torch.backends.quantized.supported_engines:
        torch.backends.quantized.engine = "qnnpack"
    for path in map(Path, sys.argv[1:]):
        name = "the model" if len(sys.argv) == 2 else f"the model {path.name}"
        try:
            with torch.no_grad():
                print(f"passed: {name} {try_model(path)}", flush=True)
        except Unverified as why:
            print(f"armbuild-warning: {name} {why}", flush=True)
        except Exception as fault:
            # TorchScript puts a listing of the model's code first, and the cause last.
            cause = str(fault).strip().rpartition("\nRuntimeError: ")[2]
            sys.exit(f"error: {name} fails with this wheel: {' '.join(cause.split())[:500]}")


if __name__ == "__main__":
    main()
