"""Turn a map of probabilities into the curves that run across it."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..core.arrays import Floats, Integers


@dataclass(frozen=True)
class Curve:
    """A point for each column that it passes, in pixels of the map."""

    xs: Integers
    ys: Floats
    strengths: Floats  # the highest probability in each column

    def sample(self, values: Floats) -> Floats:
        return values[self.ys.astype(int), self.xs]


def _chains(run_of: Integers, count: int) -> Integers:
    """Number the chains of runs that touch from column to column. A fork ends a chain."""
    before, after = run_of[:-1].ravel(), run_of[1:].ravel()
    touching = (before > 0) & (after > 0)
    pairs = np.unique((before[touching] - 1).astype(np.int64) * count + after[touching] - 1)
    firsts, seconds = np.divmod(pairs, count)
    single = (np.bincount(firsts)[firsts] == 1) & (np.bincount(seconds)[seconds] == 1)
    heads = np.arange(count)
    heads[seconds[single]] = firsts[single]
    for _ in range(len(run_of).bit_length()):
        heads = heads[heads]
    return heads


def trace_curves(probabilities: Floats, threshold: float) -> list[Curve]:
    columns = cv2.copyMakeBorder(cv2.transpose(probabilities), 0, 0, 1, 0, cv2.BORDER_CONSTANT)
    places = np.flatnonzero(columns > threshold)
    if not len(places):
        return []
    begins = np.diff(places, prepend=-2) > 1
    starts, values = np.flatnonzero(begins), columns.ravel()[places]
    run_of = np.zeros(columns.shape, np.int32)
    run_of.ravel()[places] = begins.cumsum()
    xs, ys = np.divmod(places, columns.shape[1])
    weights = values - 0.9 * threshold
    middles = np.add.reduceat(weights * (ys - 0.5), starts) / np.add.reduceat(weights, starts)
    peaks, chains = np.maximum.reduceat(values, starts), _chains(run_of, len(starts))
    order = chains.argsort(kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(chains[order])) + 1)
    return [Curve(xs[starts[runs]], middles[runs], peaks[runs]) for runs in groups if len(runs) > 1]


def _end_of(curve: Curve, reach: float, last: bool) -> tuple[float, float, float, float]:
    """Its place and slope at one end, and how far that slope can be trusted."""
    x = curve.xs[-1 if last else 0]
    near = np.abs(curve.xs - x) <= 5 * reach
    xs, ys = curve.xs[near] - x, curve.ys[near]
    offsets = xs - xs.mean()
    spread = float(offsets @ offsets)
    slope = offsets @ ys / (spread + len(xs) * 0.1 * reach**2)
    return x, ys.mean() - slope * xs.mean(), slope, spread + 1


def continuations(
    curves: list[Curve], sizes: Floats, widest_gap: float, widest_step: float
) -> list[tuple[int, int]]:
    """Pairs in which the second curve carries on from the first, best first. Limits are in `sizes`."""
    pairs = list(zip(curves, sizes.tolist(), strict=True))
    x, y, slope, trust = np.array([_end_of(*each, last=True) for each in pairs]).T
    next_x, next_y, next_slope, next_trust = np.array(
        [_end_of(*each, last=False) for each in pairs]
    ).T
    found = []
    for first, curve in enumerate(curves):
        gaps, size = next_x - x[first], np.maximum(sizes, sizes[first])
        slopes = (slope[first] * trust[first] + next_slope * next_trust) / (
            trust[first] + next_trust
        )
        steps = np.abs(y[first] + slopes * gaps - next_y) / size
        fits = (gaps > -size) & (gaps < widest_gap * size) & (steps < widest_step)
        fits &= (next_x > curve.xs[0]) & (x > x[first])
        costs = np.abs(gaps) / size + 4 * steps
        found += [(costs[second], first, second) for second in np.flatnonzero(fits).tolist()]
    return [(first, second) for _, first, second in sorted(found)]


def joined(curves: list[Curve], pairs: list[tuple[int, int]]) -> list[Curve]:
    """Each end is given to the first pair that asks for it."""
    following: dict[int, int] = {}
    taken: set[int] = set()
    for first, second in pairs:
        if first not in following and second not in taken:
            following[first] = second
            taken.add(second)
    whole = []
    for index in (index for index in range(len(curves)) if index not in taken):
        parts = [curves[index]]
        while index in following:
            parts.append(curves[index := following[index]])
        xs, kept = np.unique(np.concatenate([each.xs for each in parts]), return_index=True)
        ys = np.concatenate([each.ys for each in parts])[kept]
        whole.append(Curve(xs, ys, np.concatenate([each.strengths for each in parts])[kept]))
    return whole


def smoothed(curve: Curve, reach: float) -> Floats:
    """Points about `reach` apart, on straight fits to the curve around each."""
    first, last = curve.xs[0], curve.xs[-1] + 1
    xs = np.linspace(first, last, max(2, round((last - first) / reach) + 1))
    offsets = (curve.xs + 0.5 - xs[:, None]) / reach
    weights = (np.exp(-np.square(offsets) / 6) + 1e-9) * curve.strengths
    weights /= weights.sum(axis=1, keepdims=True)
    middles, levels = (weights * offsets).sum(axis=1), weights @ curve.ys
    offsets -= middles[:, None]
    # Too short a curve cannot show its slope, so the fit is pulled towards level.
    slopes = (weights * offsets) @ curve.ys / ((weights * np.square(offsets)).sum(axis=1) + 0.15)
    return np.column_stack([xs, levels - slopes * middles])
