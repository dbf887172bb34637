"""Says what this PyTorch really does with each file of make.py's: a line of JSON with its name and its fault, if any.

usage: judge.py DIRECTORY
"""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import torch


def load(path: Path) -> Any:
    if path.suffix == ".pt2":
        return torch.export.load(str(path)).module()
    if path.suffix == ".pth" or "pickled" in path.name:
        return torch.load(str(path), weights_only=False)
    return torch.jit.load(str(path))


def compare(path: Path) -> None:
    model = load(path)
    if callable(model):
        inputs, wanted = torch.load(str(path.with_suffix(".answers")))
        with torch.no_grad():
            answer = model(*inputs)
        # A quantized answer may be a step off.
        tolerance = 0.02 if "quantized" in path.name else 1e-4
        torch.testing.assert_close(list(answer) if isinstance(answer, tuple) else [answer], wanted, atol=tolerance,
                                   rtol=1e-4)


def main(directory: str) -> None:
    warnings.simplefilter("ignore")
    if "qnnpack" in torch.backends.quantized.supported_engines:
        torch.backends.quantized.engine = "qnnpack"
    for path in sorted(Path(directory).iterdir()):
        if path.suffix != ".answers":
            fault = None
            try:
                compare(path)
            except Exception as error:
                fault = " ".join(f"{type(error).__name__}: {error}".split())[:300]
            print(json.dumps({"name": path.name, "fault": fault}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
