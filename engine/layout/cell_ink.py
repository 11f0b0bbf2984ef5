"""A table's cell may hold one stroke, such as 一 or a dash, which the page network takes for no line."""

from collections.abc import Iterator

import cv2
import numpy as np

from ..core.arrays import Floats
from ..core.geometry import Box, box_around
from ..imaging.ink import darkness_of, pieces_of
from ..segmentation.page import SIZE, NormalisedPage
from ..segmentation.text_lines import TextLine
from .grids import find_grids

_INSET, _SHORTEST = 0.15 * SIZE, 0.22 * SIZE
_DARK = 80


def ink_in_cell(normalised: NormalisedPage, corners: Floats) -> Box | None:
    """Ink that reaches the cell's edge is a rule, or a neighbour's."""
    left, top, right, bottom = box_around(corners)
    columns, rows = (
        np.arange(_INSET, side - _INSET) / side for side in (right - left, bottom - top)
    )
    if min(len(columns), len(rows)) < _SHORTEST:
        return None
    upper, lower = (a + np.outer(columns, b - a) for a, b in corners.reshape(2, 2, 2))
    points = upper + rows[:, None, None] * (lower - upper)
    grey = cv2.cvtColor(normalised.sample(points, False), cv2.COLOR_RGB2GRAY)
    marks = [
        (points[y, x], points[y + height, x + width])
        for x, y, width, height, _ in pieces_of(darkness_of(grey, SIZE / 2), _DARK)[1].tolist()
        if max(width, height) > _SHORTEST
        and 0 < x < len(columns) - width
        and 0 < y < len(rows) - height
    ]
    return box_around(np.concatenate(marks)) if marks else None


def lines_in_empty_cells(normalised: NormalisedPage) -> Iterator[TextLine]:
    for grid in find_grids(normalised.rules):
        points = (point for line in normalised.lines for point in line.points)
        taken = {grid.place_of(box_around(point[None])) for point in points}
        for span in (each for each in grid.spans() if taken.isdisjoint(each.places())):
            box = ink_in_cell(normalised, grid.corners_of(span))
            if box and box.height < 1.5 * SIZE:
                ends = np.array([(box.left, box.centre[1]), (box.right, box.centre[1])])
                yield TextLine(ends, SIZE, margins=(_INSET, _INSET))
