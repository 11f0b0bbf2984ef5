"""What the two studies share: timing one classifier, and running our default beside them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator

from ..engine.characters.own_model import OwnModel
from ..engine.characters.single import glyph_in
from ..engine.core.arrays import Floats, Ink, Integers
from .datasets import Dataset
from .evaluate import evaluate
from .fit import train
from .recipe import Recipe

Announce = Callable[[str], None]  # told what is being run


@dataclass(frozen=True)
class Trial:
    answers: Integers
    accuracy: float
    fitting: float  # seconds
    testing: float

    @property
    def cells(self) -> tuple[str, str, str]:
        return f"{self.accuracy:.2%}", f"{self.fitting:.1f}", f"{self.testing:.1f}"


@dataclass(frozen=True)
class Split:
    """The classes are numbered from 0."""

    training: Integers
    testing: Integers

    def run(self, classifier: BaseEstimator, training: Floats, testing: Floats) -> Trial:
        start = time.perf_counter()
        classifier.fit(training, self.training)
        fitted = time.perf_counter()
        answers = classifier.predict(testing)
        return Trial(
            answers,
            float(np.mean(answers == self.testing)),
            fitted - start,
            time.perf_counter() - fitted,
        )

    def run_ours(
        self, training: Sequence[Ink], testing: Sequence[Ink], recipe: Recipe = Recipe()
    ) -> Trial:
        """As `train` and `evaluate` would, from the pictures as scanned. Features count in the times."""

        def dataset(greys: Sequence[Ink], classes: Integers) -> Dataset:
            labels = [str(each) for each in classes]
            return Dataset(labels, labels, np.stack([glyph_in(grey) for grey in greys]))

        start = time.perf_counter()
        model = OwnModel(train(dataset(training, self.training), recipe).arrays)
        fitted = time.perf_counter()
        result = evaluate(model, dataset(testing, self.testing))
        answers = np.array(result.labels, int)[result.answers]
        return Trial(answers, result.accuracy, fitted - start, time.perf_counter() - fitted)
