"""Turn the guesses on a path into slots."""

import numpy as np

from ..arrays import Floats, Integers
from .candidates import outlines_of
from .kinds import KIND_OF, Kind
from .lattice import Lattice
from .slots import Slot
from .terms import TERMS

_MOST_READINGS = 18
_NOTICEABLE_MASS = 1.6
_CLEARLY_NOT_TEXT = 4.0
_TRUST_TERMS = [
    TERMS.index(name)
    for name in (
        "svm", "fit", "whole", "surely_whole", "screen", "outline", "reader", "reader_near",
        "skipped", "doubled", "is_digit", "is_letter", "is_rare", "is_sign", "is_punctuation",
    )
]  # fmt: skip


def without_dirt(lattice: Lattice, path: Integers) -> Integers:
    """Noise keeps its box only if it is heavy, or might be a lost zero of the number beside it."""
    kinds, candidates = (
        KIND_OF[lattice.code_points[path]],
        lattice.candidates.take(lattice.owners[path]),
    )
    is_digit = np.pad(kinds == Kind.DIGIT, 1)
    widths, heights, drops = outlines_of(candidates.boxes).T
    like_a_digit = (heights > 0.25) & ((widths > 0.2) | (heights > 0.5)) & (np.abs(drops) < 0.3)
    # Between digits, even a dot or a dash changes the number.
    between_digits = is_digit[:-2] & is_digit[2:] & (candidates.masses > 0.05)
    beside_digit = like_a_digit & (is_digit[:-2] | is_digit[2:])
    noticeable = (candidates.masses > _NOTICEABLE_MASS) | beside_digit | between_digits
    return path[(kinds != Kind.NOISE) | noticeable]


def trust_terms(lattice: Lattice, guesses: Integers) -> Floats:
    return lattice.terms[guesses][:, _TRUST_TERMS]


def slots_on_path(lattice: Lattice, scores: Floats, path: Integers, trust: Floats) -> list[Slot]:
    bounds = lattice.owners.searchsorted(np.arange(len(lattice.looks) + 1))
    text_scores = np.where(KIND_OF[lattice.code_points] < Kind.CROSSED_OUT, scores, -np.inf)
    # A digit's box in which the line reader saw two characters may have swallowed one.
    extra = np.maximum(lattice.candidates.counts[lattice.owners[path]] - 1.3, 0)
    is_digit = KIND_OF[lattice.code_points[path]] == Kind.DIGIT
    trusts = trust_terms(lattice, path) @ trust - 15 * extra * is_digit
    # A light cross leaves a character legible, so the SVM's suspicion of one must at least be shown.
    crossed = (KIND_OF[lattice.code_points] == Kind.CROSSED_OUT) & (
        lattice.terms[:, TERMS.index("svm")] > -4
    )
    trusts -= 5 * np.isin(lattice.owners[path], lattice.owners[crossed])
    slots = []
    for guess, trusted in zip(path.tolist(), trusts.tolist(), strict=True):
        owner = lattice.owners[guess]
        first, end = bounds[owner : owner + 2]
        best = first + np.argsort(-text_scores[first:end])[:_MOST_READINGS]
        best = best[text_scores[best] > -np.inf]
        if guess not in best and text_scores[guess] > -np.inf:
            best[-1] = guess
        if text_scores[guess] == -np.inf:  # left out; trusted only if no reading comes near
            trusted = float(scores[guess] - scores[best[0]]) - _CLEARLY_NOT_TEXT
        text = chr(lattice.code_points[guess])
        slots.append(
            Slot(lattice.looks[owner], lattice.code_points[best], scores[best], trusted, text)
        )
    return slots
