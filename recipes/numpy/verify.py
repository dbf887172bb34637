"""Runs an installed NumPy, and compares its answers with ones worked out in plain Python."""

import cmath
import math
import random
import sys
from typing import Any, Sequence

import numpy


def expect(what: str, array: Any, wanted: Sequence[complex]) -> None:
    values = numpy.ravel(array).tolist()
    if len(values) != len(wanted) or any(not abs(value - right) < 1e-4 for value, right in zip(values, wanted)):
        sys.exit(f"error: {what} is {values}, not {wanted}")
    print(f"passed: {what}")


def main() -> None:
    if not numpy.__file__.startswith(sys.prefix):
        sys.exit(f"error: {numpy.__file__} was imported instead of the new wheel")
    random.seed(1)
    size = 19
    x = [random.uniform(-1, 1) for _ in range(size)]
    rows = [[random.uniform(-1, 1) + size * (i == j) for j in range(size)] for i in range(size)]
    product = [math.fsum(a * b for a, b in zip(row, x)) for row in rows]
    expect("a matrix product", numpy.array(rows, "float32") @ numpy.array(x, "float32"), product)
    expect("a solved system", numpy.linalg.solve(rows, product), x)
    expect("exp", numpy.exp(numpy.array(x, "float32")), [math.exp(value) for value in x])
    expect("half precision", numpy.array([0.5, -3], "float16") * 2, [1, -6])
    expect("sorting", numpy.sort(x), sorted(x))
    expect("a Fourier transform", numpy.fft.fft(x),
           [sum(x[n] * cmath.exp(-2j * math.pi * k * n / size) for n in range(size)) for k in range(size)])


if __name__ == "__main__":
    main()
