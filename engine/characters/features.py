"""The features on which a user's own SVM can be trained."""

from collections.abc import Callable, Mapping

import numpy as np

from ..core.arrays import Floats, Ink, unit_length
from ..core.gradients import gradient_directions
from .classifier import FeatureExtractor


def _halved(glyphs: Ink) -> Floats:
    wide = glyphs.astype(np.float32)
    return wide[:, ::2, ::2] + wide[:, 1::2, ::2] + wide[:, ::2, 1::2] + wide[:, 1::2, 1::2]


def projections(images: Ink) -> Floats:
    """The mean of each row, then of each column."""
    return np.hstack([images.mean(axis=axis, dtype=np.float32) for axis in (2, 1)])


class Describer:
    def __init__(self, weights: Mapping[str, float], network: bytes) -> None:
        """`weights` gives each kind of feature its share of the squared distance between two glyphs."""
        self._scales = {
            name: (weight / sum(weights.values())) ** 0.5 for name, weight in weights.items()
        }
        self._kinds: dict[str, Callable[[Ink], Floats]] = {
            "pixels": _halved,
            "projections": projections,
            "gradients": lambda glyphs: gradient_directions(_halved(glyphs), 7, 7),
        }
        if "learnt" in weights:
            self._kinds["learnt"] = FeatureExtractor(network).features

    def describe(self, glyphs: Ink) -> Floats:
        """Each kind is of unit length, so that neither the pen's darkness nor a kind's size matters."""
        return np.hstack(
            [
                np.float32(scale) * unit_length(self._kinds[name](glyphs).reshape(len(glyphs), -1))
                for name, scale in self._scales.items()
            ]
        )
