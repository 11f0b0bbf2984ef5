"""Turn a patch of ink into the square that the feature network sees, in training and in use."""

import math
import zlib

import cv2
import numpy as np

from ..core.arrays import Ink

GLYPH_SIZE = 48
_SPREADS_ACROSS = 4.25  # standard deviations of the ink that fill the square


def normalise_glyph(ink: Ink) -> Ink:
    """Centre and scale by moments, which a long tail or a stray speck hardly moves."""
    moments = cv2.moments(ink)
    mass = moments["m00"]
    if mass == 0:
        return np.zeros((GLYPH_SIZE, GLYPH_SIZE), np.uint8)
    centre_x, centre_y = moments["m10"] / mass, moments["m01"] / mass
    width = _SPREADS_ACROSS * math.sqrt(moments["mu20"] / mass + 0.3)
    height = _SPREADS_ACROSS * math.sqrt(moments["mu02"] / mass + 0.3)
    # Nearly square characters become square, while 一 and 1 stay thin.
    short_side = math.sqrt(math.sin(math.pi / 2 * min(width, height) / max(width, height)))
    scale_x = GLYPH_SIZE / width * (short_side if width < height else 1)
    scale_y = GLYPH_SIZE / height * (short_side if height < width else 1)
    if min(scale_x, scale_y) < 0.6:  # bilinear sampling alone would skip thin strokes
        ink = cv2.blur(ink, (max(1, round(1 / scale_x)), max(1, round(1 / scale_y))))
    middle = (GLYPH_SIZE - 1) / 2
    transform = np.array(
        [[scale_x, 0, middle - scale_x * centre_x], [0, scale_y, middle - scale_y * centre_y]]
    )
    return cv2.warpAffine(ink, transform, (GLYPH_SIZE, GLYPH_SIZE))


def pack_glyph(glyph: Ink) -> bytes:
    """Sixteen levels are enough for any network, and pack to a few hundred bytes."""
    return zlib.compress(cv2.convertScaleAbs(glyph, alpha=1 / 17).tobytes(), 1)


def unpack_glyph(packed: bytes) -> Ink:
    levels = zlib.decompressobj().decompress(packed, GLYPH_SIZE**2)
    return np.frombuffer(levels, np.uint8).reshape(GLYPH_SIZE, GLYPH_SIZE) * np.uint8(17)
