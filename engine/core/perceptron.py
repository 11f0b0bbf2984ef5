"""A network of a few full layers and one output, small enough for NumPy."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats


@dataclass(frozen=True)
class Perceptron:
    layers: tuple[Floats, ...]  # input x output, with a last row for the bias

    def __call__(self, inputs: Floats) -> Floats:
        *hidden, last = self.layers
        for layer in hidden:
            inputs = np.maximum(inputs @ layer[:-1] + layer[-1], 0)
        return np.asarray(inputs @ last[:-1, 0] + last[-1, 0])

    def scaled(self, factor: float, offset: float = 0.0) -> Perceptron:
        last = self.layers[-1] * np.float32(factor)
        last[-1] += offset
        return Perceptron((*self.layers[:-1], last))
