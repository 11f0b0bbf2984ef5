"""What to train, and how to tell of progress. The window reads this without scikit-learn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

FEATURES = ("pixels", "projections", "gradients", "learnt")
KERNELS = ("linear", "rbf", "poly", "sigmoid")
MOST_PAIRED_CLASSES = 300  # one against one needs a machine for every pair


class Stage(StrEnum):
    READING = "reading pictures"
    DESCRIBING = "working out features"
    SEARCHING = "searching for C and gamma"
    FITTING = "fitting the SVM"


Progress = Callable[
    [Stage, int, int | None], None
]  # with the steps done, and their number if known


def quietly(stage: Stage, done: int, total: int | None) -> None:
    pass


@dataclass(frozen=True)
class Recipe:
    features: Mapping[str, float] = field(default_factory=lambda: {"learnt": 1.0, "gradients": 2.0})
    pca: int = 128  # axes to keep; 0 for no PCA
    kernel: str | None = None  # by default RBF, or linear for very many classes
    strategy: str | None = None  # "ovo" or "ovr"; by default whichever the number of classes allows
    penalty: float = 10.0  # C
    gamma: float | None = None  # by default from the spread of the features
    search: bool = False
