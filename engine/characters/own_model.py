"""A model that a user trained on characters of their own."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from ..core.arrays import Floats, Ink
from ..core.errors import reading
from ..core.model_files import Arrays, load_arrays
from ..core.svm import Svm
from .classifier import Classifier
from .features import Describer
from .glyphs import GLYPH_SIZE
from .single import ShippedModel, probabilities_among

KIND = "own-characters"


class OwnModel:
    """It carries its own feature network, so that it outlives the release that made it."""

    def __init__(self, arrays: Arrays) -> None:
        self.labels: list[str] = arrays["labels"].tolist()
        weights = dict(
            zip(arrays["features"].tolist(), arrays["feature_weights"].tolist(), strict=True)
        )
        self.describer = Describer(weights, arrays["network"].tobytes())
        self.svm = Svm.from_arrays(arrays)
        self.examples, self.example_labels = arrays["examples"], arrays["example_labels"]
        # Arrays that do not fit together must fail now, and not halfway through a page.
        odds = self.probabilities(self.examples[:1])
        fit_together = (
            self.examples.shape == (len(self.example_labels), GLYPH_SIZE, GLYPH_SIZE)
            and odds.shape == (1, len(self.labels))
            and np.isfinite(odds).all()
            and all(isinstance(label, str) for label in self.labels)
        )
        if not fit_together:
            raise ValueError("the arrays do not fit together")

    def spelling(self, character: str) -> str:
        return character

    def probabilities(self, glyphs: Ink, allowed: Collection[str] = ()) -> Floats:
        scores = self.svm.sharpness * self.svm.margins(self.describer.describe(glyphs))
        return probabilities_among(scores, self.labels, allowed)


def load_own_model(path: Path) -> OwnModel:
    arrays = load_arrays(path, KIND)
    with reading(path):
        return OwnModel(arrays)


def load_model(path: Path | None) -> OwnModel | ShippedModel:
    """Either kind, or the shipped one."""
    if path is None:
        return ShippedModel(Classifier())
    arrays = load_arrays(path, KIND, "characters")
    with reading(path):
        return OwnModel(arrays) if arrays["kind"] == KIND else ShippedModel(Classifier(path))
