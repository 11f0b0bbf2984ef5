"""Runs of slices that might be one character, pruned cheaply before the network sees them."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from ..characters.glyphs import normalise_glyph
from ..core.arrays import Floats, Ink, Integers
from ..lines.reader import Frames
from ..segmentation.line_images import LineImage
from ..segmentation.networks import LINE_HEIGHT
from ..segmentation.page import SIZE
from .cuts import Slices
from .marginals import max_marginals

_WIDEST, _MOST_SLICES, _WIDEST_GAP = 2.0, 11, 0.6


@dataclass(frozen=True)
class Candidates:
    firsts: Integers  # slices
    ends: Integers  # one past the last slice
    boxes: Integers  # on the line image
    spans: Floats  # the columns that each one claims, with part of the gaps beside it
    masses: Floats
    counts: Floats  # of the line reader's peaks within each span
    near_counts: Floats  # the same, with digits and marks that it may have placed a frame off
    gaps: Floats  # before and after, in character sizes
    geometric_features: Floats  # what the pruner judges

    def take(self, chosen: Integers) -> Self:
        return type(self)(*(getattr(self, each.name)[chosen] for each in fields(self)))


def outlines_of(boxes: Integers) -> Floats:
    """Width, height and drop of the middle below the line's, in character sizes."""
    left, top, right, bottom = boxes.T
    return np.column_stack([right - left, bottom - top, (top + bottom - LINE_HEIGHT) / 2]) / SIZE


def _dots_at_ends(slices: Slices, gaps: Floats, firsts: Integers, ends: Integers) -> list[Floats]:
    """How much each run's last and first slice look like a pause that it has swallowed."""
    widths, heights, drops = outlines_of(slices.boxes).T
    is_small = np.clip(2.5 - 5 * np.maximum(widths, heights), 0, 1) * np.clip(0.5 + 4 * drops, 0, 2)
    is_loose, lasts = slices.are_loose * 1.0, ends - 1
    last, first = (
        is_small[at] * is_loose[cut] * (ends - firsts > 1)
        for at, cut in ((lasts, lasts), (firsts, firsts + 1))
    )
    room = np.clip(gaps, -0.2, 0.6) * 3
    apart = 3 * np.sqrt(slices.clearances)
    return [
        *(last * each for each in (1, room[ends], room[lasts], apart[lasts])),
        *(first * each for each in (1, room[firsts + 1], apart[firsts + 1])),
    ]


