"""Measure a model on a data set, and report where it goes wrong."""

import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from ..engine.characters.own_model import OwnModel
from ..engine.characters.single import ShippedModel
from ..engine.core.arrays import Floats, Ink, Integers
from ..engine.core.files import write_file
from ..engine.core.parallel import in_order
from ..engine.export.plain import BYTE_ORDER_MARK, csv_rows
from .datasets import Dataset
from .recipe import Progress, Stage, quietly
from .report import Report

_WORST = 60


@dataclass(frozen=True)
class Evaluation:
    labels: list[str]  # the model's, then any that only the data set has
    truths: Integers
    answers: Integers
    confidences: Floats
    seconds: float

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.truths == self.answers))


def evaluate(
    model: OwnModel | ShippedModel, dataset: Dataset, progress: Progress = quietly
) -> Evaluation:
    def answer(glyphs: Ink) -> Floats:
        odds = model.probabilities(glyphs)
        return np.column_stack([odds.argmax(axis=1), odds.max(axis=1)])

    start, parts = time.perf_counter(), list[Floats]()
    for part in in_order(answer, np.array_split(dataset.glyphs, len(dataset.names) // 256 + 1)):
        parts.append(part.result())
        progress(Stage.DESCRIBING, sum(map(len, parts)), len(dataset.names))
    seconds, (answers, confidences) = time.perf_counter() - start, np.concatenate(parts).T
    wanted = [model.spelling(label) for label in dataset.labels]
    labels = model.labels + sorted(set(wanted) - set(model.labels))
    index_of = {label: index for index, label in enumerate(labels)}
    return Evaluation(
        labels,
        np.array([index_of[each] for each in wanted]),
        answers.astype(int),
        confidences,
        seconds,
    )


def write_report(
    result: Evaluation, dataset: Dataset, known: int, title: str, folder: Path
) -> Path:
    """`known` is the number of labels that the model has."""
    labels, truths, answers, report = result.labels, result.truths, result.answers, Report(title)
    wrong = np.flatnonzero(truths != answers)
    report.table(
        ("Pictures", "Classes", "Accuracy", "Mistakes", "Mean confidence", "Pictures a second"),
        [(len(truths), len(set(dataset.labels)), f"{result.accuracy:.2%}", len(wrong),
          f"{result.confidences.mean():.2%}", f"{len(truths) / result.seconds:,.0f}")],
    )  # fmt: skip
    report.paragraph("The speed covers features and the SVM, but not reading the files.")
    if unknown := labels[known:]:
        report.paragraph(
            f"The model does not know these labels, so they count as mistakes: {' '.join(unknown)}"
        )
    report.heading("Confusion matrix")
    report.confusion("Counts", labels, truths, answers)
    report.heading("Worst mistakes")
    report.paragraph(
        "The surest first, as the model saw them: truth → answer." if len(wrong) else "None."
    )
    report.gallery(
        (
            dataset.glyphs[at],
            f"{labels[truths[at]]} → {labels[answers[at]] or '–'} ({result.confidences[at]:.0%})",
            Path(dataset.names[at]).name,
        )
        for at in wrong[np.argsort(-result.confidences[wrong])][:_WORST]
    )
    report.heading("Each class, the weakest first")
    present = np.unique(truths)
    precisions, recalls, _, counts = precision_recall_fscore_support(
        truths, answers, labels=present, average=None, zero_division=0
    )
    report.table(
        ("Label", "Pictures", "Precision", "Recall"),
        (
            (labels[present[at]], counts[at], f"{precisions[at]:.1%}", f"{recalls[at]:.1%}")
            for at in np.argsort(recalls, kind="stable")
        ),
    )
    rows = (
        (name, labels[truth], labels[answer], f"{confidence:.4f}", str(int(truth == answer)))
        for name, truth, answer, confidence in zip(
            dataset.names, truths, answers, result.confidences, strict=True
        )
    )
    heading = ("file", "truth", "label", "confidence", "right")
    write_file(folder / "results.csv", BYTE_ORDER_MARK + csv_rows([heading, *rows]))
    return report.save(folder)
