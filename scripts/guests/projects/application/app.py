"""Says which pattern a JPEG shows, and uses compiled code of every package in requirements.txt on the way."""
# mypy: disable-error-code="import"

import math
import platform
from pathlib import Path
from typing import Any

import bcrypt
import cv2
import numpy
import torch
import torchvision
import yaml
from PIL import Image
from scipy import integrate, interpolate, linalg, ndimage

# armbuild sends the files that the script itself names.
HERE = Path(__file__).resolve().parent
PICTURE = HERE / "picture.jpg"
WEIGHTS = HERE / "weights.pt"
SETTINGS = yaml.load((HERE / "settings.yaml").read_text(), Loader=yaml.CSafeLoader)

# As the system's crypt(3) hashes it.
PASSWORD, HASH = b"U*U", b"$2a$05$CCCCCCCCCCCCCCCCCCCCC.E5YPO9kmyuRGyh0XouQYb4YMJKvyOeW"


def expect(condition: object, what: str) -> None:
    if not condition:
        raise SystemExit(f"not so: {what}")
    print(what)


def decode(path: Path) -> Any:
    pixels = numpy.array(Image.open(path).convert("RGB"))
    others = {"cv2": cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2RGB),
              "torchvision.io": torchvision.io.decode_jpeg(torchvision.io.read_file(str(path))).permute(1, 2, 0)}
    for name, other in others.items():
        # Decoders may round differently.
        expect(numpy.abs(numpy.asarray(other).astype(int) - pixels).max() <= 2, f"{name} decodes as Pillow does")
    return pixels


def prepare(pixels: Any) -> Any:
    small = cv2.resize(pixels.astype(numpy.float32) / 255, (SETTINGS["side"],) * 2, interpolation=cv2.INTER_AREA)
    smooth = ndimage.gaussian_filter(small, (SETTINGS["blur"], SETTINGS["blur"], 0))
    return torch.from_numpy(smooth).permute(2, 0, 1).contiguous()


def network() -> Any:
    return torchvision.models.mobilenet_v2(width_mult=SETTINGS["width"], num_classes=len(SETTINGS["labels"]))


def try_fortran() -> None:
    expect(numpy.allclose(linalg.solve([[3.0, 1.0], [2.0, 4.0]], [9.0, 16.0]), [2, 3]), "LAPACK solves an equation")
    decay = integrate.odeint(lambda amount, time: -amount, 1.0, [0.0, 1.0])
    expect(abs(decay[-1, 0] - math.exp(-1)) < 1e-6, "ODEPACK follows a decay")
    steps = numpy.arange(6.0)
    expect(numpy.isclose(interpolate.splev(2.5, interpolate.splrep(steps, steps**3)), 2.5**3), "FITPACK fits a cubic")


def try_boxes() -> None:
    boxes = torch.tensor([[0.0, 0, 10, 10], [1, 1, 11, 11], [20, 20, 30, 30]])
    kept = torchvision.ops.nms(boxes, torch.tensor([0.8, 0.9, 0.7]), 0.5)
    expect(kept.tolist() == [1, 2], "nms drops the weaker of two boxes that overlap")


def main() -> None:
    expect(bcrypt.hashpw(PASSWORD, HASH[:29]) == HASH, "bcrypt gives the known hash")
    try_fortran()
    try_boxes()
    model = network().eval()
    model.load_state_dict(torch.load(WEIGHTS, weights_only=True))
    with torch.no_grad():
        scores = model(prepare(decode(PICTURE)).unsqueeze(0))[0]
    print("scores", *(f"{score:.3f}" for score in scores.tolist()))
    print(f"{platform.machine()} sees {SETTINGS['labels'][scores.argmax().item()]}")


if __name__ == "__main__":
    main()
