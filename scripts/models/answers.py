"""Runs models of either format, compares them with the PC's answers, and reports their time and the peak memory.

usage: answers.py [--runs N] [MODEL...]

Each MODEL has MODEL.npz beside it, from six.py. Without a MODEL, it takes all below this script's folder, so that it
serves for `--check answers.py --send FOLDER`. The peak is that of the process so far: for one model's, name only that.
"""

import argparse
import resource
import sys
import time
from pathlib import Path
from typing import Any, Callable, List

import numpy

Runner = Callable[[List[Any]], List[Any]]
# Shares of the largest answer. A quantized model may round to the next of its 256 steps.
TOLERANCE, QUANTIZED_TOLERANCE = 1e-3, 2e-2


def load_onnx(path: Path) -> Runner:
    import onnxruntime
    session = onnxruntime.InferenceSession(str(path))
    names = [each.name for each in session.get_inputs()]
    return lambda inputs: list(session.run(None, dict(zip(names, inputs))))


def load_script(path: Path) -> Runner:
    import torch
    if "qnnpack" in torch.backends.quantized.supported_engines:
        torch.backends.quantized.engine = "qnnpack"
    model = torch.jit.load(str(path))

    def run(inputs: List[Any]) -> List[Any]:
        with torch.no_grad():
            result = model(*map(torch.from_numpy, inputs))
        return [each.numpy() for each in (result if isinstance(result, tuple) else [result])]
    return run


def numbered(saved: Any, prefix: str) -> List[Any]:
    return [saved[f"{prefix}{i}"] for i in range(sum(name.startswith(prefix) for name in saved.files))]


def check(path: Path, runs: int) -> str:
    with numpy.load(f"{path}.npz") as saved:
        inputs, answers = numbered(saved, "input"), numbered(saved, "answer")
    run = load_onnx(path) if path.suffix == ".onnx" else load_script(path)
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        results = run(inputs)
        seconds.append(time.process_time() - start)
    shapes, wanted_shapes = [each.shape for each in results], [each.shape for each in answers]
    if shapes != wanted_shapes:
        raise ValueError(f"its results have the shapes {shapes}, not {wanted_shapes}")
    off = numpy.max([abs(result - answer).max() / abs(answer).max() for result, answer in zip(results, answers)])
    if not off <= (QUANTIZED_TOLERANCE if path.name.startswith("quantized") else TOLERANCE):
        raise ValueError(f"it is off by {off:.1e} of the PC's largest answer")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"off by {off:.1e}, {min(seconds):.3f} s of CPU time, peak {peak:.0f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=1, help="the time is the least of so many")
    parser.add_argument("models", nargs="*", type=Path, metavar="MODEL")
    options = parser.parse_args()
    models = options.models or sorted(each.with_suffix("") for each in Path(__file__).parent.rglob("*.*.npz"))
    if not models or options.runs < 1:
        parser.error("there is nothing to run")
    failed = False
    for path in models:
        try:
            print(f"passed: {path.name}: {check(path, options.runs)}", flush=True)
        except Exception as fault:
            print(f"failed: {path.name}: {' '.join(str(fault).split())[-600:]}", flush=True)
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
