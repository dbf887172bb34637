"""Saves a quantized MobileNetV2 that tells the ten patterns apart. Its features have random weights."""

import sys

import torch
import torchvision
from patterns import COUNT, picture

torch.manual_seed(1)
torch.set_grad_enabled(False)
torch.backends.quantized.engine = "qnnpack"
pictures = torch.cat([picture(number) for number in range(COUNT)])
model = torchvision.models.quantization.mobilenet_v2(quantize=False)
for layer in model.modules():
    if isinstance(layer, torch.nn.BatchNorm2d):
        layer.momentum = 1
        # Each block then changes its input only a little, so that rounding errors do not grow without end.
        layer.bias.fill_(1.5)
model(pictures)
model.eval()
model.fuse_model()
features = model.features(pictures).mean((2, 3))
templates = torch.nn.functional.normalize(features - features.mean(0))
last = model.classifier[1]
last.weight.zero_()
last.weight[:COUNT] = templates
last.bias.copy_(-last.weight @ features.mean(0))
model.qconfig = torch.ao.quantization.get_default_qconfig("qnnpack")
torch.ao.quantization.prepare(model, inplace=True)(pictures)
torch.jit.script(torch.ao.quantization.convert(model)).save(sys.argv[1])
