"""Runs an installed torchaudio: a resampling, and a filter that is compiled code."""

import math
import sys

import torch
import torchaudio


def tone(rate: int) -> torch.Tensor:
    return torch.tensor([math.sin(2 * math.pi * 440 * step / rate) for step in range(rate // 10)])


def expect(what: str, got: torch.Tensor, wanted: torch.Tensor) -> None:
    if got.shape != wanted.shape or not got.allclose(wanted, atol=5e-3):
        sys.exit(f"error: {what} is wrong: {got}, not {wanted}")
    print(f"passed: {what}")


def main() -> None:
    if not torchaudio.__file__.startswith(sys.prefix):
        sys.exit(f"error: {torchaudio.__file__} was imported instead of the new wheel")
    if not torchaudio._extension._IS_TORCHAUDIO_EXT_AVAILABLE:
        sys.exit("error: torchaudio has not loaded its compiled library")
    # The ends see the silence around the tone.
    expect("a resampling", torchaudio.functional.resample(tone(16000), 16000, 8000)[20:-20], tone(8000)[20:-20])
    impulse = torch.tensor([1.0, 0, 0, 0])
    filtered = torchaudio.functional.lfilter(impulse, torch.tensor([1, -0.5]), torch.tensor([1.0, 0]))
    expect("a recursive filter", filtered, torch.tensor([1, 0.5, 0.25, 0.125]))


if __name__ == "__main__":
    main()
