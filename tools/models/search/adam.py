"""The Adam optimiser, in NumPy."""

import numpy as np
from tengxie.engine.core.arrays import Floats


class Adam:
    """Gives steps of about unit size, for ascent."""

    def __init__(self) -> None:
        self._count, self._momentum, self._energy = 0, np.zeros(1), np.zeros(1)

    def step(self, gradient: Floats) -> Floats:
        self._count += 1
        self._momentum = self._momentum + 0.3 * (gradient - self._momentum)
        self._energy = self._energy + max(0.05, 1 / self._count) * (gradient**2 - self._energy)
        return self._momentum / (np.sqrt(self._energy) + 0.5)
