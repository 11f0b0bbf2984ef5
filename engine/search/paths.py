"""Turn the guesses on a path into slots."""

import numpy as np

from ..arrays import Floats, Integers
from .kinds import KIND_OF, Kind
from .lattice import TERMS, Lattice
from .slots import Slot

_MOST_READINGS = 14
_TRUST_TERMS = [
    TERMS.index(name)
    for name in (
        "svm", "fit", "whole", "surely_whole", "screen", "outline", "reader", "reader_near",
        "skipped", "doubled", "is_digit", "is_letter", "is_rare", "is_sign", "is_punctuation",
    )
]  # fmt: skip


def trust_terms(lattice: Lattice, guesses: Integers) -> Floats:
    return lattice.terms[guesses][:, _TRUST_TERMS]


def slots_on_path(lattice: Lattice, scores: Floats, path: Integers, trust: Floats) -> list[Slot]:
    bounds = lattice.owners.searchsorted(np.arange(len(lattice.looks) + 1))
    text_scores = np.where(KIND_OF[lattice.code_points] < Kind.CROSSED_OUT, scores, -np.inf)
    slots = []
    for guess, trusted in zip(
        path.tolist(), (trust_terms(lattice, path) @ trust).tolist(), strict=True
    ):
        owner = lattice.owners[guess]
        first, end = bounds[owner : owner + 2]
        best = first + np.argsort(-text_scores[first:end])[:_MOST_READINGS]
        best = best[text_scores[best] > -np.inf]
        if guess not in best and text_scores[guess] > -np.inf:
            best[-1] = guess
        text = chr(lattice.code_points[guess])
        slots.append(
            Slot(lattice.looks[owner], lattice.code_points[best], scores[best], trusted, text)
        )
    return slots
