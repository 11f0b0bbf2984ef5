"""Array types, and the one lookup, shared by the engine."""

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
