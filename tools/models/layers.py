"""The building blocks that our convolutional networks share."""

from torch import Tensor, nn

_MOMENTUM = 0.03  # of batch normalisation's running statistics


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
