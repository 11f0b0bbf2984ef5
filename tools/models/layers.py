"""The building blocks that our convolutional networks share."""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.03  # of batch normalisation's running statistics
# Without the processor's help, 16 bits are several times slower than 32.
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=PRECISION is torch.bfloat16)


def convolution(
    inputs: int,
    outputs: int,
    stride: int | tuple[int, int] = 1,
    size: int = 3,
    momentum: float = _MOMENTUM,
) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs, momentum=momentum),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int, momentum: float = _MOMENTUM) -> None:
        super().__init__()
        self.branch = convolution(channels, channels, momentum=momentum)

    def forward(self, maps: Tensor) -> Tensor:
        return maps + self.branch(maps)
