"""Boxes that look alike support one reading."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers, find_sorted
from ..language.model import LanguageModel
from .kinds import KIND_OF, Kind, are_chinese
from .lattice import CODE_POINT_BITS, Lattice
from .review import Verdict

ALIKE_TERMS = ("alike", "unlike", "pooled", "as_wide")
_LEAST_LIKENESS = 0.45  # cosine of two looks
_HINTS = 8  # readings of each example that carry its context's opinion


@dataclass(frozen=True)
class Examples:
    """Characters already read in the same document."""

    looks: Floats
    code_points: Integers
    confidences: Floats
    rows: Integers  # -1 for those on other pages
    middles: Floats  # on their row's strip
    usual_width: float  # of this writer's Chinese characters on a strip
    hinted: Integers  # example x _HINTS code points; only for examples on this page
    hints: Floats  # how many times likelier the text around the example makes each of them


def context_hints(
    verdicts: Sequence[Verdict], language: LanguageModel, weight: float
) -> tuple[Integers, Floats]:
    hinted, hints = np.zeros((len(verdicts), _HINTS), int), np.zeros((len(verdicts), _HINTS))
    for index, verdict in enumerate(verdicts):
        slot = verdict.slot
        usual = weight * language.log_frequency(slot.code_points)
        without, within = slot.scores / 2 + usual, slot.scores / 2 + verdict.fluencies
        ratios = (
            verdict.fluencies - usual + np.logaddexp.reduce(without) - np.logaddexp.reduce(within)
        )
        best = np.argsort(-within)[:_HINTS]
        hinted[index, : len(best)], hints[index, : len(best)] = (
            slot.code_points[best],
            np.exp(ratios[best]),
        )
    return hinted, hints


def _guesses_for(
    lattice: Lattice, candidates: Integers, code_points: Integers
) -> tuple[Integers, Integers]:
    """The index of each such guess, and whether there is one."""
    guesses = lattice.owners << CODE_POINT_BITS | lattice.code_points
    return find_sorted(guesses, candidates << CODE_POINT_BITS | code_points)


def _pooled(lattice: Lattice, likeness: Floats, examples: Examples) -> Floats:
    """A writer repeats one odd form. No single sentence may give it away, but together they do."""
    candidates, others = np.nonzero(likeness[:, : len(examples.hints)])
    same = np.minimum(likeness[candidates, others] * 2.2, 0.9)[:, None]
    places, found = _guesses_for(lattice, candidates[:, None], examples.hinted[others])
    support = np.log1p(same / (1 - same) * examples.hints[others])
    pooled = np.bincount(places[found], support[found], len(lattice.owners)).astype(float)
    pooled -= np.maximum.reduceat(pooled, lattice.owners.searchsorted(np.arange(len(likeness))))[
        lattice.owners
    ]
    return np.maximum(pooled, -12) * (KIND_OF[lattice.code_points] < Kind.CROSSED_OUT)


def _as_wide(lattice: Lattice, usual_width: float) -> Floats:
    """A sprawling hand's 飘 is as wide as a cramped hand's 票风."""
    boxes = lattice.candidates.boxes[lattice.owners]
    deviations = np.log((boxes[:, 2] - boxes[:, 0]) / usual_width) / 0.22
    return (1 - 2.5 * np.log1p(np.square(deviations) / 4)) * are_chinese(lattice.code_points)


def alike_terms(lattice: Lattice, row: int, examples: Examples) -> Floats:
    """Guess x ALIKE_TERMS. The first two: its likeness to boxes read the same way, and otherwise."""
    likeness = np.maximum(lattice.looks @ examples.looks.T - _LEAST_LIKENESS, 0) / (
        1 - _LEAST_LIKENESS
    )
    lefts, rights = lattice.candidates.boxes[:, [0, 2]].T[..., None]
    margin = (rights - lefts) / 2
    own_ink = (lefts - margin < examples.middles) & (examples.middles < rights + margin)
    likeness[own_ink & (examples.rows == row)] = 0
    pooled = _pooled(lattice, likeness, examples)

    likeness *= examples.confidences
    candidates, others = np.nonzero(likeness)
    places, found = _guesses_for(lattice, candidates, examples.code_points[others])
    alike = np.zeros(len(lattice.owners))
    np.maximum.at(alike, places[found], likeness[candidates, others][found])
    unlike = likeness.max(axis=1, initial=0)[lattice.owners] - alike
    return np.column_stack([alike, unlike, pooled, _as_wide(lattice, examples.usual_width)])
