"""An SVM that scikit-learn fitted, kept as plain arrays: loading it runs no code and imports little."""

from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np

from .arrays import Floats, Integers, log_softmax
from .model_files import Arrays

_AT_ONCE = 256


def kernel_matrix(kind: str, gamma: float, points: Floats, others: Floats) -> Floats:
    products = points @ others.T
    if kind == "rbf":
        products -= 0.5 * np.einsum("ij,ij->i", points, points)[:, None]
        products -= 0.5 * np.einsum("ij,ij->i", others, others)
        return np.exp(np.multiply(products, 2 * gamma, out=products), out=products)
    if kind == "poly":
        products = gamma * products + 1
        return products * products * products
    return np.tanh(gamma * products) if kind == "sigmoid" else products


@dataclass(frozen=True)
class Svm:
    centre: Floats  # features are moved by this,
    axes: Floats  # then projected on these (feature x axis), unless there are none
    kernel: str
    gamma: float
    supports: Floats  # the support vectors; or, without coefficients, each class's weights
    coefficients: Floats  # support x class; one against one, support x rival, as in libsvm
    intercepts: Floats  # for each class, or each pair of classes
    counts: Integers  # one against one, how many of the supports each class has; else empty
    sharpness: float = 1.0  # from margins to log-odds

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str = "") -> Svm:
        stored = (arrays[prefix + field.name] for field in fields(cls))
        return cls(*(each if each.ndim else each.item() for each in stored))  # type: ignore[arg-type]

    def as_arrays(self, prefix: str = "") -> Arrays:
        return {
            prefix + field.name: np.asarray(getattr(self, field.name)) for field in fields(self)
        }

    def margins(self, features: Floats) -> Floats:
        """Sample x class. The largest is the answer, and it is sure if above 1."""
        starts = range(0, len(features), _AT_ONCE)
        return np.concatenate([self._margins(features[at : at + _AT_ONCE]) for at in starts])

    def log_odds(self, features: Floats) -> Floats:
        return log_softmax(self.sharpness * self.margins(features))

    def _margins(self, features: Floats) -> Floats:
        points = features - self.centre
        points = points @ self.axes if self.axes.size else points
        likeness = kernel_matrix(self.kernel, self.gamma, points, self.supports)
        if self.counts.size:
            return self._worst_duels(likeness)
        return (
            likeness @ self.coefficients if self.coefficients.size else likeness
        ) + self.intercepts

    def _worst_duels(self, likeness: Floats) -> Floats:
        """Each class's margin against its closest rival, with the winner of most duels on top."""
        spans = pairwise([0, *np.cumsum(self.counts)])
        sums = np.stack([likeness[:, a:b] @ self.coefficients[a:b] for a, b in spans], axis=1)
        first, second = np.triu_indices(len(self.counts), 1)
        duels = np.full((len(likeness), len(self.counts), len(self.counts)), np.inf, np.float32)
        duels[:, first, second] = (
            sums[:, first, second - 1] + sums[:, second, first] + self.intercepts
        )
        duels[:, second, first] = -duels[:, first, second]
        worst, winners = duels.min(axis=2), (duels > 0).sum(axis=2).argmax(axis=1)
        worst[np.arange(len(worst)), winners] = worst.max(axis=1) + 1e-4
        return worst
