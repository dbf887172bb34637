"""Saves six models of different kinds, with inputs and this PC's answers for answers.py to check them against.

usage: six.py pt|onnx DIRECTORY [NAME...]

pt writes NAME.traced.pt and NAME.scripted.pt. onnx writes NAME.onnx with the exporter's default settings, and needs
onnxscript, and onnxruntime to quantize. Beside each FILE lies FILE.npz, with input0... and answer0...
"""

import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any, Callable, Dict, List, Sequence, Tuple

import numpy
import torch
from make import PICTURE, Audio, Detector, Inputs, Recurrent, Transformer, block, quantized, random
from torch import nn

# Expansion, channels, repeats and stride of each stage, from the paper (Sandler and others, 2018).
STAGES = [(1, 16, 1, 1), (6, 24, 2, 2), (6, 32, 3, 2), (6, 64, 4, 2), (6, 96, 3, 1), (6, 160, 3, 2), (6, 320, 1, 1)]


def convolution(before: int, after: int, size: int, stride: int = 1, groups: int = 1) -> List[nn.Module]:
    return [nn.Conv2d(before, after, size, stride, size // 2, groups=groups, bias=False),
            nn.BatchNorm2d(after, momentum=None)]


class Bottleneck(nn.Module):  # type: ignore[misc]
    def __init__(self, before: int, after: int, expansion: int, stride: int) -> None:
        super().__init__()
        wide = before * expansion
        widening = [*convolution(before, wide, 1), nn.ReLU6()] if expansion > 1 else []
        self.layers = nn.Sequential(*widening, *convolution(wide, wide, 3, stride, wide), nn.ReLU6(),
                                    *convolution(wide, after, 1))
        self.is_residual = stride == 1 and before == after

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x + self.layers(x) if self.is_residual else self.layers(x)


def mobilenet_v2() -> nn.Module:
    layers, before = [*convolution(3, 32, 3, 2), nn.ReLU6()], 32
    for expansion, after, repeats, stride in STAGES:
        for repeat in range(repeats):
            layers.append(Bottleneck(before, after, expansion, 1 if repeat else stride))
            before = after
    model = nn.Sequential(*layers, *convolution(before, 1280, 1), nn.ReLU6(), nn.AdaptiveAvgPool2d(1), nn.Flatten(),
                          nn.Dropout(0.2), nn.Linear(1280, 1000))
    # With random weights the picture would fade out on its way, unless the batch norms have seen some.
    with torch.no_grad():
        model.train()(torch.rand(2, 3, 224, 224))
    return model


def to_quantize() -> nn.Module:
    return nn.Sequential(block(3, 8), block(8, 8, 8), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 5))


MODELS: Dict[str, Tuple[Callable[[], nn.Module], Callable[[], Inputs]]] = {
    "classifier": (mobilenet_v2, random(1, 3, 224, 224)),
    "detector": (Detector, PICTURE),
    "quantized": (lambda: quantized("qnnpack"), PICTURE),
    "lstm": (lambda: Recurrent(nn.LSTM(4, 8, 2)), random(6, 1, 4)),
    "transformer": (Transformer, lambda: (torch.randint(20, (1, 6)),)),
    "audio": (Audio, random(1, 256)),
}


def save_answers(model: Path, inputs: Inputs, answer: Any) -> None:
    answers: Sequence[Any] = answer if isinstance(answer, (tuple, list)) else [answer]
    numpy.savez(f"{model}.npz", **{f"input{i}": numpy.asarray(each) for i, each in enumerate(inputs)},
                **{f"answer{i}": numpy.asarray(each) for i, each in enumerate(answers)})


def save_script(model: nn.Module, inputs: Inputs, stem: Path) -> None:
    for way, saved in (("traced", torch.jit.trace(model, inputs, check_trace=False)),
                       ("scripted", torch.jit.script(model))):
        path = stem.with_suffix(f".{way}.pt")
        saved.save(str(path))
        save_answers(path, inputs, model(*inputs))


def save_onnx(model: nn.Module, inputs: Inputs, stem: Path) -> None:
    path = stem.with_suffix(".onnx")
    torch.onnx.export(model, inputs, path, verbose=False)
    with torch.no_grad():
        save_answers(path, inputs, model(*inputs))


def save_quantized_onnx(inputs: Inputs, stem: Path) -> None:
    """The exporter takes no quantized module, so ONNX Runtime quantizes the exported file, and gives the answers."""
    import onnxruntime
    from onnxruntime import quantization

    class Examples(quantization.CalibrationDataReader):  # type: ignore[misc]
        left = [{"picture": torch.rand(inputs[0].shape).numpy()} for _ in range(8)]

        def get_next(self) -> Any:
            return self.left.pop() if self.left else None

    path = stem.with_suffix(".onnx")
    with tempfile.TemporaryDirectory() as scratch:
        torch.onnx.export(to_quantize().eval(), inputs, f"{scratch}/float.onnx", input_names=["picture"], verbose=False)
        quantization.quantize_static(f"{scratch}/float.onnx", path, Examples())
    save_answers(path, inputs, onnxruntime.InferenceSession(path).run(None, {"picture": inputs[0].numpy()}))


def main(kind: str, directory: str, *names: str) -> None:
    warnings.simplefilter("ignore")
    Path(directory).mkdir(parents=True, exist_ok=True)
    for name in names or MODELS:
        make, make_inputs = MODELS[name]
        torch.manual_seed(1)
        inputs, stem = make_inputs(), Path(directory, name)
        if kind == "pt":
            model = make().eval()
            with torch.no_grad():
                save_script(model, inputs, stem)
        elif name == "quantized":
            save_quantized_onnx(inputs, stem)
        else:
            save_onnx(make().eval(), inputs, stem)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("pt", "onnx"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
