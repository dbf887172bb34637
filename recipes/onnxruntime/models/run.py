"""Loads each file of --model in an installed ONNX Runtime, and runs it where the shapes of its inputs are known.

usage: run.py MODEL...
"""

import re
import sys
from pathlib import Path
from typing import Any

import numpy
import onnxruntime

ELEMENT = re.compile(r"tensor\((float|float16|double|bool|u?int(8|16|32|64))\)")
UNKNOWN_NAME = re.compile(r"Fatal error: ((?!com\.microsoft:|ai\.onnx(\.ml)?:)[\w.]+:\w+).* is not a registered")


class Unverified(Exception):
    pass


def made_up(wanted: Any) -> Any:
    """None where the model leaves more open than the size of the batch."""
    element, shape = ELEMENT.fullmatch(wanted.type), list(wanted.shape)
    if shape[1:] and not isinstance(shape[0], int):
        shape[0] = 1
    if not element or not all(isinstance(size, int) for size in shape):
        return None
    kind = numpy.dtype("float32" if element[1] == "float" else element[1])
    # One is a valid length and a valid mask, and nearly always a valid index.
    return numpy.asarray(numpy.random.random_sample(shape) if kind.kind == "f" else numpy.ones(shape), kind)


def try_model(path: Path) -> str:
    try:
        session = onnxruntime.InferenceSession(str(path))
    except Exception as fault:
        unknown = UNKNOWN_NAME.search(str(fault))
        if unknown:
            raise Unverified(f"was not loaded: it needs the library that has {unknown[1]}") from None
        raise
    inputs = {each.name: made_up(each) for each in session.get_inputs()}
    for name, value in inputs.items():
        if value is None:
            return f"loads; it was not run, since it does not say what its input {name!r} is like"
    try:
        session.run(None, inputs)
    except Exception as fault:
        if "NOT_IMPLEMENTED" in str(fault):
            raise
        raise Unverified(f"loads, but fails on a made-up input: {' '.join(str(fault).split())[-300:]}") from None
    return "loads and runs"


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        name = "the model" if len(sys.argv) == 2 else f"the model {path.name}"
        try:
            print(f"passed: {name} {try_model(path)}", flush=True)
        except Unverified as why:
            print(f"armbuild-warning: {name} {why}", flush=True)
        except Exception as fault:
            sys.exit(f"error: {name} fails with this wheel: {' '.join(str(fault).split())[:600]}")


if __name__ == "__main__":
    main()
