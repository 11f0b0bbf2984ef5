"""Array types shared by the engine."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's own annotations lose the element type, so these names only document intent.
Picture = NDArray[Any]  # uint8, height x width x RGB
Ink = NDArray[Any]  # uint8, height x width; 0 is paper and 255 the darkest ink
Floats = NDArray[Any]
Integers = NDArray[Any]
Mask = NDArray[Any]
