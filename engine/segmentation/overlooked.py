"""Ink that is as dark and as large as the page's writing, but lies on no line that the network found."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Picture
from ..imaging.ink import darkness_of, mask_of, pieces_of, rectangle, typical_darkness
from .curves import Curve, smoothed
from .rules import Rules
from .text_lines import OVERLOOKED, TextLine

_AS_DARK = 0.55  # of the writing's usual darkness; watermarks and show-through are paler
_MOST_ON_LINES = 0.5  # of a piece of ink that may be something else
_RULE_WIDTH = 5  # pixels
_HEIGHTS = 0.5, 1.7  # in character sizes
_USUAL_ALLOWANCE, _LINE_COST = 60, 3  # characters that are worth trying, and what a line counts for


def _explained(shape: tuple[int, ...], lines: Sequence[TextLine]) -> Ink:
    bands = np.zeros(shape, np.uint8)
    for line in lines:
        cv2.polylines(bands, [line.points.astype(np.int32)], False, 255, round(line.size) + 1)
    return bands


def _course(body: Ink, size: float) -> Floats | None:
    """The centre line of a run of ink, if that has the height of writing."""
    heights = np.count_nonzero(body, axis=0)
    if heights.max() < _HEIGHTS[0] * size or np.percentile(heights, 75) > _HEIGHTS[1] * size:
        return None
    middles = (np.arange(len(body)) + 0.5) @ body / heights
    return smoothed(Curve(np.arange(len(heights)), middles, heights), size)


def overlooked_lines(
    view: Picture, rules: Rules, lines: Sequence[TextLine], size: float
) -> list[TextLine]:
    """All in the view's pixels. Reading will tell which of them are writing."""
    darkness = darkness_of(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY), size / 2)
    explained = _explained(darkness.shape, lines)
    for rule in (*rules.level, *rules.upright):
        cv2.polylines(darkness, [rule.astype(np.int32)], False, 0, _RULE_WIDTH)
    labels, pieces = pieces_of(darkness, round(_AS_DARK * typical_darkness(darkness & explained)))
    on_lines = np.bincount(labels[explained > 0], minlength=len(pieces) + 1)[1:]
    is_loose = (on_lines < _MOST_ON_LINES * pieces[:, 4]) & (pieces[:, 2:4].max(axis=1) < 3 * size)
    # A title or an insertion may touch a line; what lies within that line is not its own.
    loose = mask_of(labels, is_loose) & ~explained
    loose = cv2.morphologyEx(loose, cv2.MORPH_CLOSE, rectangle(size, 0.4 * size))
    labels, runs = pieces_of(loose)
    # Where the network has missed most of the ink, all of it is tried.
    is_mostly_loose = pieces[is_loose, 4].sum() > on_lines.sum()
    found, allowance = [], _USUAL_ALLOWANCE * (10 if is_mostly_loose else 1)
    for index in np.argsort(-runs[:, 2]).tolist():
        left, top, width, height, _ = runs[index].tolist()
        if allowance > 0 and height > _HEIGHTS[0] * size:
            points = _course(labels[top : top + height, left : left + width] == index + 1, size)
            if points is not None:
                margins = (0.2 * size, 0.2 * size)
                found.append(
                    TextLine(
                        points + np.array([left, top]),
                        min(size, 1.1 * height),
                        OVERLOOKED,
                        margins=margins,
                    )
                )
                allowance -= _LINE_COST + width / size
    return found