def list_candidates(slices: Slices, frames: Frames | None, whole: bool = False) -> Candidates:
    """Every run narrow enough for a character; or, if `whole`, the one run of all slices."""
    count = len(slices.boxes)
    lengths = np.arange(1, (count if whole else _MOST_SLICES) + 1)
    firsts, ends = np.broadcast_arrays(
        np.arange(count)[:, None], np.arange(count)[:, None] + lengths
    )
    lasts = np.minimum(ends, count) - 1
    boxes = np.concatenate(
        [
            np.minimum.accumulate(slices.boxes[lasts, :2], 1),
            np.maximum.accumulate(slices.boxes[lasts, 2:], 1),
        ],
        2,
    )
    reached = np.maximum.accumulate(slices.boxes[:, 2])
    resumed = np.minimum.accumulate(slices.boxes[::-1, 0])[::-1]
    gaps = np.pad((resumed[1:] - reached[:-1]) / SIZE, 1, constant_values=1)
    inner_gaps = np.maximum.accumulate(np.where(lengths > 1, gaps[lasts], -0.3), 1)
    inner_costs = np.minimum.accumulate(np.where(lengths > 1, slices.cut_costs[lasts], 3), 1)
    inner_clearances = np.maximum.accumulate(np.where(lengths > 1, slices.clearances[lasts], 0), 1)
    narrow = (boxes[..., 2] - boxes[..., 0] < _WIDEST * SIZE) & (inner_gaps < _WIDEST_GAP)
    keep = (ends <= count) & (lengths == count if whole else narrow | (lengths == 1))
    firsts, ends, boxes = firsts[keep], ends[keep], boxes[keep]

    slack = np.minimum(gaps / 2, 0.3) * SIZE
    spans = np.column_stack([resumed[firsts] - slack[firsts], reached[ends - 1] + slack[ends]])
    mass_before = np.append([0], slices.masses.cumsum())
    masses = mass_before[ends] - mass_before[firsts]
    outlines = outlines_of(boxes)
    geometric_features = [
        *outlines.T,
        np.log(outlines[:, 0] / outlines[:, 1]),
        np.sqrt(masses) / 2,
        (ends - firsts) / 4,
        inner_gaps[keep] * 3,
        np.sqrt(inner_costs[keep]),
        *(np.minimum(gaps[side], 0.6) * 3 for side in (firsts, ends)),
        *(np.sqrt(slices.cut_costs[side]) for side in (firsts, ends)),
        3 * np.sqrt(inner_clearances[keep]),
        *(3 * np.sqrt(slices.clearances[side]) for side in (firsts, ends)),
        np.full(len(firsts), np.clip(gaps[1:], 0, 0.6).sum() / (reached[-1] / SIZE) * 3),
        *_dots_at_ends(slices, gaps, firsts, ends),
    ]
    counts = near_counts = np.ones(len(firsts))
    if frames is not None:
        counts = frames.count_between(*spans.T)
        near_counts = frames.count_between(spans[:, 0], spans[:, 1], leniently=True)
        middles, reach = spans.mean(axis=1), np.maximum(outlines[:, 0], 0.5) * SIZE / 4
        geometric_features += [
            counts,
            near_counts,
            frames.count_between(middles - reach, middles + reach),
        ]
        geometric_features += [
            frames.count_between(side - 0.2 * SIZE, side + 0.2 * SIZE) for side in spans.T
        ]
        geometric_features += list(frames.kinds_around(spans.mean(axis=1)).T)
        geometric_features += [
            frames.marks_between(*spans.T),
            frames.certainty_between(*spans.T),
            np.full(len(firsts), frames.clarity),
            *(frames.distance_to_border(side) for side in spans.T),
        ]
    sides = np.column_stack([gaps[firsts], gaps[ends]])
    return Candidates(
        firsts,
        ends,
        boxes,
        spans,
        masses,
        counts,
        near_counts,
        sides,
        np.column_stack(geometric_features),
    )


def prune(candidates: Candidates, odds: Floats, slack: Floats) -> Integers:
    """The candidates on some path whose odds are within their `slack` of the best path's."""
    as_noise = np.where(
        candidates.ends - candidates.firsts == 1, -1 - 4 * candidates.masses, -np.inf
    )
    if len(odds) == 1:
        return np.zeros(1, int)
    gains = np.maximum(np.minimum(odds, 2), as_noise)
    through = max_marginals(candidates.firsts, candidates.ends, gains)
    kept = through >= through.max() - slack
    edges, count = (
        np.column_stack([candidates.firsts, candidates.ends]).tolist(),
        candidates.ends.max(),
    )
    # With uneven slack a candidate may lose the neighbours that led to it, and lie on no path.
    reached, leads_on = {0}, {count}
    for index in np.flatnonzero(kept).tolist():
        if edges[index][0] in reached:
            reached.add(edges[index][1])
    for index in np.flatnonzero(kept)[::-1].tolist():
        first, end = edges[index]
        kept[index] = first in reached and end in leads_on
        if kept[index]:
            leads_on.add(first)
    return np.flatnonzero(kept)


def inks_of(line_image: LineImage, slices: Slices, candidates: Candidates) -> list[Ink]:
    """Each candidate's own ink, upright."""
    inks = []
    runs = zip(
        candidates.firsts.tolist(), candidates.ends.tolist(), candidates.boxes.tolist(), strict=True
    )
    for first, end, (left, top, right, bottom) in runs:
        area = np.s_[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2]
        owners = slices.labels[area]
        ink = line_image.ink[area] * ((owners >= first) & (owners < end))
        inks.append(np.rot90(ink, -1).copy() if line_image.columns else ink)
    return inks


def glyphs_of(line_image: LineImage, slices: Slices, candidates: Candidates) -> Ink:
    return np.stack([normalise_glyph(ink) for ink in inks_of(line_image, slices, candidates)])
