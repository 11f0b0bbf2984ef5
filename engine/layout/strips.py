"""Straighten one row of ink into a strip of standard height."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Floats, Ink, Integers
from ..geometry import Box, enclose
from ..prepare.ink import rectangle
from ..prepare.sheet import SIZE, Sheet
from .paragraphs import Extent
from .rows import Row, row_within

STRIP_HEIGHT = 2 * SIZE
_SPREADS_HIGH = 4.0  # standard deviations of a row's ink in the height of its characters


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
        middles = np.interp(xs.mean(axis=1, keepdims=True), np.arange(len(self.middles)), self.middles)
        return np.stack([self.left + xs * scale, middles + (ys - STRIP_HEIGHT / 2) * scale], axis=-1)

    def extent_of(self, boxes: Integers) -> Extent:
        xs = self.corners_of(boxes)[..., 0]
        return Extent(float(xs.min()), float(xs.max()), self.size)


def _middle_line(xs: Floats, ys: Floats, weights: Floats, size: float) -> Floats:
    """For each x from 0, a straight fit bent gently towards the ink."""
    total = weights.sum()
    offsets = xs - (weights @ xs) / total
    # Too short a row cannot show its slope, so the fit is pulled towards level.
    slope = (weights @ (offsets * ys)) / (weights @ np.square(offsets) + total * (1.2 * size) ** 2)
    straight = (weights @ ys) / total + slope * (np.arange(xs.max() + 1) - (weights @ xs) / total)
    sums = np.stack([np.bincount(xs, weights * (ys - straight[xs])), np.bincount(xs, weights)])
    for _ in range(2):
        sums = cv2.blur(sums, (int(4 * size) | 1, 1), borderType=cv2.BORDER_CONSTANT)
    return np.asarray(straight + sums[0] / (sums[1] + 0.15 * sums[1].max()))


def straighten(sheet: Sheet, row: Row) -> Strip:
    first = int(row.xs.min())
    weights = sheet.ink[row.ys, row.xs].astype(float)
    middles = _middle_line(row.xs - first, row.ys + 0.5, weights, sheet.size)
    spread = np.sqrt(weights @ np.square(row.ys + 0.5 - middles[row.xs - first]) / weights.sum())
    own_size = float(np.clip(_SPREADS_HIGH * spread, 0.5 * sheet.size, 3 * sheet.size))
    trust = len(middles) / (len(middles) + (0.7 if own_size < sheet.size else 0.2) * sheet.size)
    size = sheet.size if sheet.one_character else own_size**trust * sheet.size ** (1 - trust)

    return _resample(sheet, row, first, middles, size)


def strip_around(sheet: Sheet, row: Row, box: Box, line: Box) -> tuple[Strip, Strip]:
    """The ink of one box alone, and among its neighbours, on strips that match."""
    reach = round(2.5 * sheet.size)
    middle = box.centre[1] if box.height > 0.6 * sheet.size else float(np.clip(line.centre[1], box.bottom - sheet.size * 0.6, box.top + sheet.size * 0.6))
    half = round(max(box.height, sheet.size * 1.3) / 2)
    around = Box(box.left - reach, round(middle) - half, box.right + reach, round(middle) + half)
    company = row_within(sheet.ink, enclose([around, box])) or row
    in_company = straighten(sheet, company)
    size = max(in_company.size, box.height / 1.5)
    first = int(company.xs.min())
    middles = _middle_line(company.xs - first, company.ys + 0.5, sheet.ink[company.ys, company.xs].astype(float), sheet.size)
    return _resample(sheet, row, first, middles, size), _resample(sheet, company, first, middles, size)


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

    everyone = cv2.remap(sheet.ink, map_x + first, map_y, cv2.INTER_LINEAR)
    others = cv2.dilate(cv2.subtract(everyone, ink), rectangle(5, 5)) > 30
    soft_ink = np.where(others, ink, cv2.remap(sheet.soft_ink, map_x + first, map_y, cv2.INTER_LINEAR))
    return Strip(ink, soft_ink, first - margin, strip_middles, size, sheet.columns)
