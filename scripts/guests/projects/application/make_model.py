"""Saves a MobileNetV2 that tells the patterns apart, and a noisy JPEG of one. Its features have random weights."""
# mypy: disable-error-code="import"

import sys
from typing import Any

import numpy
import torch
from app import PICTURE, SETTINGS, WEIGHTS, network, prepare
from PIL import Image


def draw(label: str, noise: float = 0) -> Any:
    down, across = numpy.mgrid[-96:96, -96:96] / 5
    wave = {"rows": numpy.sin(down), "columns": numpy.sin(across), "rising": numpy.sin(down + across),
            "falling": numpy.sin(down - across), "checks": numpy.sin(down) * numpy.sin(across),
            "rings": numpy.sin(numpy.hypot(down, across))}[label]
    # The colours differ, so that red taken for blue shows.
    pixels = wave[..., None] * [90, 60, -40] + [140, 120, 90]
    return numpy.random.default_rng(1).normal(pixels, noise).clip(0, 255).astype(numpy.uint8)


torch.manual_seed(1)
torch.set_grad_enabled(False)
pictures = torch.stack([prepare(draw(label)) for label in SETTINGS["labels"]])
model = network()
for layer in model.modules():
    if isinstance(layer, torch.nn.BatchNorm2d):
        layer.momentum = 1
        # Each block then changes its input only a little, so that rounding errors do not grow without end.
        layer.bias.fill_(1.5)
model(pictures)
features = model.eval().features(pictures).mean((2, 3))
last = model.classifier[1]
last.weight.copy_(torch.nn.functional.normalize(features - features.mean(0)))
last.bias.copy_(-last.weight @ features.mean(0))
Image.fromarray(draw(sys.argv[1], noise=4)).save(PICTURE, quality=90)
torch.save(dict(model.state_dict()), WEIGHTS)
