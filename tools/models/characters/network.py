"""The feature network: a 48 x 48 glyph in, 256 unit-length features out."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..layers import Residual, convolution

FEATURE_COUNT = 256


class FeatureNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(1, 32, stride=2, size=5),
            convolution(32, 64, stride=2),
            Residual(64),
            convolution(64, 128, stride=2),
            *(Residual(128) for _ in range(4)),
            convolution(128, 320, stride=2),
            nn.Flatten(),
            nn.Linear(320 * 9, FEATURE_COUNT, bias=False),
            nn.BatchNorm1d(FEATURE_COUNT, momentum=0.03),
        )

    def forward(self, glyphs: Tensor) -> Tensor:
        ink = glyphs.float().unsqueeze(1)
        # Pencil and felt pen look alike once divided by the typical darkness of their own ink.
        darkness = (ink * ink).sum((2, 3), keepdim=True) / (ink.sum((2, 3), keepdim=True) + 1)
        return functional.normalize(self.layers(ink / (darkness + 1)).float())


class Learner(nn.Module):
    """The network with the softmax head that trains it. The SVM later replaces that head."""

    def __init__(self, class_count: int) -> None:
        super().__init__()
        self.network = FeatureNetwork().to(memory_format=torch.channels_last)
        self.directions = nn.Parameter(torch.randn(class_count, FEATURE_COUNT) / 16)

    def forward(self, glyphs: Tensor) -> Tensor:
        return self.network(glyphs) @ functional.normalize(self.directions).T
