"""Sample one text line from the picture as a line image of standard height, and pick out its own ink."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Integers, Mask
from ..core.geometry import Box, box_around, enclose, transform_points
from ..imaging.ink import (
    SOLID,
    even_out,
    mask_of,
    pieces_of,
    rectangle,
    typical_darkness,
    without_specks,
)
from .networks import LINE_HEIGHT, Segmenter, darkness_of_line
from .page import SIZE, NormalisedPage
from .rings import without_rings
from .seals import without_seals
from .strikes import lined_through
from .text_lines import TextLine

_CONTEXT = 0.6  # character sizes beyond each end of a line, which only the line network sees
_SURELY_OWN = 0.55  # ink that is less likely the line's own is faded in step
_LEFT_VISIBLE = 0.6  # of other ink: the reader minds a rule less than a broken stroke
_JOINED, _DARK = 45, 160  # levels of evened darkness
_SMALLEST_MARK, _MARGIN = 4, 14  # pixels
_TALLEST_MARK = 0.4 * SIZE
_NARROWEST = 64  # pixels; the line reader needs a few frames, even for a lone 1


@dataclass(frozen=True)
class LineImage:
    """A line with its middle level and its characters SIZE high."""

    ink: Ink
    soft_ink: Ink  # for the line reader: with faint marks, and a trace of other ink
    struck: Floats  # for each column, how likely it is crossed out
    lined: Mask  # for each column, whether a straight stroke does that
    contrast: float  # how dark its writing was in the picture, out of 255
    line: TextLine
    left: float  # in the line's level frame, as is the next
    middles: Floats  # for each column of the line image

    @property
    def size(self) -> float:
        return self.line.size

    @property
    def columns(self) -> bool:
        return self.line.columns

    def corners_of(self, boxes: Integers) -> Floats:
        """The four corners, on the normalised page, of each box on the line image."""
        xs, ys, scale = boxes[:, [0, 2, 2, 0]], boxes[:, [1, 1, 3, 3]], self.size / SIZE
        middles = np.interp(
            xs.mean(axis=1, keepdims=True), np.arange(len(self.middles)), self.middles
        )
        level = np.stack([self.left + xs * scale, middles + (ys - LINE_HEIGHT / 2) * scale], -1)
        return level @ self.line.to_level[:2, :2]

    def _within(self, boxes: Sequence[Box]) -> Mask:
        """For each pixel, whether it lies in one of some boxes of the normalised page."""
        points = _grid(self.line, self.left, self.middles)
        area = box_around(points.reshape(-1, 2))
        inside = np.zeros((area.height + 1, area.width + 1), bool)
        for left, top, right, bottom in (box.intersection(area) for box in boxes):
            if left < right and top < bottom:
                inside[
                    top - area.top : bottom - area.top + 1, left - area.left : right - area.left + 1
                ] = True
        xs, ys = np.moveaxis(np.rint(points - area[:2]).astype(int), -1, 0)
        return inside[ys, xs]

    def only(self, boxes: Sequence[Box]) -> LineImage:
        inside = self._within(boxes)
        return replace(self, ink=self.ink * inside, soft_ink=self.soft_ink * inside)

    def without(self, boxes: Sequence[Box]) -> LineImage:
        if not boxes:
            return self
        outside = ~self._within(boxes)
        ink = without_specks(self.ink * outside, _SMALLEST_MARK)
        return replace(self, ink=ink, soft_ink=self.soft_ink * outside)

    def with_faint_marks(self, columns: Floats) -> LineImage:
        """Bring back a dot or dash that was taken for dust, near `columns` that seem to hold one."""
        if not len(columns):
            return self
        # The reader may place a mark on its neighbour, so any small piece near it will do.
        lefts, _, widths, heights, _ = pieces_of(self.ink)[1].T
        offsets = np.abs((lefts + widths / 2)[heights < _TALLEST_MARK] - columns[:, None])
        if not len(bare := columns[offsets.min(axis=1, initial=np.inf) > _MARGIN]):
            return self
        inked = cv2.dilate(self.ink.max(axis=0, keepdims=True), rectangle(3, 1))[0] > SOLID
        labels, pieces = pieces_of(self.soft_ink * ~inked, _JOINED)
        lefts, tops, widths, heights, areas = pieces.T
        distances = np.abs(lefts + widths / 2 - bare[:, None]).min(axis=0)
        fit = (tops > 0.5 * SIZE) & (tops + heights < 1.7 * SIZE) & (heights < _TALLEST_MARK)
        ink = self.ink.copy()
        for index in np.flatnonzero(fit & (distances < _MARGIN) & (areas >= _SMALLEST_MARK)):
            levels = self.soft_ink[piece := labels == index + 1]
            ink[piece] = levels * (255 / levels.max())
        return replace(self, ink=ink)

    @property
    def has_ink(self) -> bool:
        return bool(self.ink.max() > SOLID)


def _course(line: TextLine) -> tuple[float, Floats, slice]:
    """Where a line's line image starts, its middle at each column, and the columns that are its own."""
    xs, ys = transform_points(line.points, line.to_level).T
    scale, context = line.size / SIZE, round(_CONTEXT * SIZE)
    left = xs[0] - line.margins[0] - context * scale
    width = max(1, round((xs[-1] - xs[0] + sum(line.margins)) / scale))
    middles = np.interp(left + (np.arange(width + 2 * context) + 0.5) * scale, xs, ys)
    return left, middles, slice(context, context + width)


