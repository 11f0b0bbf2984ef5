"""The classic experiment on ten characters at 14 x 14 in 16 greys."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from sklearn.decomposition import PCA
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from ..engine.core.arrays import Floats, Ink
from ..engine.core.errors import MissingLabelsError
from .datasets import Complain, samples_in
from .recipe import KERNELS, Recipe
from .report import Report
from .trials import Announce, Split

CHARACTERS = "一丁七万丈三上下不与"
_SIDE, _AXES, _SPLITS = 14, 135, 5
_TRAINING, _TESTING = 1984, 397
_GAMMAS = {"1/196, the old default": "auto", "today's default": "scale", "0.001": 0.001}
_REPORTED = {("scale", False): "90.4–90.9%", (0.001, True): "92.9–93.7%"}
_PENALTIES = (0.1, 0.3, 0.8, 0.9, 1.0, 3, 10, 30)


def _coarse(grey: Ink) -> Floats:
    """Stretched to fill the square, in whole levels from 0 to 15."""
    return cv2.resize(255 - grey, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).ravel() // 16 * 1.0


class _Experiment:
    def __init__(self, greys: Sequence[Ink], classes: Sequence[int], seed: int) -> None:
        self.training_greys, self.testing_greys, *labels = train_test_split(
            greys,
            np.array(classes),
            test_size=(testing := max(10, min(_TESTING, len(greys) // 6))),
            train_size=min(_TRAINING, len(greys) - testing),
            random_state=seed,
            stratify=classes,
        )
        self.split = Split(*labels)
        self.pixels = [
            np.array([_coarse(each) for each in part])
            for part in (self.training_greys, self.testing_greys)
        ]
        pca = PCA(min(_AXES, len(self.training_greys)), svd_solver="full").fit(self.pixels[0])
        self.rebuilt = [pca.inverse_transform(pca.transform(part)) for part in self.pixels]

    def accuracy(self, classifier: object, with_pca: bool = False) -> float:
        return self.split.run(classifier, *(self.rebuilt if with_pca else self.pixels)).accuracy


def _gamma_or_pca(report: Report, experiments: Sequence[_Experiment]) -> None:
    accuracies = {
        (gamma, with_pca): [
            each.accuracy(SVC(C=0.9, gamma=gamma), with_pca) for each in experiments
        ]
        for gamma in _GAMMAS.values()
        for with_pca in (False, True)
    }
    report.heading("Which matters: gamma, or PCA?")
    report.table(
        ("Gamma (RBF, C = 0.9)", "PCA reconstruction", "Mean accuracy", "Range", "Reported"),
        (
            (
                name,
                "yes" if with_pca else "no",
                f"{np.mean(found):.1%}",
                f"{min(found):.1%}–{max(found):.1%}",
                _REPORTED.get((gamma, with_pca), ""),
            )
            for name, gamma in _GAMMAS.items()
            for with_pca in (False, True)
            for found in [accuracies[gamma, with_pca]]
        ),
    )
    means = {key: 100 * np.mean(each) for key, each in accuracies.items()}
    report.paragraph(
        "From today's default to 0.001, gamma alone changes the accuracy by "
        f"{means[0.001, False] - means['scale', False]:+.1f} points, and PCA alone by "
        f"{means['scale', True] - means['scale', False]:+.1f}. The reported figures come from one "
        "split, and a test of 397 pictures has a standard error of 1.4 points. A fixed gamma also "
        "depends on how dark the small pictures are, and the reports do not say how theirs were shrunk."
    )


def _sweeps(report: Report, experiments: Sequence[_Experiment]) -> None:
    def mean(classifier: object) -> float:
        return 100 * float(np.mean([each.accuracy(classifier) for each in experiments]))

    report.heading("Sweeps")
    shares = 100 * PCA().fit(experiments[0].pixels[0]).explained_variance_ratio_.cumsum()
    with report.plot("Variance kept by PCA, fitted on the training part", "axes", "%") as axes:
        axes.plot(range(1, len(shares) + 1), shares)
        axes.axvline(_AXES, color="grey", label=f"{_AXES} axes: {shares[:_AXES][-1]:.1f}%")
    with report.plot("RBF SVM on pixels", "C", "accuracy, %") as axes:
        for name, gamma in _GAMMAS.items():
            axes.semilogx(
                _PENALTIES,
                [mean(SVC(C=each, gamma=gamma)) for each in _PENALTIES],
                "o-",
                label=f"gamma {name}",
            )
        axes.xaxis.set_major_formatter("{x:g}")
    neighbours = {k: mean(KNeighborsClassifier(k)) for k in range(1, 16)}
    with report.plot("k-nearest neighbours (reported: under 90%)", "k", "accuracy, %") as axes:
        axes.plot(list(neighbours), list(neighbours.values()), "o-")
    best = max(neighbours, key=lambda k: neighbours[k])
    report.paragraph(f"The best k is {best}, with {neighbours[best]:.1f}%.")
    with report.plot("Kernels (C = 1, today's default gamma)", "", "accuracy, %") as axes:
        axes.bar_label(
            axes.bar(KERNELS, [mean(SVC(kernel=each)) for each in KERNELS]),
            fmt="%.1f",
            label_type="center",
            color="white",
        )


def study_hanzi(path: Path, complain: Complain, announce: Announce) -> Report:
    samples = [each for each in samples_in(path, complain) if each.label in tuple(CHARACTERS)]
    labels = [each.label for each in samples]
    if missing := [each for each in CHARACTERS if labels.count(each) < 4]:
        raise MissingLabelsError(path, labels="".join(missing))
    greys, classes = [each.grey for each in samples], [CHARACTERS.index(each) for each in labels]
    experiments = [_Experiment(greys, classes, seed) for seed in range(_SPLITS)]
    first, report = experiments[0], Report(f"Ten characters: {CHARACTERS}")
    report.paragraph(
        f"{len(first.training_greys)} pictures for training and {len(first.testing_greys)} for "
        f"testing, at {_SIDE} × {_SIDE} in 16 greys. Figures are means over {_SPLITS} random "
        "splits, since the choice of one moves them by a point or two."
    )
    announce("gamma and PCA")
    _gamma_or_pca(report, experiments)
    announce("Tengxie's features")
    report.heading("Tengxie's features, on the pictures as scanned")
    ours = {
        name: [
            each.split.run_ours(each.training_greys, each.testing_greys, recipe)
            for each in experiments
        ]
        for name, recipe in (
            ("Gradient directions", Recipe({"gradients": 1})),
            ("Default: learnt and gradients", Recipe()),
        )
    }
    report.table(
        ("Features", "Mean accuracy"),
        (
            (name, f"{np.mean([each.accuracy for each in trials]):.1%}")
            for name, trials in ours.items()
        ),
    )
    report.paragraph(
        "The learnt features were trained on CASIA's training scans among much else, so on those "
        "the default is flattered. Gradient directions have seen nothing."
    )
    announce("sweeps")
    _sweeps(report, experiments)
    report.heading("Confusion matrices, on the first split")
    classic = first.split.run(SVC(C=0.9, gamma=0.001), *first.rebuilt)
    report.confusion("PCA, gamma 0.001", CHARACTERS, first.split.testing, classic.answers)
    report.confusion(
        "Tengxie's default", CHARACTERS, first.split.testing, [*ours.values()][-1][0].answers
    )
    return report
