"""Runs a network on an installed ONNX Runtime, against NumPy's answer. small_network.py has run in this directory."""

import sys
from pathlib import Path

import numpy
import onnxruntime


def main() -> None:
    if not onnxruntime.__file__.startswith(sys.prefix):
        sys.exit(f"error: {onnxruntime.__file__} was imported instead of the new wheel")
    if Path(onnxruntime.__file__).with_name("kept.txt").exists():
        print("passed: the import; this wheel is cut down, and is tried with --model")
        return
    wanted = numpy.load("wanted.npy")
    for level in ("ORT_DISABLE_ALL", "ORT_ENABLE_ALL"):
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, level)
        session = onnxruntime.InferenceSession("network.onnx", options)
        (result,) = session.run(None, {"given": numpy.load("given.npy")})
        if result.shape != wanted.shape or not numpy.allclose(result, wanted, rtol=0, atol=1e-4):
            sys.exit(f"error: with {level}, a small network's result is {result}, not {wanted}")
        print(f"passed: a small network, with {level}")


if __name__ == "__main__":
    main()