def _grid(line: TextLine, left: float, middles: Floats) -> Floats:
    """The place on the normalised page of each pixel of a line image."""
    scale = line.size / SIZE
    ys = middles + (np.arange(LINE_HEIGHT)[:, None] + 0.5 - LINE_HEIGHT / 2) * scale
    xs = np.broadcast_to(left + (np.arange(len(middles)) + 0.5) * scale, ys.shape)
    return cv2.transform(np.dstack([xs, ys]).astype(np.float32), line.to_level[:2, :2].T)


def _with_loose_marks(own: Floats, darkness: Ink) -> Floats:
    """A dark piece that stands free within the line is kept whole: a 1 or a dot can change a sum."""
    labels, pieces = pieces_of(darkness, _JOINED)
    _, tops, widths, heights, areas = pieces.T
    within = (tops > 0.25 * SIZE) & (tops < 1.55 * SIZE) & (tops + heights < 1.75 * SIZE)
    dark = np.bincount(labels[darkness > _DARK], minlength=len(pieces) + 1)[1:] > 0.15 * areas
    loose = mask_of(labels, within & dark & (widths < 1.2 * SIZE))
    return np.maximum(own, cv2.dilate(loose, rectangle(3, 3)) > 0)


def straighten(normalised: NormalisedPage, line: TextLine, segmenter: Segmenter) -> LineImage:
    left, middles, within = _course(line)
    points = _grid(line, left, middles)
    colours = darkness_of_line(normalised.sample(points, line.light))
    if normalised.seals and not line.light:
        colours = without_seals(colours, normalised.to_picture(points), normalised.seals)
    if normalised.rings and not line.light:
        colours = without_rings(colours, normalised.to_picture(points), normalised.rings)
    darkness = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    own, struck = np.ones(darkness.shape, np.float32), np.zeros(len(middles))
    if not normalised.one_character:
        own, struck = segmenter.line_masks(colours)
    own = np.minimum(own / _SURELY_OWN, 1)
    darkness[:, : within.start] = darkness[:, within.stop :] = 0
    writing = cv2.multiply(darkness, own, dtype=cv2.CV_8U)
    darkness, contrast = even_out(darkness, 2 * SIZE, writing), typical_darkness(writing)
    own = _with_loose_marks(own, darkness)
    ink = without_specks(cv2.multiply(darkness, own, dtype=cv2.CV_8U), _SMALLEST_MARK)
    soft_ink = cv2.multiply(darkness, np.maximum(own, _LEFT_VISIBLE), dtype=cv2.CV_8U)
    lined = lined_through(darkness, struck)

    first, _, width, _ = cv2.boundingRect(ink)
    margin = max(_MARGIN, (_NARROWEST - width) // 2)
    kept = slice(max(0, first - margin), first + width + margin)
    ink, soft_ink = ink[:, kept].copy(), soft_ink[:, kept].copy()
    left += kept.start * line.size / SIZE
    return LineImage(ink, soft_ink, struck[kept], lined[kept], contrast, line, left, middles[kept])


def line_through(normalised: NormalisedPage, boxes: Sequence[Box]) -> TextLine:
    """For boxes that the user drew: the stretch of the line that they lie on, or else a new line."""
    area = enclose(boxes)
    near = normalised.nearest_line(area) or TextLine(
        area.corners[:2], SIZE, columns=normalised.columns
    )
    xs, ys = transform_points(area.corners, near.to_level).T
    along, middles = transform_points(near.points, near.to_level).T
    steps = np.linspace(xs.min(), xs.max(), 2 + min(200, int(np.ptp(xs) / near.size)))
    course = np.interp(steps, along, middles)
    if abs(course.mean() - ys.mean()) < 0.5 * near.size and np.ptp(ys) < 2 * near.size + np.ptp(
        course
    ):
        points = np.column_stack([steps, course]) @ near.to_level[:2, :2]
        return replace(near, points=points, margins=(2, 2))
    points = np.array([[area.left, area.centre[1]], [area.right, area.centre[1]]])
    size = float(np.clip(SIZE, area.height / 1.5, max(area.height, 0.7 * SIZE)))
    return TextLine(points, size, light=near.light, columns=normalised.columns, margins=(2, 2))
