"""Saves models of many kinds in each of PyTorch's formats. Beside NAME.EXT, NAME.answers has an input and the answer.

usage: make.py DIRECTORY [NAME...]
"""

import sys
import warnings
from functools import partial
from pathlib import Path
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Tuple

import torch
from torch import nn
from torch.utils.mobile_optimizer import optimize_for_mobile

Inputs = Tuple[torch.Tensor, ...]


def block(before: int, after: int, groups: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(before, after, 3, 2, 1, groups=groups), nn.BatchNorm2d(after), nn.ReLU())


def classifier() -> nn.Module:
    return nn.Sequential(block(3, 8), block(8, 8, 8), nn.Hardswish(), nn.AdaptiveAvgPool2d(1), nn.Flatten(),
                         nn.Dropout(), nn.Linear(8, 5))


class Found(NamedTuple):
    scores: torch.Tensor
    places: torch.Tensor


class Detector(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.fine, self.coarse, self.head = block(3, 8), block(8, 8), nn.Conv2d(16, 5, 1)
        self.up = nn.Upsample(scale_factor=2)

    def forward(self, picture: torch.Tensor) -> Found:
        fine = self.fine(picture)
        grid = self.head(torch.cat([fine, self.up(self.coarse(fine))], 1)).flatten(2)
        scores, best = grid[:, 0].sigmoid().topk(3)
        return Found(scores, grid[0, 1:, best[0]])


class Recurrent(nn.Module):  # type: ignore[misc]
    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.layer, self.last = layer, nn.Linear(8, 3)

    def forward(self, steps: torch.Tensor) -> torch.Tensor:
        return self.last(self.layer(steps)[0][-1])


class Transformer(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.words = nn.Embedding(20, 8)
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 16, batch_first=True), 1)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return self.encoder(self.words(tokens)).mean(1)


class Attention(nn.Module):  # type: ignore[misc]
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = nn.functional.gelu(nn.functional.layer_norm(x, [8]), approximate="tanh")
        return nn.functional.scaled_dot_product_attention(x, x, x, is_causal=True)


