"""Array types, and the few operations on them that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's own annotations lose the element type, so these names only document intent.
Picture = NDArray[Any]  # uint8, height x width x RGB
Ink = NDArray[Any]  # uint8, height x width; 0 is paper and 255 the darkest ink
Floats = NDArray[Any]
Integers = NDArray[Any]
Mask = NDArray[Any]


def find_sorted(keys: Integers, wanted: Integers) -> tuple[Integers, Mask]:
    """For each wanted value, a valid index into the sorted `keys`, and whether it is there."""
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return places, keys[places] == wanted


def unit_length(vectors: Floats) -> Floats:
    return vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-9)


def log_softmax(scores: Floats) -> Floats:
    scores = scores - scores.max(axis=-1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True))


def levels_at(image: Ink, *percents: float) -> list[int]:
    """Percentiles of 8-bit levels, many times faster than by sorting."""
    counts = np.bincount(image.ravel(), minlength=256).cumsum()
    return counts.searchsorted([(counts[-1] - 1) * each / 100 + 0.5 for each in percents]).tolist()
