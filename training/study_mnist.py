"""The classic experiments on MNIST: kernels, strategies, projections and fusion."""

from itertools import product
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from ..engine.characters.features import projections
from ..engine.core.arrays import Floats, log_softmax
from ..engine.core.errors import MissingLabelsError
from ..engine.core.parallel import CORES
from .datasets import read_mnist
from .report import Report
from .svm import svm_from
from .trials import Announce, Split, Trial

_DIGITS = "0123456789"
_KERNELS, _STRATEGIES = ("linear", "poly", "rbf"), ("one against one", "one against rest")
_COLUMNS = ("Accuracy", "Training, s", "Testing, s")
_FUSION = (0.8, 0.1, 0.1)
Parts = list[Floats]  # for training, and for testing


def _kernels(report: Report, split: Split, pixels: Parts, subset: int) -> None:
    few, cases = Split(split.training[:subset], split.testing), list(product(_KERNELS, _STRATEGIES))
    machines = (
        SVC(kernel=kernel)
        if strategy == _STRATEGIES[0]
        else OneVsRestClassifier(SVC(kernel=kernel))
        for kernel, strategy in cases
    )
    trials = Parallel(CORES, prefer="threads")(
        delayed(few.run)(each, pixels[0][:subset], pixels[1]) for each in machines
    )
    report.heading("Kernels and strategies")
    report.paragraph(
        f"On the pixels of the first {len(few.training):,} training pictures; C = 1; one core each."
    )
    report.table(
        ("Kernel", "Strategy", *_COLUMNS),
        ((*case, *trial.cells) for case, trial in zip(cases, trials, strict=True)),
    )
    for title, values in (
        ("errors, %", [100 - 100 * each.accuracy for each in trials]),
        ("seconds to train and test", [each.fitting + each.testing for each in trials]),
    ):
        with report.plot(title.capitalize(), "kernel", title) as axes:
            for index, strategy in enumerate(_STRATEGIES):
                axes.bar_label(
                    axes.bar(
                        np.arange(3) + 0.4 * index - 0.2, values[index::2], 0.4, label=strategy
                    ),
                    fmt="%.1f",
                )
            axes.set_xticks(range(3), _KERNELS)
            axes.margins(y=0.15)


def _rbf(split: Split, parts: Parts) -> tuple[Trial, Floats]:
    """With the probabilities that its margins give. The gamma is scikit-learn's default."""
    machine = SVC(gamma=1 / max(float(parts[0].shape[1] * parts[0].var()), 1e-9))
    trial = split.run(machine, *parts)
    return trial, np.exp(log_softmax(2 * svm_from(machine).margins(parts[1])))


def study_mnist(folder: Path, subset: int, announce: Announce) -> Report:
    (_, training, first), (_, testing, second) = (
        read_mnist(folder, each) for each in (False, True)
    )
    if set(first[:subset].tolist()) != set(range(10)):
        raise MissingLabelsError(folder, labels=_DIGITS)
    split, report = Split(first, second), Report("MNIST")
    pixels = [each.reshape(len(each), -1) / np.float32(255) for each in (training, testing)]
    sums, height = [projections(each) / 255 for each in (training, testing)], training.shape[1]
    report.paragraph(f"{len(first):,} pictures for training and {len(second):,} for testing.")

    announce("Tengxie's default")
    ours = split.run_ours(list(255 - training), list(255 - testing))
    announce("RBF on pixels and projections, with every picture (some minutes)")
    both = [np.hstack(each) for each in zip(pixels, sums, strict=True)]
    views = (pixels, both, [each[:, :height] for each in sums], [each[:, height:] for each in sums])
    plain, extended, *sides = Parallel(CORES, prefer="threads")(
        delayed(_rbf)(split, each) for each in views
    )
    members = [plain, *sides]
    answers = np.average([odds for _, odds in members], axis=0, weights=_FUSION).argmax(axis=1)
    fused = Trial(
        answers,
        float(np.mean(answers == second)),
        sum(each.fitting for each, _ in members),
        sum(each.testing for each, _ in members),
    )
    report.heading("Features, with the whole training set")
    report.table(
        ("Model", *_COLUMNS, "Reported"),
        [
            ("RBF on pixels", *plain[0].cells, "97.45%"),
            ("With row and column projections", *extended[0].cells, "97.67%"),
            ("Pixels, rows and columns fused 0.8 / 0.1 / 0.1", *fused.cells, "97.80%"),
            ("Tengxie's default", *ours.cells, ""),
        ],
    )
    ratio = (plain[0].fitting + plain[0].testing) / (ours.fitting + ours.testing)
    report.paragraph(
        f"The default is fitted and tested {ratio:.1f} times as fast as the RBF SVM on pixels, with "
        "its features counted. It works out features on every core, while libsvm uses one. Its "
        "feature network saw 4,000 of MNIST's training digits."
    )
    announce("kernels and strategies")
    _kernels(report, split, pixels, subset)
    report.heading("Confusion matrices")
    report.confusion("RBF on pixels", _DIGITS, second, plain[0].answers)
    report.confusion("Tengxie's default", _DIGITS, second, ours.answers)
    return report
