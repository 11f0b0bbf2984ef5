"""The image of a note that holds a serial number, as the serial network sees it."""

import numpy as np

from ..core.arrays import Floats

WIDTH, HEIGHT, STEP = 240, 64, 4  # pixels; the network gives one frame for each step
PIXELS_PER_MILLIMETRE = 5.4
LENGTH = 10
# 1 and I, like 0 and O, are printed alike, and only their place tells them apart. V is not used.
SHAPES = "0123456789ABCDEFGHJKLMNPQRSTUWXYZ"
NOTHING = len(SHAPES)  # the class of a frame that is not the middle of a character
FRAME_COLUMNS = np.arange(WIDTH // STEP) * STEP + 0.5


def shape_of(character: str) -> int:
    return SHAPES.index({"O": "0", "I": "1"}.get(character, character))


def image_corners(middle: complex, along: complex) -> Floats:
    """In millimetres, as complex numbers. `along` is the way that the serial runs."""
    corners = (np.array([-1, 1, 1, -1]) * WIDTH + 1j * np.array([-1, -1, 1, 1]) * HEIGHT) / 2
    return middle + along * corners / PIXELS_PER_MILLIMETRE