class Audio(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("window", torch.hann_window(32))
        self.filters = nn.Conv1d(17, 4, 3)

    def forward(self, sound: torch.Tensor) -> torch.Tensor:
        power = torch.stft(sound, 32, 8, window=self.window, return_complex=True).abs().pow(2)
        return self.filters(power.log1p()).amax(2)


class Branching(nn.Module):  # type: ignore[misc]
    def forward(self, x: torch.Tensor, limit: Optional[float] = None) -> torch.Tensor:
        parts: List[torch.Tensor] = []
        named = {"torch.no_such(": x}
        for index, row in enumerate(x):
            if float(row.sum()) > 0 and limit is None and "a,b".split(",")[0] in ["a"]:
                parts.append(row[::2] * index + len(named))
        assert len(parts) > 0, "no row of {} is positive".format(x.shape)
        with torch.no_grad():
            return torch.stack(parts).to(torch.float64).clamp(min=-float("inf"))


class Calling(nn.Module):  # type: ignore[misc]
    def __init__(self, function: Callable[[torch.Tensor], torch.Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.function(x)


def hashed(x: torch.Tensor) -> torch.Tensor:
    return torch.hash_tensor(x).to(torch.float32)


def doubled(x: torch.Tensor) -> torch.Tensor:
    return torch.ops.mine.doubled(x)


def with_own_operator() -> nn.Module:
    if not hasattr(torch.ops.mine, "doubled"):
        torch.library.define("mine::doubled", "(Tensor x) -> Tensor")
        torch.library.impl("mine::doubled", "default", lambda x: 2 * x)
    return Calling(doubled)


def quantized(engine: str) -> nn.Module:
    quantization = torch.ao.quantization
    torch.backends.quantized.engine = engine
    model = nn.Sequential(quantization.QuantStub(), block(3, 8), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 5),
                          quantization.DeQuantStub()).eval()
    quantization.fuse_modules(model, [["1.0", "1.1", "1.2"]], inplace=True)
    model.qconfig = quantization.get_default_qconfig(engine)
    quantization.prepare(model, inplace=True)(torch.rand(4, 3, 16, 16))
    return quantization.convert(model)


def quantized_weights(model: nn.Module, dtype: torch.dtype) -> nn.Module:
    torch.backends.quantized.engine = "qnnpack" if dtype == torch.qint8 else "x86"
    return torch.ao.quantization.quantize_dynamic(model, dtype=dtype)


def random(*shape: int) -> Callable[[], Inputs]:
    return lambda: (torch.rand(shape),)


PICTURE = random(1, 3, 16, 16)
MODELS: Dict[str, Tuple[Callable[[], nn.Module], Callable[[], Inputs]]] = {
    "classifier": (classifier, PICTURE),
    "detector": (Detector, PICTURE),
    "lstm": (lambda: Recurrent(nn.LSTM(4, 8)), random(6, 1, 4)),
    "gru": (lambda: Recurrent(nn.GRU(4, 4, 2, bidirectional=True)), random(6, 1, 4)),
    "transformer": (Transformer, lambda: (torch.randint(20, (1, 6)),)),
    "attention": (Attention, random(1, 2, 5, 8)),
    "audio": (Audio, random(1, 256)),
    "decoder": (lambda: nn.Sequential(nn.ConvTranspose2d(3, 8, 2, 2), nn.GroupNorm(2, 8), nn.SiLU(), nn.PixelShuffle(2),
                                      nn.InstanceNorm2d(2), nn.ReflectionPad2d(1), nn.MaxPool2d(2), nn.PReLU(),
                                      nn.RMSNorm(33), nn.AvgPool2d(3), nn.Softmax(1)), PICTURE),
    "branching": (Branching, random(3, 4)),
    "new_operator": (lambda: Calling(hashed), random(4)),
    "own_operator": (with_own_operator, random(4)),
    "quantized": (partial(quantized, "qnnpack"), PICTURE),
    "quantized_for_a_pc": (partial(quantized, "x86"), PICTURE),
    "quantized_lstm": (lambda: quantized_weights(Recurrent(nn.LSTM(4, 8)), torch.qint8), random(6, 1, 4)),
    "quantized_linear": (lambda: quantized_weights(nn.Sequential(nn.Linear(4, 3)), torch.qint8), random(2, 4)),
    "quantized_half": (lambda: quantized_weights(nn.Sequential(nn.Linear(4, 3)), torch.float16), random(2, 4)),
}
EXPORTED = "classifier lstm transformer attention audio new_operator".split()


def savers(name: str, model: nn.Module, inputs: Inputs) -> Iterator[Tuple[str, Callable[[str], Any]]]:
    yield "scripted.pt", lambda path: torch.jit.script(model).save(path)
    yield "traced.pt", lambda path: torch.jit.trace(model, inputs, check_trace=False).save(path)
    if name in EXPORTED:
        yield "exported.pt2", lambda path: torch.export.save(torch.export.export(model, inputs), path)
    if name in ("classifier", "detector", "quantized"):
        yield "frozen.pt", lambda path: torch.jit.freeze(torch.jit.script(model)).save(path)
    if name == "classifier":
        yield "optimized.pt", lambda path: torch.jit.optimize_for_inference(torch.jit.script(model)).save(path)
        if hasattr(torch.ops.prepacked, "conv2d_clamp_run"):
            yield "mobile.pt", lambda path: optimize_for_mobile(torch.jit.script(model)).save(path)
        yield "lite.ptl", lambda path: torch.jit.script(model)._save_for_lite_interpreter(path)
        yield "flatbuffer.ff", lambda path: torch.jit.save_jit_module_to_flatbuffer(torch.jit.script(model), path)
        yield "pickled.pt", lambda path: torch.save(model, path)
        yield "unzipped.pth", lambda path: torch.save(model.state_dict(), path, _use_new_zipfile_serialization=False)
    if name in ("classifier", "quantized"):
        yield "weights.pth", lambda path: torch.save(model.state_dict(), path)


def main(directory: str, *names: str) -> None:
    warnings.simplefilter("ignore")
    Path(directory).mkdir(parents=True, exist_ok=True)
    for name in names or MODELS:
        make, make_inputs = MODELS[name]
        torch.manual_seed(1)
        model, inputs = make().eval(), make_inputs()
        with torch.no_grad():
            answer = model(*inputs)
        for ending, save in savers(name, model, inputs):
            path = Path(directory, f"{name}-{ending}")
            save(str(path))
            torch.save((inputs, list(answer) if isinstance(answer, tuple) else [answer]), path.with_suffix(".answers"))


if __name__ == "__main__":
    main(*sys.argv[1:])
