"""Cut a line image generously into slices, so that every character is a run of them."""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Integers, Mask
from ..imaging.ink import SOLID, pieces_of, stroke_width
from ..segmentation.page import SIZE

_BEND_COST = 0.07  # for each step sideways, in pixels of full ink
_MOST_STROKES_CUT = 3.3
_LARGEST_DOT, _TUCKED = 0.33 * SIZE, 0.08 * SIZE


@dataclass(frozen=True)
class Slices:
    """Costs are in strokes cut through, and masses in strokes as long as a character is high."""

    labels: Integers  # the slice of every pixel
    boxes: Integers  # left, top, right, bottom
    masses: Floats
    cut_costs: Floats  # one more than there are slices
    clearances: Floats  # for each cut, the least distance between the ink on its sides, in sizes

    @property
    def are_loose(self) -> Mask:
        """For each cut, whether it passes through hardly any ink."""
        return self.cut_costs < 0.2


def _cheapest_descents(halves: Floats) -> Floats:
    """Least ink on a path from the first row to each pixel. Axes: row, half of the line image, x."""
    totals = np.pad(halves, ((0, 0), (0, 0), (1, 1)), constant_values=1e6)
    for above, row in pairwise(totals):
        aside = np.minimum(above[:, :-2], above[:, 2:])
        row[:, 1:-1] += np.minimum(above[:, 1:-1], aside + np.float32(_BEND_COST))
    return totals


def _retrace(totals: Floats, starts: Integers) -> Integers:
    steps = np.array([0, -1, 1])
    bends = np.abs(steps) * np.float32(_BEND_COST)
    half = np.arange(2)[:, None, None]
    paths = np.empty((len(totals), 2, len(starts)), int)
    paths[-1] = starts + 1
    for row in range(len(totals) - 2, -1, -1):
        options = totals[row][half, paths[row + 1][..., None] + steps] + bends
        paths[row] = paths[row + 1] + steps[options.argmin(axis=-1)]
    return np.concatenate([paths[:, 0], paths[::-1, 1]]) - 1


def _valleys(values: Floats, reach: int) -> Integers:
    """The middle of each stretch that is lowest within its reach."""
    row = values.astype(np.float32)[None]
    lowest = (row <= cv2.erode(row, np.ones((1, 2 * reach + 1), np.uint8)) + 1e-4)[0]
    edges = np.flatnonzero(np.diff(lowest, prepend=False, append=False))
    return (edges[::2] + edges[1::2] - 1) // 2


def _waists(solid: Ink) -> Integers:
    """Columns where the outline narrows from above and below, as between two touching zeros."""
    extent = (len(solid) - solid.argmax(axis=0) - solid[::-1].argmax(axis=0)) * solid.any(axis=0)
    extent = cv2.blur(extent.astype(np.float32)[None], (3, 1))
    depth = cv2.morphologyEx(extent, cv2.MORPH_BLACKHAT, np.ones((1, 11), np.uint8))[0]
    columns = _valleys(extent[0], 4)
    return columns[depth[columns] > 0.12 * SIZE]


def _between_zeros(ink: Ink) -> Floats:
    """Zeros written in one go make a low, wide piece with no waist."""
    lefts, _, widths, heights = pieces_of(ink)[1][:, :4].T
    counts = np.rint(widths / heights / 0.85).astype(int) * (np.abs(heights / SIZE - 0.42) < 0.2)
    pieces = zip(lefts.tolist(), widths.tolist(), counts.tolist(), strict=True)
    return np.array(
        [
            left + width * step / count
            for left, width, count in pieces
            for step in range(1, min(count, 5))
        ]
    )


def _distinct(mass_before: Floats, costs: Floats, least_masses: Floats, total: float) -> list[int]:
    """Cheap cuts first, each only if it sets enough ink apart from those already kept."""
    masses, kept = [0.0, total], []
    for index in costs.argsort(kind="stable").tolist():
        mass = mass_before[index]
        place = min(bisect(masses, mass), len(masses) - 1)
        if min(mass - masses[place - 1], masses[place] - mass) > least_masses[index]:
            masses.insert(place, mass)
            kept.append(index)
    return sorted(kept, key=lambda index: mass_before[index])


