"""A small U-Net, and what each of its two uses is trained to minimise."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import torch
from tengxie.engine.segmentation.networks import USUAL_LOG_SIZE
from torch import Tensor, nn
from torch.nn import functional

from ..layers import Residual, convolution
from .canvas import LOG_SIZE_STEPS, Label

_MOMENTUM = 0.1
_convolution = partial(convolution, momentum=_MOMENTUM)


class UNet(nn.Module):
    """Level n has stride 2 ** (n + 1). The outputs are twice as fine as level `finest`."""

    def __init__(
        self, inputs: int, outputs: int, widths: Sequence[int], depths: Sequence[int], finest: int
    ) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            nn.Sequential(
                _convolution(before, width, stride=2, size=3 if level else 4),
                *(Residual(width, _MOMENTUM) for _ in range(depths[level])),
            )
            for level, (before, width) in enumerate(pairwise([inputs, *widths]))
        )
        steps = list(pairwise(widths[finest:][::-1]))
        self.narrow = nn.ModuleList(_convolution(wide, width, size=1) for wide, width in steps)
        self.up = nn.ModuleList(_convolution(width, width) for _, width in steps)
        self.head = nn.ConvTranspose2d(widths[finest], outputs, 2, 2)

    def forward(self, maps: Tensor) -> Tensor:
        levels = []
        for layer in self.down:
            levels.append(maps := layer(maps))
        for narrow, up, skipped in zip(self.narrow, self.up, levels[-2::-1], strict=False):
            maps = up(functional.interpolate(narrow(maps), scale_factor=2.0) + skipped)
        return self.head(maps)


def page_network() -> UNet:
    return UNet(5, 6, (16, 24, 40, 64, 64), (0, 1, 1, 1, 2), finest=1)


def line_network() -> UNet:
    return UNet(4, 2, (16, 24, 40, 56), (0, 1, 1, 3), finest=0)


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")


def page_losses(_: Tensor, outputs: Tensor, targets: Tensor) -> Tensor:
    truth = targets / 255
    body, log_sizes = truth[:, Label.BODY], targets[:, Label.LOG_SIZE] / LOG_SIZE_STEPS
    errors = _cross_entropy(outputs[:, : Label.LOG_SIZE], truth[:, : Label.LOG_SIZE])
    # A missed line costs more than a false one, which reading will throw out.
    centres = (errors[:, :2] * (1 + 1.5 * truth[:, :2])).mean()
    rules = (errors[:, 2:4] * (1 + truth[:, 2:4])).mean()
    light = (errors[:, Label.LIGHT] * body).mean()
    misfit = (outputs[:, Label.LOG_SIZE] + USUAL_LOG_SIZE - log_sizes).abs()
    return torch.stack([4 * centres, 1.5 * rules, 0.3 * light, 1.2 * (misfit * body).mean()])


def line_losses(inputs: Tensor, outputs: Tensor, targets: Tensor) -> Tensor:
    truth = targets / 255
    # The mask multiplies the darkness, so it hardly matters on bare paper.
    darkness = inputs[:, :3].mean(dim=1).clamp(0, 1)
    weights = 0.02 + darkness * (1 + truth[:, 0]) + 0.3 * truth[:, 0]
    mask = (_cross_entropy(outputs[:, 0], truth[:, 0]) * weights).mean()
    middle = outputs.shape[2] // 2
    struck = _cross_entropy(outputs[:, 1, middle - 8 : middle + 8].mean(dim=1), truth[:, 1, 0])
    return torch.stack([5 * mask, 2.5 * struck.mean()])
