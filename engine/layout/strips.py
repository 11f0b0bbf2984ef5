"""Straighten one row of ink into a strip of standard height."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Floats, Ink, Integers
from ..geometry import Box
from ..prepare.ink import mask_of, pieces_of, rectangle
from ..prepare.sheet import SIZE, Sheet
from .paragraphs import Extent
from .rows import Row, course_of, row_within

STRIP_HEIGHT = 2 * SIZE


@dataclass(frozen=True)
class Strip:
    """A row with its middle level and its characters SIZE high."""

    ink: Ink
    soft_ink: Ink
    left: float  # on the sheet, as are the next two
    middles: Floats  # for each column of the strip
    size: float
    columns: bool

    def corners_of(self, boxes: Integers) -> Floats:
        """The four corners, on the sheet, of each box on the strip."""
        xs, ys, scale = boxes[:, [0, 2, 2, 0]], boxes[:, [1, 1, 3, 3]], self.size / SIZE
        middles = np.interp(
            xs.mean(axis=1, keepdims=True), np.arange(len(self.middles)), self.middles
        )
        return np.stack(
            [self.left + xs * scale, middles + (ys - STRIP_HEIGHT / 2) * scale], axis=-1
        )

    def extent_of(self, boxes: Integers) -> Extent:
        xs = self.corners_of(boxes)[..., 0]
        return Extent(float(xs.min()), float(xs.max()), self.size)


def straighten(sheet: Sheet, row: Row) -> Strip:
    first, middles, own_size = course_of(row, sheet.ink, sheet.size)
    own_size = float(np.clip(own_size, 0.5 * sheet.size, 3 * sheet.size))
    # A short row says little about its size, least of all when it seems small: it may be 一二.
    trust = len(middles) / (len(middles) + (0.7 if own_size < sheet.size else 0.2) * sheet.size)
    size = sheet.size if sheet.one_character else own_size**trust * sheet.size ** (1 - trust)
    return _resample(sheet, row, first, middles, size)


def strip_around(
    sheet: Sheet, row: Row, box: Box, neighbours: Sequence[Box]
) -> tuple[Strip, Strip]:
    """The ink of one box alone, and with that of the boxes near it, on strips that match."""
    near = (each for each in neighbours if abs(each.centre[0] - box.centre[0]) < 2.8 * sheet.size)
    rows = [row, *filter(None, (row_within(sheet.ink, each) for each in near))]
    company = Row(
        np.concatenate([each.xs for each in rows]), np.concatenate([each.ys for each in rows])
    )
    first, middles, size = course_of(company, sheet.ink, sheet.size)
    size = max(size, box.height / 1.5, 0.7 * sheet.size)
    return _resample(sheet, row, first, middles, size), _resample(
        sheet, company, first, middles, size
    )


def _without_outliers(ink: Ink) -> Ink:
    """Drop pieces wholly above or below the row: bits of rules, and of rows that the picture cuts off."""
    labels, pieces = pieces_of(ink, 0)
    tops, bottoms = pieces[:, 1], pieces[:, 1] + pieces[:, 3]
    near = (bottoms > STRIP_HEIGHT / 2 - 0.62 * SIZE) & (tops < STRIP_HEIGHT / 2 + 0.66 * SIZE)
    kept = ink & mask_of(labels, near)
    return kept if kept.any() else ink


def _resample(sheet: Sheet, row: Row, first: int, middles: Floats, size: float) -> Strip:
    scale, margin = size / SIZE, round(size * 0.3)
    xs = np.arange(-margin, len(middles) + margin, scale)
    strip_middles = np.interp(xs, np.arange(len(middles)), middles)
    top = int(min(row.ys.min(), strip_middles.min() - size))
    bottom = int(max(row.ys.max(), strip_middles.max() + size)) + 1
    own = np.zeros((bottom - top, len(middles) + 2 * margin), np.uint8)
    own[row.ys - top, row.xs - first + margin] = sheet.ink[row.ys, row.xs]
    across = (np.arange(STRIP_HEIGHT)[:, None] + 0.5 - STRIP_HEIGHT / 2) * scale
    map_y = (strip_middles + across - 0.5).astype(np.float32)
    map_x = np.broadcast_to(xs + scale / 2 - 0.5, map_y.shape).astype(np.float32)
    ink = cv2.remap(own, map_x + margin, map_y - top, cv2.INTER_LINEAR)

    ink = _without_outliers(ink)
    everyone = cv2.remap(sheet.ink, map_x + first, map_y, cv2.INTER_LINEAR)
    others = cv2.dilate(cv2.subtract(everyone, ink), rectangle(5, 5)) > 30
    soft_ink = np.where(
        others, ink, cv2.remap(sheet.soft_ink, map_x + first, map_y, cv2.INTER_LINEAR)
    )
    return Strip(ink, soft_ink, first - margin, strip_middles, size, sheet.columns)
