"""Harvested ink, drawn so that rare and hard characters come up more often than in prose."""

from collections.abc import Sequence

import numpy as np
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.characters.glyphs import normalise_glyph
from tengxie.engine.core.alphabet import code_points_of
from tengxie.engine.core.arrays import Floats, Ink, Integers, log_softmax

from ..sources import Sources, Split
from .harvest import harvest

_WEIGHTS = {"essays": 1, "casia-pages": 4}  # of a sample; adults' writing is scarce
_EVENING = 0.35  # a class's share goes with its count to the power of 1 less this
_EASY = 0.3  # the weight of a sample that the shipped SVM is sure of; one that it misses has 1 more


def _misses(inks: Sequence[Ink], labels: Sequence[str]) -> Floats:
    classifier, misses = Classifier(), []
    known = classifier.class_of[code_points_of("".join(labels))]
    for start in range(0, len(inks), 2048):
        glyphs = np.stack([normalise_glyph(ink) for ink in inks[start : start + 2048]])
        odds = np.exp(log_softmax(classifier.scores(classifier.features(glyphs))))
        misses.append(1 - odds[np.arange(len(odds)), known[start : start + 2048]])
    return np.concatenate(misses)


class RealSamples:
    def __init__(self, sources: Sources, classes: str) -> None:
        index_of = {label: index for index, label in enumerate(classes)}
        labels, self.inks, weights = zip(
            *(
                (label, ink, weight)
                for name, weight in _WEIGHTS.items()
                for label, ink in harvest(sources, Split.TRAIN, name)
                if label in index_of
            ),
            strict=True,
        )
        self.labels = np.array([index_of[label] for label in labels])
        counts = np.bincount(self.labels)[self.labels]
        # Wrong cuts and marks are many, but also of many shapes.
        evened = np.minimum(counts, len(counts) // 200 + 1) ** -_EVENING
        shares = weights * evened * (_EASY + _misses(self.inks, labels))
        self._bounds = np.cumsum(shares) / shares.sum()
        self.prior = np.bincount(self.labels, shares, len(classes)) / shares.sum()

    def draw(self, count: int, rng: np.random.Generator) -> Integers:
        return self._bounds[:-1].searchsorted(rng.random(count))
