"""Straighten one row of ink into a line image of standard height."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Integers
from ..core.geometry import Box
from ..imaging.ink import mask_of, pieces_of, rectangle
from .page import SIZE, NormalisedPage
from .rows import Row, course_of, row_within

LINE_HEIGHT = 2 * SIZE


@dataclass(frozen=True)
class LineImage:
    """A row with its middle level and its characters SIZE high."""

    ink: Ink
    soft_ink: Ink
    left: float  # on the normalised page, as are the next two
    middles: Floats  # for each column of the line image
    size: float
    columns: bool

    def corners_of(self, boxes: Integers) -> Floats:
        """The four corners, on the normalised page, of each box on the line image."""
        xs, ys, scale = boxes[:, [0, 2, 2, 0]], boxes[:, [1, 1, 3, 3]], self.size / SIZE
        middles = np.interp(
            xs.mean(axis=1, keepdims=True), np.arange(len(self.middles)), self.middles
        )
        return np.stack([self.left + xs * scale, middles + (ys - LINE_HEIGHT / 2) * scale], axis=-1)


def straighten(normalised: NormalisedPage, row: Row) -> LineImage:
    first, middles, own_size = course_of(row, normalised.ink, normalised.size)
    own_size = float(np.clip(own_size, 0.5 * normalised.size, 3 * normalised.size))
    # A short row says little about its size, least of all when it seems small: it may be 一二.
    trust = len(middles) / (
        len(middles) + (0.7 if own_size < normalised.size else 0.2) * normalised.size
    )
    size = (
        normalised.size
        if normalised.one_character
        else own_size**trust * normalised.size ** (1 - trust)
    )
    return _resample(normalised, row, first, middles, size)


def line_images_around(
    normalised: NormalisedPage, row: Row, box: Box, neighbours: Sequence[Box]
) -> tuple[LineImage, LineImage]:
    """The ink of one box alone, and with that of the boxes near it, on line images that match."""
    near = (
        each for each in neighbours if abs(each.centre[0] - box.centre[0]) < 2.8 * normalised.size
    )
    rows = [row, *filter(None, (row_within(normalised.ink, each) for each in near))]
    company = Row(
        np.concatenate([each.xs for each in rows]), np.concatenate([each.ys for each in rows])
    )
    first, middles, size = course_of(company, normalised.ink, normalised.size)
    size = max(size, box.height / 1.5, 0.7 * normalised.size)
    return _resample(normalised, row, first, middles, size), _resample(
        normalised, company, first, middles, size
    )


def _without_outliers(ink: Ink) -> Ink:
    """Drop pieces wholly above or below the row: bits of rules, and of rows that the picture cuts off."""
    labels, pieces = pieces_of(ink, 0)
    tops, bottoms = pieces[:, 1], pieces[:, 1] + pieces[:, 3]
    near = (bottoms > LINE_HEIGHT / 2 - 0.62 * SIZE) & (tops < LINE_HEIGHT / 2 + 0.66 * SIZE)
    kept = ink & mask_of(labels, near)
    return kept if kept.any() else ink


def _resample(
    normalised: NormalisedPage, row: Row, first: int, middles: Floats, size: float
) -> LineImage:
    scale, margin = size / SIZE, round(size * 0.3)
    xs = np.arange(-margin, len(middles) + margin, scale)
    line_middles = np.interp(xs, np.arange(len(middles)), middles)
    top = int(min(row.ys.min(), line_middles.min() - size))
    bottom = int(max(row.ys.max(), line_middles.max() + size)) + 1
    own = np.zeros((bottom - top, len(middles) + 2 * margin), np.uint8)
    own[row.ys - top, row.xs - first + margin] = normalised.ink[row.ys, row.xs]
    across = (np.arange(LINE_HEIGHT)[:, None] + 0.5 - LINE_HEIGHT / 2) * scale
    map_y = (line_middles + across - 0.5).astype(np.float32)
    map_x = np.broadcast_to(xs + scale / 2 - 0.5, map_y.shape).astype(np.float32)
    ink = cv2.remap(own, map_x + margin, map_y - top, cv2.INTER_LINEAR)

    ink = _without_outliers(ink)
    everyone = cv2.remap(normalised.ink, map_x + first, map_y, cv2.INTER_LINEAR)
    others = cv2.dilate(cv2.subtract(everyone, ink), rectangle(5, 5)) > 30
    soft_ink = np.where(
        others, ink, cv2.remap(normalised.soft_ink, map_x + first, map_y, cv2.INTER_LINEAR)
    )
    return LineImage(ink, soft_ink, first - margin, line_middles, size, normalised.columns)
