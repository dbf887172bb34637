"""Ten pictures, from whole numbers alone, so that every machine draws the same."""

import torch

COUNT = 10


def picture(number: int) -> torch.Tensor:
    steps = torch.arange(224)
    planes = [(steps.view(-1, 1) * (number + colour) + steps * (3 * number * colour + 1)) % 64 for colour in range(3)]
    return torch.stack(planes).unsqueeze(0) / 64
