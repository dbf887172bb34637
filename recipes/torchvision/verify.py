"""Runs an installed torchvision: its compiled operators, its image decoders and a ResNet-18."""

import os
import re
import sys

import torch
import torchvision


def expect(what: str, holds: bool) -> None:
    if not holds:
        sys.exit(f"error: {what} is wrong")
    print(f"passed: {what}")


def check_gpu() -> None:
    if not torch.cuda.is_available():
        if not os.environ.get("ARMBUILD_NO_GPU"):
            sys.exit("error: this torchvision has CUDA, and no GPU answers; if there is none, give --enable no-gpu")
        print("armbuild-warning: nms for the GPU is there, and was not run, since there is no GPU")
        return
    corners, scores = torch.rand(200, 2) * 50, torch.rand(200)
    many = torch.cat([corners, corners + 10], 1)
    on_gpu = torchvision.ops.nms(many.cuda(), scores.cuda(), 0.5).cpu()
    expect("nms on the GPU", on_gpu.equal(torchvision.ops.nms(many, scores, 0.5)))


def main() -> None:
    if not torchvision.__file__.startswith(sys.prefix):
        sys.exit(f"error: {torchvision.__file__} was imported instead of the new wheel")
    torch.manual_seed(1)
    # The second box covers 81% of the first, and the third lies apart.
    boxes = torch.tensor([[0.0, 0, 10, 10], [1, 1, 10, 10], [20, 20, 30, 30]])
    expect("nms", torchvision.ops.nms(boxes, torch.tensor([0.7, 0.9, 0.8]), 0.5).tolist() == [1, 2])

    if re.search("^CUDA:", torch._C._dispatch_dump("torchvision::nms"), re.M):
        check_gpu()
    elif os.environ.get("FORCE_CUDA") == "1":
        sys.exit("error: PyTorch has CUDA, and this torchvision has no nms for the GPU")

    noise = torch.randint(256, (3, 9, 11), dtype=torch.uint8)
    expect("a PNG, there and back", torchvision.io.decode_png(torchvision.io.encode_png(noise)).equal(noise))
    grey = torch.full((3, 16, 16), 90, dtype=torch.uint8)
    again = torchvision.io.decode_jpeg(torchvision.io.encode_jpeg(grey))
    expect("a JPEG, there and back", (again.int() - 90).abs().max() <= 1)

    # The two precisions go through different kernels.
    model, image = torchvision.models.resnet18().eval(), torch.rand(1, 3, 32, 32)
    with torch.no_grad():
        single, double = model(image), model.double()(image.double())
    expect("ResNet-18", single.shape == (1, 1000) and single.std() > 0 and double.float().allclose(single, atol=1e-3))


if __name__ == "__main__":
    main()