def _with_dots_apart(
    labels: Integers, costs: Floats, solid: Ink, ys: Integers, xs: Integers
) -> tuple[Integers, Floats]:
    """A comma tucked under a character, or a tiny dot, lies behind no seam of its own.

    So a small loose piece at either end of a slice becomes a slice. `costs` are of the left cuts.
    """
    owners, pieces = pieces_of(solid.view(np.uint8), 0)
    _, tops, widths, heights, _ = pieces.T
    is_dot = (np.maximum(widths, heights) < _LARGEST_DOT) & (tops + heights / 2 > 0.45 * len(solid))
    is_body, starts, ends = (
        ~is_dot[owners[ys, xs] - 1],
        *np.full((2, len(costs)), [[len(solid.T)], [0]]),
    )
    np.minimum.at(starts, labels[ys, xs][is_body], xs[is_body])
    np.maximum.at(ends, labels[ys, xs][is_body], xs[is_body] + 1)
    spread = 3 * labels + 1  # leaves room before and after each
    for index in np.flatnonzero(is_dot).tolist():
        left, top, width, height, _ = pieces[index].tolist()
        area = np.s_[max(0, top - 1) : top + height + 1, max(0, left - 1) : left + width + 1]
        own = np.unique(labels[area][owners[area] == index + 1])
        step = int(left + width / 2 > ends[own[0]] - _TUCKED) - int(
            left + width / 2 < starts[own[0]]
        )
        if len(own) == 1 and ends[own[0]]:
            spread[area][np.isin(owners[area], (0, index + 1))] = 3 * own[0] + 1 + step
    is_inked = np.bincount(spread[ys, xs], minlength=3 * len(costs)).reshape(-1, 3) > 0
    spread_costs = np.zeros(is_inked.shape)
    spread_costs[np.arange(len(costs)), is_inked.argmax(axis=1)] = costs
    return spread, spread_costs.ravel()


def _clearances(labels: Integers, solid: Mask, count: int) -> Floats:
    """Boxes that overlap hide the white between a comma and the stroke above it."""
    distances, nearest = cv2.distanceTransformWithLabels(
        (~solid).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    owners = np.append([0], labels[solid])[nearest]
    ys, xs = np.nonzero(owners[:, 1:] != owners[:, :-1])
    clearances = np.full(count + 1, 0.5)
    widths = (distances[ys, xs] + distances[ys, xs + 1]) / SIZE
    np.minimum.at(clearances, np.maximum(owners[ys, xs], owners[ys, xs + 1]), widths)
    return clearances


def cut(ink: Ink, hints: Floats) -> Slices:
    """Cut along least-ink paths, and near the columns where another scorer expects a border."""
    height, width = ink.shape
    solid = ink > min(SOLID, ink.max() // 2)
    reach = int(np.abs(np.flatnonzero(solid.any(axis=1)) + 0.5 - height / 2).max()) + 1
    rows = np.s_[height // 2 - reach : height // 2 + reach]
    stroke = stroke_width(ink, 2.3) * 0.85  # in pixels of full ink
    darkness = ink[rows] * np.float32(1 / 255)
    totals = _cheapest_descents(np.stack([darkness[:reach], darkness[: reach - 1 : -1]], axis=1))
    through = totals[-1, :, 1:-1].sum(axis=0) / stroke
    starts = _valleys(through, 2)
    starts = starts[through[starts] < _MOST_STROKES_CUT]
    hints = np.append(hints, _between_zeros(ink))
    upright = np.append(_waists(solid), np.clip(hints, 0, width - 1).astype(int))
    seams = np.hstack(
        [_retrace(totals, starts), np.broadcast_to(upright, (2 * reach, len(upright)))]
    )
    costs = np.append(through[starts], darkness[:, upright].sum(axis=0) / stroke + 0.05)

    before = np.cumsum(darkness, axis=1) / (stroke * SIZE)
    mass_before = np.take_along_axis(before, seams, axis=1).sum(axis=0)
    least_masses = np.minimum(
        0.05 + 0.45 * costs, np.repeat([0.62, 0.3], [len(costs) - len(hints), len(hints)])
    )
    kept = _distinct(mass_before, costs, least_masses, float(before[:, -1].sum()))
    seams = np.pad(
        np.maximum.accumulate(seams[:, kept], axis=1), ((rows.start,) * 2, (0, 0)), "edge"
    )
    labels = np.zeros((height, width + 1), np.int16)
    np.add.at(labels, (np.arange(height)[:, None], seams + 1), 1)
    labels = labels.cumsum(axis=1, dtype=np.int16)[:, :-1]
    ys, xs = np.nonzero(solid)
    labels, costs = _with_dots_apart(labels, np.pad(costs[kept], (1, 0)), solid, ys, xs)

    # A slice with only faint ink has no box, so it joins the one before it.
    inked = np.bincount(labels[ys, xs], minlength=len(costs)) > 0
    labels = np.maximum(inked.cumsum(dtype=np.int16) - 1, 0)[labels]
    owners, count = labels[ys, xs], int(inked.sum())
    boxes = np.tile([[width], [height], [0], [0]], count)
    for side, (extreme, values) in enumerate(
        [(np.minimum, xs), (np.minimum, ys), (np.maximum, xs + 1), (np.maximum, ys + 1)]
    ):
        extreme.at(boxes[side], owners, values)
    masses = np.bincount(owners, ink[ys, xs], count) / (255 * stroke * SIZE)
    inner_costs = costs[inked][1:]
    return Slices(
        labels,
        boxes.T,
        masses,
        np.pad(inner_costs, 1),
        _clearances(labels[rows], solid[rows], count),
    )
