"""Follow the straight strokes that cross out a phrase, where the line network suspects one."""

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Integers, Mask
from ..imaging.ink import SOLID, rectangle
from .page import SIZE

_SUSPECT, _LIKELY = (
    0.5,
    0.68,
)  # the network's odds: where a stroke is sought, and on average along it
_SHORTEST = 1.6 * SIZE  # longer than any stroke of one character
_CLEARANCE, _LEAST_CLEAR = 4, 0.1  # pixels from a stroke's middle; the share of it with paper there
_REACH = 6 * SIZE  # from the middle of a suspect stretch
_SLOPES, _OFFSETS = np.linspace(-0.15, 0.15, 31), np.arange(-12, 13)


def _longest_stroke(solid: Mask, middle: int) -> tuple[Integers, Integers]:
    """The rows and columns of the longest unbroken, nearly level stroke through a column."""
    xs = np.arange(max(0, middle - _REACH), min(solid.shape[1], middle + _REACH))
    rises = np.rint(np.outer(_SLOPES, xs - middle)).astype(int)
    ys = (len(solid) // 2 + _OFFSETS[:, None, None] + rises).reshape(-1, len(xs))
    ys, at = ys.clip(_CLEARANCE, len(solid) - 1 - _CLEARANCE), middle - xs[0]
    before, after = np.split(solid[ys, xs], [at], axis=1)
    lefts, rights = (np.minimum.accumulate(each, 1).sum(1) for each in (before[:, ::-1], after))
    longest = np.flatnonzero(lefts + rights >= (lefts + rights).max() - 2)
    best = longest[len(longest) // 2]  # of those that fit within a thick stroke
    span = slice(at - lefts[best], at + rights[best])
    return ys[best, span], xs[span]


def lined_through(darkness: Ink, struck: Floats) -> Mask:
    """For each column of a line image. The network alone also suspects crowded or blurred writing."""
    lined, paper = np.zeros(len(struck), bool), darkness <= SOLID
    edges = np.flatnonzero(np.diff(struck > _SUSPECT, prepend=False, append=False))
    solid = cv2.dilate(darkness, rectangle(1, 3)) > SOLID
    for first, end in edges.reshape(-1, 2).tolist():
        for middle in range(first + min(end - first, SIZE) // 2, end, SIZE):
            ys, xs = _longest_stroke(solid, middle)
            if len(xs) > _SHORTEST and struck[xs].mean() > _LIKELY:
                clear = paper[ys - _CLEARANCE, xs] & paper[ys + _CLEARANCE, xs]
                lined[xs] |= clear.mean() > _LEAST_CLEAR
    return lined
