"""Boxes that look alike support one reading."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from .lattice import Lattice

ALIKE_TERMS = ("alike", "unlike")
_LEAST_LIKENESS = 0.45  # cosine of two looks


@dataclass(frozen=True)
class Examples:
    """Characters already read in the same document."""

    looks: Floats
    code_points: Integers
    confidences: Floats
    rows: Integers  # -1 for those on other pages
    middles: Floats  # on their row's strip


def alike_terms(lattice: Lattice, row: int, examples: Examples) -> Floats:
    """For each guess, how like its box is to others read the same way, and to those read otherwise."""
    likeness = np.maximum(lattice.looks @ examples.looks.T - _LEAST_LIKENESS, 0)
    likeness *= examples.confidences / (1 - _LEAST_LIKENESS)
    lefts, rights = lattice.candidates.boxes[:, [0, 2]].T[..., None]
    margin = (rights - lefts) / 2
    likeness[
        (examples.rows == row)
        & (lefts - margin < examples.middles)
        & (examples.middles < rights + margin)
    ] = 0
    candidates, others = np.nonzero(likeness)
    guesses = lattice.owners << 21 | lattice.code_points
    wanted = candidates << 21 | examples.code_points[others]
    places = np.minimum(guesses.searchsorted(wanted), len(guesses) - 1)
    found = guesses[places] == wanted
    alike = np.zeros(len(guesses))
    np.maximum.at(alike, places[found], likeness[candidates, others][found])
    return np.column_stack([alike, likeness.max(axis=1, initial=0)[lattice.owners] - alike])
