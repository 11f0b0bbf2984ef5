"""Trace the rows of writing on a normalised page, and share out its ink among them."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Integers, Mask
from ..core.geometry import Box
from ..imaging.ink import SOLID, mask_of, pieces_of, rectangle

_COARSE_SIZE = 10  # pixels to a character where ridges are traced
_SPREADS_HIGH = 4.0  # standard deviations of a row's ink in the height of its characters


@dataclass(frozen=True)
class Row:
    """The inked pixels of one row."""

    xs: Integers
    ys: Integers


@dataclass
class _Ridge:
    xs: Integers
    ys: Floats
    strength: float

    def height_at(self, xs: Floats | float) -> Floats:
        return np.asarray(np.interp(xs, self.xs, self.ys))


def _trace_ridges(ink: Ink, shrink: float) -> list[_Ridge]:
    """Smeared sideways, each row becomes a ridge, however it slopes or touches the next."""
    height, width = (max(1, round(side / shrink)) for side in ink.shape)
    coarse = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)
    smear = cv2.GaussianBlur(coarse, (0, 0), sigmaX=12, sigmaY=2.7, borderType=cv2.BORDER_CONSTANT)
    crests = smear >= cv2.dilate(smear, rectangle(1, 9))
    crests &= smear > max(0.5, 0.09 * np.percentile(smear[crests], 85))
    count, labels = cv2.connectedComponents(cv2.dilate(crests.astype(np.uint8), rectangle(1, 3)))
    ys, xs = np.nonzero(crests)
    order = np.lexsort((xs, labels[ys, xs]))
    ys, xs = ys[order], xs[order]
    bounds = labels[ys, xs].searchsorted(np.arange(2, count))
    return [
        _Ridge(x, y.astype(float), float(smear[y, x].sum()))
        for x, y in zip(np.split(xs, bounds), np.split(ys, bounds), strict=True)
        if len(x) > 3
    ]


def _join(ridges: list[_Ridge]) -> list[_Ridge]:
    """Join ridges that carry on from each other, strongest first."""
    rows: list[_Ridge] = []
    for ridge in sorted(ridges, key=lambda each: -each.strength):
        # The ends of a ridge bend towards punctuation, so compare a little way in.
        trim = min(len(ridge.xs) // 3, _COARSE_SIZE)
        xs, ys = ridge.xs[trim : len(ridge.xs) - trim], ridge.ys[trim : len(ridge.ys) - trim]
        distances = []
        for row in rows:
            near = np.argsort(np.abs(xs - np.clip(xs, row.xs[0], row.xs[-1])), kind="stable")
            near = near[: max(2 * _COARSE_SIZE, ((xs >= row.xs[0]) & (xs <= row.xs[-1])).sum())]
            distances.append(np.abs(row.height_at(xs[near]) - ys[near]).mean())
        if not rows or min(distances) > 0.62 * _COARSE_SIZE:
            rows.append(_Ridge(xs, ys, ridge.strength))
            continue
        row = rows[int(np.argmin(distances))]
        new = ~np.isin(xs, row.xs)
        order = np.argsort(np.append(row.xs, xs[new]), kind="stable")
        row.xs, row.ys = np.append(row.xs, xs[new])[order], np.append(row.ys, ys[new])[order]
    return rows


def _nearest_rows(rows: list[_Ridge], xs: Floats, ys: Floats) -> tuple[Integers, Floats]:
    columns = np.arange(int(xs.max()) + 2)
    heights = np.array([row.height_at(columns) for row in rows], np.float32)
    beyond = np.array([np.abs(columns - np.clip(columns, row.xs[0], row.xs[-1])) for row in rows])
    levels = np.arange(2 * int(ys.max()) + 4, dtype=np.float32)[:, None] / 2
    distances = np.full((len(levels), len(columns)), np.inf, np.float32)
    nearest = np.zeros(distances.shape, np.int32)
    for index, (height, past) in enumerate(zip(heights, beyond, strict=True)):
        band = np.s_[max(0, int(2 * height.min()) - 60) : int(2 * height.max()) + 60]
        distance = np.abs(levels[band] - height) + np.float32(0.25) * np.maximum(0, past - 5)
        nearest[band][distance < distances[band]] = index
        np.minimum(distances[band], distance, out=distances[band])
    at = np.maximum(0, np.rint(2 * ys)).astype(int), np.maximum(0, np.rint(xs)).astype(int)
    return nearest[at], distances[at]


def _share_out(
    nearest: Integers, distances: Floats, pieces: Integers, count: int
) -> tuple[Integers, Integers]:
    """Give each piece whole to a row, unless it reaches the heart of two; and say which were whole."""
    piece_count = int(pieces.max()) + 1
    closeness = np.exp(-np.square(np.minimum(distances, 20) / (0.4 * _COARSE_SIZE)))
    votes = np.bincount(pieces * count + nearest, closeness, piece_count * count).reshape(-1, count)
    whole = (votes.max(axis=1) >= 0.88 * votes.sum(axis=1))[pieces]
    return np.where(whole, votes.argmax(axis=1)[pieces], nearest), whole


def _is_spurious(index: int, rows: list[_Ridge], xs: Floats, ys: Floats, whole: Integers) -> bool:
    """A ridge beside a stronger one, made of that row's tails or of the top of large characters."""
    if len(xs) == 0:
        return True
    middle_x, middle_y = float(np.median(xs)), float(np.median(ys))
    beside = (row for row in rows[:index] if row.xs[0] - 15 < middle_x < row.xs[-1] + 15)
    gap = min((abs(float(row.height_at(middle_x)) - middle_y) for row in beside), default=np.inf)
    if gap > 1.3 * _COARSE_SIZE:
        return False
    thin = min(np.ptp(ys), np.ptp(xs)) < 0.42 * _COARSE_SIZE
    return bool(thin or whole.mean() < (0.6 if gap < _COARSE_SIZE else 0.3))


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


