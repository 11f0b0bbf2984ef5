"""A network of one hidden layer, small enough for NumPy."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats


@dataclass(frozen=True)
class Perceptron:
    hidden: Floats  # the last row of each is its bias
    output: Floats

    def activations(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)

    def __call__(self, inputs: Floats) -> Floats:
        return np.asarray(self.activations(inputs) @ self.output[:-1] + self.output[-1])
