"""Tuning pages as lattices, with what each edge would gain."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.arrays import Floats, Integers, Mask
from tengxie.engine.core.kinds import KIND_OF, Kind
from tengxie.engine.core.parallel import in_order
from tengxie.engine.core.perceptron import Perceptron
from tengxie.engine.decoding.lattice import Lattice, best_of_each
from tengxie.engine.decoding.scorers import Scorers
from tengxie.engine.decoding.writer_adapter import WriterAdapter
from tengxie.engine.language.ngram import LanguageModel

from .examples import TuningPage, same_mark

MENDABLE = 0.3  # less than any right reading gains


@dataclass(frozen=True)
class Example:
    lattices: list[Lattice]
    gains: list[Floats]  # for each edge, about how many errors it saves over leaving its ink out
    truths: list[Integers]  # for each edge, the true character that it lies on
    true_code_points: Integers
    weight: float


def _hold_anchors(lattice: Lattice, truths: Integers, overlaps: Floats) -> Mask:
    """Whether each candidate has the middle slice of its true character, which no path can take twice.

    Otherwise two halves that both read right would gain more than the whole.
    """
    candidates, before = lattice.candidates, np.append([0], lattice.slices.masses.cumsum())
    best = best_of_each(truths, overlaps, 1)
    middles = (before[candidates.firsts[best]] + before[candidates.ends[best]]) / 2
    anchors = (before.searchsorted(middles) - 1)[truths[best].searchsorted(truths)]
    return (candidates.firsts <= anchors) & (anchors < candidates.ends)


def _gains(page: TuningPage, lattice: Lattice, truths: Integers, overlaps: Floats) -> Floats:
    """`truths` and `overlaps` are the candidates'."""
    overlaps = (overlaps * _hold_anchors(lattice, truths, overlaps))[lattice.owners]
    truths = truths[lattice.owners]
    right = same_mark(page.true_code_points[truths]) == same_mark(lattice.code_points)
    kinds, true_kinds = KIND_OF[lattice.code_points], KIND_OF[page.true_code_points[truths]]
    is_mark, true_mark = (
        np.isin(each, (Kind.PUNCTUATION, Kind.SIGN)) for each in (kinds, true_kinds)
    )
    in_number = (
        np.convolve(KIND_OF[page.true_code_points] == Kind.DIGIT, [1, 1, 1], "full")[1:-1] > 0
    )
    worth = np.where(
        true_kinds == Kind.CROSSED_OUT,
        0.7,
        1 + (in_number[truths] & (true_kinds != Kind.COMMON)) / 2,
    )
    # A wrong character in the right box beats none: it is marked, and one key puts it right.
    mendable = (
        (overlaps > 0.55)
        & (is_mark == true_mark)
        & (np.maximum(kinds, true_kinds) < Kind.CROSSED_OUT)
    )
    gains = np.where(
        right & (overlaps > 0.35),
        np.minimum(1, 0.25 + overlaps) * worth,
        np.where(mendable, MENDABLE, -0.7),
    )
    return np.where(kinds == Kind.NOISE, 0, gains)


def lattices_of(
    classifier: Classifier, language: LanguageModel, pruner: Perceptron, with_reader: bool
) -> Callable[[TuningPage], list[Lattice]]:
    scorers = Scorers(classifier, language, pruner, None)
    return lambda page: [
        scorers.lattice(line_image, frames if with_reader else None, WriterAdapter())
        for line_image, frames in zip(page.line_images, page.frames, strict=True)
    ]


def make_examples(
    pages: list[TuningPage], lattices: Callable[[TuningPage], list[Lattice]]
) -> list[Example]:
    def example(page: TuningPage) -> Example:
        own, gains, truths = lattices(page), [], []
        for lattice in own:
            matches, overlaps = page.match(lattice.line_image, lattice.candidates.boxes)
            truths.append(matches[lattice.owners])
            gains.append(_gains(page, lattice, matches, overlaps))
        return Example(own, gains, truths, page.true_code_points, page.weight)

    return [each.result() for each in in_order(example, pages)]