def course_of(row: Row, ink: Ink, size: float) -> tuple[int, Floats, float]:
    """A row's first column, its middle at each column from there, and the size of its characters."""
    first = int(row.xs.min())
    weights = ink[row.ys, row.xs].astype(float)
    middles = _middle_line(row.xs - first, row.ys + 0.5, weights, size)
    # The median over stretches of the row ignores a blot, or a binder's ring, at one end.
    stretches = ((row.xs - first) / (2 * size)).astype(int)
    masses = np.bincount(stretches, weights) + 1e-6
    variances = (
        np.bincount(stretches, weights * np.square(row.ys + 0.5 - middles[row.xs - first])) / masses
    )
    spread = np.sqrt(np.percentile(variances, 55, weights=np.sqrt(masses), method="inverted_cdf"))
    return first, middles, _SPREADS_HIGH * float(spread)


def row_within(ink: Ink, box: Box | None = None) -> Row | None:
    """All the ink in a box as one row, or None if there is none."""
    whole = Box(0, 0, ink.shape[1], ink.shape[0])
    area = whole.intersection(box or whole)
    if (
        not area.area
        or (inside := ink[area.top : area.bottom, area.left : area.right]).max() <= SOLID
    ):
        return None
    ys, xs = np.nonzero(inside)
    return Row(xs + area.left, ys + area.top)


def _is_afloat(row: Row, pieces: Integers, ink: Ink, size: float) -> Mask:
    """For each pixel, whether its piece lies wholly above or below the row."""
    first, middles, own_size = course_of(row, ink, size)
    nearest = np.full(pieces.max() + 1, np.inf)
    np.minimum.at(nearest, pieces, np.abs(row.ys - middles[row.xs - first]))
    return nearest[pieces] > 0.47 * own_size


def _with_afterthoughts(
    rows: list[Row], afloat: list[Mask], shape: tuple[int, ...], size: float
) -> list[Row]:
    """Give a row of their own to small characters squeezed in between rows, which make no ridge."""
    between = np.zeros(shape, np.uint8)
    for row, loose in zip(rows, afloat, strict=True):
        between[row.ys[loose], row.xs[loose]] = 255
    labels, words = pieces_of(cv2.dilate(between, rectangle(0.25 * size, 0.15 * size)))
    large = (
        (words[:, 2] > 0.67 * size) & (words[:, 3] > 0.57 * size) & (words[:, 4] > size * size / 4)
    )
    if not large.any():
        return rows
    labels *= (mask_of(labels, large) & between) > 0
    added = [Row(*np.nonzero(labels == index + 1)[::-1]) for index in np.flatnonzero(large)]
    staying = ((row, labels[row.ys, row.xs] == 0) for row in rows)
    return added + [Row(row.xs[stays], row.ys[stays]) for row, stays in staying if stays.any()]


def find_rows(ink: Ink, size: float) -> list[Row]:
    """Rows from top to bottom."""
    shrink = size / _COARSE_SIZE
    if not cv2.hasNonZero(ink) or not (rows := _join(_trace_ridges(ink, shrink))):
        return []
    xs, ys = cv2.findNonZero(ink).reshape(-1, 2).T
    labels, _ = pieces_of(ink, 70)
    # The soft edge of a stroke goes with the stroke.
    pieces = cv2.dilate(labels.astype(np.float32), rectangle(5, 5))[ys, xs].astype(int)
    pieces = np.where(labels[ys, xs] > 0, labels[ys, xs], pieces)
    coarse_xs, coarse_ys = (xs + 0.5) / shrink - 0.5, (ys + 0.5) / shrink - 0.5
    for _ in range(2):
        nearest, distances = _nearest_rows(rows, coarse_xs, coarse_ys)
        owners, whole = _share_out(nearest, distances, pieces, len(rows))
        owners[(distances > 1.5 * _COARSE_SIZE) | (pieces == 0)] = -1
        order = owners.argsort(kind="stable")
        members = np.split(order, owners[order].searchsorted(np.arange(len(rows))))[1:]
        real = [
            row
            for index, (row, own) in enumerate(zip(rows, members, strict=True))
            if not _is_spurious(index, rows, coarse_xs[own], coarse_ys[own], whole[own])
        ]
        if len(real) in (len(rows), 0):
            break
        rows = real
    members = [own for own in members if len(own) > size * size / 40]
    found = [Row(xs[own], ys[own]) for own in members]
    afloat = [
        _is_afloat(row, pieces[own], ink, size) for row, own in zip(found, members, strict=True)
    ]
    return sorted(
        _with_afterthoughts(found, afloat, ink.shape, size), key=lambda row: float(row.ys.mean())
    )
