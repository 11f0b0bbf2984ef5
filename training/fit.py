"""Fit a scikit-learn SVM on the product's features, and put it in the product's model format."""

import warnings
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from joblib import Parallel, delayed, parallel_config
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, LinearSVC

from ..engine.characters.classifier import SHIPPED_CLASSIFIER
from ..engine.characters.features import Describer
from ..engine.core.arrays import Floats, Ink, Integers
from ..engine.core.errors import OneClassError, TooManyClassesError
from ..engine.core.model_files import Arrays, load_arrays
from ..engine.core.parallel import CORES, in_order
from .datasets import Dataset
from .recipe import MOST_PAIRED_CLASSES, Progress, Recipe, Stage, quietly
from .svm import Fitted, calibrated, svm_from

_FOLDS, _MOST_FOR_TRIALS, _MOST_FOR_PCA = 3, 6000, 20_000
_EXAMPLES = 1000  # kept in the model, shared among its classes
_UNTRIED_SHARPNESS = 3.0


@dataclass(frozen=True)
class Trained:
    arrays: Arrays
    recipe: Recipe  # with every default settled
    pca: PCA | None
    machine: Fitted
    trial_accuracy: float | None  # of a smaller fit, on samples kept from it


def describe_all(describer: Describer, glyphs: Ink, progress: Progress = quietly) -> Floats:
    parts: list[Floats] = []
    for part in in_order(describer.describe, np.array_split(glyphs, len(glyphs) // 512 + 1)):
        parts.append(part.result())
        progress(Stage.DESCRIBING, sum(map(len, parts)), len(glyphs))
    return np.concatenate(parts)


def fit_machine(recipe: Recipe, points: Floats, classes: Integers) -> Fitted:
    kernel = SVC(C=recipe.penalty, kernel=recipe.kernel, gamma=recipe.gamma, cache_size=500)
    kernel.set_params(coef0=float(recipe.kernel == "poly"))
    if recipe.strategy == "ovo":
        return kernel.fit(points, classes)
    if recipe.kernel == "linear":
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return LinearSVC(C=recipe.penalty, random_state=0).fit(points, classes)
    with parallel_config("threading"):  # libsvm lets go of the interpreter, so threads are enough
        return OneVsRestClassifier(kernel, n_jobs=CORES).fit(points, classes)


def _turns(classes: Integers) -> Integers:
    """Each sample's place among those of its class, in a fixed shuffle."""
    order = np.lexsort((np.random.default_rng(0).random(len(classes)), classes))
    turns = np.empty(len(classes), int)
    turns[order] = np.arange(len(classes)) - classes[order].searchsorted(classes[order])
    return turns


class _Trials:
    """Cross-validation on an even share of the samples. A class's first sample is always trained on."""

    def __init__(self, points: Floats, classes: Integers) -> None:
        turns = _turns(classes)
        kept = turns < max(2 * _FOLDS, _MOST_FOR_TRIALS // (classes.max() + 1))
        self._points, self._classes = points[kept], classes[kept]
        self._folds = np.where(turns[kept] > 0, (turns[kept] - 1) % _FOLDS, -1)
        self.folds = [fold for fold in range(_FOLDS) if fold in self._folds]

    def run(self, recipe: Recipe, fold: int) -> tuple[float, float]:
        """The accuracy on one fold, and the sharpness that suits it."""
        out = self._folds == fold
        svm = svm_from(fit_machine(recipe, self._points[~out], self._classes[~out]))
        right = svm.margins(self._points[out]).argmax(axis=1) == self._classes[out]
        return float(right.mean()), calibrated(svm, self._points[out], self._classes[out]).sharpness

    def search(self, recipe: Recipe, progress: Progress) -> Recipe:
        """Among equals the first wins, which is the recipe as it was given."""
        factors = (1,) if recipe.kernel == "linear" else (1, 0.3, 0.1, 3)
        recipes = [
            replace(recipe, penalty=recipe.penalty * more, gamma=(recipe.gamma or 1) * narrower)
            for more, narrower in product((1, 0.1, 10), factors)
        ]
        jobs = [delayed(self.run)(each, fold) for each in recipes for fold in self.folds]
        accuracies: list[float] = []
        for accuracy, _ in Parallel(CORES, prefer="threads", return_as="generator")(jobs):
            accuracies.append(accuracy)
            progress(Stage.SEARCHING, len(accuracies), len(jobs))
        return recipes[int(np.reshape(accuracies, (len(recipes), -1)).mean(axis=1).argmax())]


def _for_classes(recipe: Recipe, labels: list[str]) -> Recipe:
    if len(labels) < 2:
        raise OneClassError(labels[0])
    are_many = len(labels) > MOST_PAIRED_CLASSES
    if are_many and recipe.strategy == "ovo":
        raise TooManyClassesError(len(labels), limit=MOST_PAIRED_CLASSES)
    return replace(
        recipe,
        kernel=recipe.kernel or ("linear" if are_many else "rbf"),
        strategy=recipe.strategy or ("ovr" if are_many else "ovo"),
    )


def train(dataset: Dataset, recipe: Recipe = Recipe(), progress: Progress = quietly) -> Trained:
    labels, classes = np.unique(dataset.labels, return_inverse=True)
    recipe = _for_classes(recipe, labels.tolist())
    network = np.zeros(0, np.uint8)
    if "learnt" in recipe.features:
        network = load_arrays(SHIPPED_CLASSIFIER, "characters")["network"]
    points = describe_all(Describer(recipe.features, network.tobytes()), dataset.glyphs, progress)
    pca, turns = None, _turns(classes)
    if recipe.pca:
        some = points[turns <= _MOST_FOR_PCA // len(labels)]
        with np.errstate(
            invalid="ignore"
        ):  # if every picture is the same, there is no variance to share out
            pca = PCA(min(recipe.pca, *some.shape), svd_solver="covariance_eigh").fit(some)
        points = pca.transform(points)
    # A sigmoid kernel stops being a kernel once its curve flattens.
    usual_gamma = (0.2 if recipe.kernel == "sigmoid" else 1) / max(
        float(points.var(axis=0).sum()), 1e-6
    )
    recipe, trials = replace(recipe, gamma=recipe.gamma or usual_gamma), _Trials(points, classes)
    if recipe.search and trials.folds:
        recipe = trials.search(recipe, progress)
    progress(Stage.FITTING, 0, None)
    machine, *tried = Parallel(2, prefer="threads")(
        [delayed(fit_machine)(recipe, points, classes)]
        + [delayed(trials.run)(recipe, fold) for fold in trials.folds[:1]]
    )
    accuracy, sharpness = tried[0] if tried else (None, _UNTRIED_SHARPNESS)
    examples = turns < max(2, min(40, _EXAMPLES // len(labels)))
    arrays = replace(svm_from(machine, pca), sharpness=sharpness).as_arrays() | {
        "labels": labels,
        "features": np.array(list(recipe.features)),
        "feature_weights": np.array(list(recipe.features.values())),
        "network": network,
        "examples": dataset.glyphs[examples],
        "example_labels": classes[examples],
    }
    return Trained(arrays, recipe, pca, machine, accuracy)
