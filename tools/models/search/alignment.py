"""Forced alignment: give the characters of a real page's label their boxes, by the best path."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from tengxie.engine.core.alphabet import CROSSED_OUT, FULL_WIDTH, code_points_of
from tengxie.engine.core.arrays import Floats, Integers
from tengxie.engine.core.geometry import transform_points
from tengxie.engine.core.kinds import KIND_OF, Kind
from tengxie.engine.decoding.lattice import Lattice
from tengxie.engine.decoding.score_features import SCORE_FEATURES

from .examples import TuningPage, same_mark

_BONUS, _MISSING, _UNWRITTEN = (
    8.0,
    -5.0,
    -6.0,
)  # for a reading; for one not among the edges; for no ink
_LEAST_FOUND, _HEAVY = 0.8, 1.6
_SURE = 2.7  # of 3, from both scorers


def label_codes(label: str) -> Integers:
    spelt = "".join(label.split()).translate(str.maketrans(FULL_WIDTH | {"\ufffd": CROSSED_OUT}))
    return code_points_of(spelt)


def align(
    lattices: Sequence[Lattice], scores: Sequence[Floats], label: Integers
) -> list[list[tuple[int, int]]]:
    """For each line, its candidates on the path, each with its index in the label or -1 for noise."""
    steps, wanted = np.arange(len(label) + 1), same_mark(label)
    totals, trails = _UNWRITTEN * steps, []
    for lattice, score in zip(lattices, scores, strict=True):
        firsts, ends = lattice.candidates.firsts, lattice.candidates.ends
        best = np.full((ends.max() + 1, len(steps)), -np.inf)
        came_by, came_from = np.zeros((2, *best.shape), int)
        best[0], codes, kinds = totals, same_mark(lattice.code_points), KIND_OF[lattice.code_points]
        bounds = lattice.owners.searchsorted(np.arange(len(firsts) + 1))
        for index, (first, end) in enumerate(zip(firsts, ends, strict=True)):
            own = np.s_[bounds[index] : bounds[index + 1]]
            is_noise = kinds[own] == Kind.NOISE
            otherwise = min(0, score[own][~is_noise].max()) + _MISSING
            readings = np.where(codes[own] == wanted[:, None], score[own] + _BONUS, otherwise).max(
                axis=1
            )
            # Characters of the label may be passed over first.
            lifted = best[first] - _UNWRITTEN * steps
            reached = np.maximum.accumulate(lifted)
            sources = np.maximum.accumulate(np.where(lifted == reached, steps, 0))
            as_text = np.append([-np.inf], (reached + _UNWRITTEN * steps)[:-1] + readings)
            as_noise = best[first] + score[own][kinds[own] >= Kind.CROSSED_OUT].max()
            for total, by, source in (
                (as_text, index, np.append([0], sources[:-1])),
                (as_noise, ~index, steps),
            ):
                better = total > best[end]
                best[end, better], came_by[end, better], came_from[end, better] = (
                    total[better],
                    by,
                    source[better],
                )
        totals = best[-1]
        trails.append((came_by, came_from))
    at, paths = int((totals - _UNWRITTEN * steps).argmax()), []
    for lattice, (came_by, came_from) in zip(lattices[::-1], trails[::-1], strict=True):
        node, path = len(came_by) - 1, []
        while node:
            by = came_by[node, at]
            path.append((by, at - 1) if by >= 0 else (~by, -1))
            node, at = lattice.candidates.firsts[path[-1][0]], came_from[node, at]
        paths.append(path[::-1])
    return paths[::-1]


def _is_sound(lattice: Lattice, path: list[tuple[int, int]], label: Integers) -> bool:
    """Lines that are not labelled, or where the label corrects the writer, must not be learnt from."""
    text = [(candidate, label[at]) for candidate, at in path if at >= 0]
    noise = [candidate for candidate, at in path if at < 0]
    odds = lattice.features[:, [SCORE_FEATURES.index(each) for each in ("svm_odds", "reader_odds")]]
    is_sure, codes, found = odds.min(axis=1) > _SURE, same_mark(lattice.code_points), 0
    for candidate, code in text:
        own = lattice.owners == candidate
        is_right = codes[own] == same_mark(code)
        found += bool(is_right.any())
        if (is_sure[own] & ~is_right).any() and KIND_OF[code] == Kind.COMMON:
            return False
    is_heavy = lattice.candidates.masses[noise].max(initial=0) > _HEAVY
    return (
        found > _LEAST_FOUND * len(text)
        and not is_heavy
        and not is_sure[np.isin(lattice.owners, noise)].any()
    )


def aligned(
    page: TuningPage, label: str, lattices: Sequence[Lattice], weights: Floats
) -> TuningPage:
    """With its true boxes, and with only the lines of which the alignment is sure."""
    codes, kept, boxes, truths = label_codes(label), [], [np.zeros((0, 4))], list[int]()
    paths = align(lattices, [lattice.features @ weights for lattice in lattices], codes)
    for index, (lattice, path) in enumerate(zip(lattices, paths, strict=True)):
        if _is_sound(lattice, path, codes):
            kept.append(index)
            own = lattice.candidates.boxes[[candidate for candidate, at in path if at >= 0]]
            corners = transform_points(lattice.line_image.corners_of(own), page.to_picture)
            boxes.append(np.hstack([corners.min(axis=1), corners.max(axis=1)]))
            truths += [codes[at] for _, at in path if at >= 0]
    return replace(
        page,
        line_images=[page.line_images[at] for at in kept],
        frames=[page.frames[at] for at in kept],
        true_boxes=np.concatenate(boxes),
        true_code_points=np.array(truths, int),
    )
