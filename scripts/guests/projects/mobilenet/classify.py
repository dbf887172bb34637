"""Has the quantized MobileNetV2 say which of the ten patterns it sees."""

import platform
import re
import resource

import torch
from patterns import COUNT, picture

print(f"import took {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")
if re.match("x86|i.86", platform.machine()):
    torch.backends.quantized.engine = "qnnpack"
with torch.no_grad():
    scores = torch.jit.load("mobilenet.pt")(picture(7))[0]
print("scores", *(f"{score:.2f}" for score in scores[:COUNT].tolist()))
print(f"{platform.machine()} sees pattern {scores.argmax().item()}")
