"""Let a user's own model speak in the search, about the ink that resembles what it was trained on."""

from dataclasses import dataclass

import numpy as np

from ..characters.classifier import Classifier
from ..characters.own_model import OwnModel
from ..core.arrays import Floats, Ink, Integers

_UNLIKE, _ALIKE = 0.45, 0.7  # cosines of two embeddings
_WEIGHT = 26.0


@dataclass(frozen=True)
class Opinion:
    """For each candidate, a reading and what to add to its score."""

    code_points: Integers
    bonuses: Floats


class OwnScorer:
    def __init__(self, model: OwnModel, classifier: Classifier) -> None:
        self._model, self._embeddings = model, classifier.features(model.examples)
        # A label such as "tick" can be classified, but cannot stand in a text.
        self._code_points = np.array([ord(each) if len(each) == 1 else 0 for each in model.labels])

    def opinion(self, glyphs: Ink, embeddings: Floats, pruner_odds: Floats) -> Opinion:
        """An SVM names a class for any ink at all, so likeness to its examples must back it."""
        odds = self._model.probabilities(glyphs)
        best = odds.argmax(axis=1)
        likeness = (
            (embeddings @ self._embeddings.T) * (self._model.example_labels == best[:, None])
        ).max(axis=1)
        resemblance = np.clip((likeness - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1)
        is_whole = 1 / (1 + np.exp(-np.clip(pruner_odds + 3, -30, 30)))
        bonuses = _WEIGHT * odds.max(axis=1) * resemblance * is_whole
        return Opinion(self._code_points[best], bonuses * (self._code_points[best] > 0))
