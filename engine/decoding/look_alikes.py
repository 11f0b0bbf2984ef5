"""Boxes that look alike support one reading."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Integers, find_sorted
from ..core.kinds import KIND_OF, Kind, are_chinese
from ..language.ngram import LanguageModel
from .lattice import CODE_POINT_BITS, Lattice
from .rescoring import Rescored

LOOK_ALIKE_FEATURES = ("alike", "unlike", "pooled", "as_wide")
_LEAST_LIKENESS = 0.45  # cosine of two embeddings
_HINTS = 8  # readings of each example that carry its context's opinion


@dataclass(frozen=True)
class Examples:
    """Characters already read in the same document."""

    embeddings: Floats
    code_points: Integers
    confidences: Floats
    rows: Integers  # -1 for those on other pages
    middles: Floats  # on their row's line image
    usual_width: float  # of this writer's Chinese characters on a line image
    hinted: Integers  # example x _HINTS code points; only for examples on this page
    hints: Floats  # how many times likelier the text around the example makes each of them


def context_hints(
    rescorings: Sequence[Rescored], language: LanguageModel, weight: float
) -> tuple[Integers, Floats]:
    hinted, hints = np.zeros((len(rescorings), _HINTS), int), np.zeros((len(rescorings), _HINTS))
    for index, rescored in enumerate(rescorings):
        segment = rescored.segment
        usual = weight * language.log_frequency(segment.code_points)
        without, within = segment.scores / 2 + usual, segment.scores / 2 + rescored.fluencies
        ratios = (
            rescored.fluencies - usual + np.logaddexp.reduce(without) - np.logaddexp.reduce(within)
        )
        best = np.argsort(-within)[:_HINTS]
        hinted[index, : len(best)], hints[index, : len(best)] = (
            segment.code_points[best],
            np.exp(ratios[best]),
        )
    return hinted, hints


def _edges_for(
    lattice: Lattice, candidates: Integers, code_points: Integers
) -> tuple[Integers, Integers]:
    """The index of each such edge, and whether there is one."""
    edges = lattice.owners << CODE_POINT_BITS | lattice.code_points
    return find_sorted(edges, candidates << CODE_POINT_BITS | code_points)


def _pooled(lattice: Lattice, likeness: Floats, examples: Examples) -> Floats:
    """A writer repeats one odd form. No single sentence may give it away, but together they do."""
    candidates, others = np.nonzero(likeness[:, : len(examples.hints)])
    same = np.minimum(likeness[candidates, others] * 2.2, 0.9)[:, None]
    places, found = _edges_for(lattice, candidates[:, None], examples.hinted[others])
    support = np.log1p(same / (1 - same) * examples.hints[others])
    pooled = np.bincount(places[found], support[found], len(lattice.owners)).astype(float)
    pooled -= np.maximum.reduceat(pooled, lattice.owners.searchsorted(np.arange(len(likeness))))[
        lattice.owners
    ]
    return np.maximum(pooled, -12) * (KIND_OF[lattice.code_points] < Kind.CROSSED_OUT)


def _as_wide(lattice: Lattice, usual_width: float) -> Floats:
    """A sprawling writer's 飘 is as wide as a cramped writer's 票风."""
    boxes = lattice.candidates.boxes[lattice.owners]
    deviations = np.log((boxes[:, 2] - boxes[:, 0]) / usual_width) / 0.22
    return (1 - 2.5 * np.log1p(np.square(deviations) / 4)) * are_chinese(lattice.code_points)


def look_alike_features(lattice: Lattice, row: int, examples: Examples) -> Floats:
    """Edge x LOOK_ALIKE_FEATURES. The first two: likeness to boxes read the same, and otherwise."""
    likeness = np.maximum(lattice.embeddings @ examples.embeddings.T - _LEAST_LIKENESS, 0) / (
        1 - _LEAST_LIKENESS
    )
    lefts, rights = lattice.candidates.boxes[:, [0, 2]].T[..., None]
    margin = (rights - lefts) / 2
    own_ink = (lefts - margin < examples.middles) & (examples.middles < rights + margin)
    likeness[own_ink & (examples.rows == row)] = 0
    pooled = _pooled(lattice, likeness, examples)

    likeness *= examples.confidences
    candidates, others = np.nonzero(likeness)
    places, found = _edges_for(lattice, candidates, examples.code_points[others])
    alike = np.zeros(len(lattice.owners))
    np.maximum.at(alike, places[found], likeness[candidates, others][found])
    unlike = likeness.max(axis=1, initial=0)[lattice.owners] - alike
    return np.column_stack([alike, unlike, pooled, _as_wide(lattice, examples.usual_width)])
