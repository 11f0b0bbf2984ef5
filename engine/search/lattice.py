"""Guesses at what each candidate box holds, with what every witness says of each guess."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..characters.alphabet import NOT_A_CHARACTER
from ..characters.classifier import Classifier
from ..language.model import LanguageModel
from ..layout.strips import Strip
from ..line_reader import Frames
from .candidates import Candidates, outlines_of
from .handwriting import Handwriting
from .kinds import KIND_OF, Kind, outline_fit

# A guess scores the weighted sum of these. Their weights are fitted on generated pages.
TERMS = (
    "svm", "svm_near", "svm_by_width", "svm_unknown", "fit", "whole", "surely_whole", "screen",
    "outline", "reader", "reader_near", "reader_unsure", "skipped", "doubled", "frequency", "variant",
    "noise_mass", "noise_peaks", "noise_whole", *(f"is_{kind.name.lower()}" for kind in Kind),
)  # fmt: skip
_SVM_GUESSES, _SVM_REACH, _SVM_FLOOR = 12, 12.0, -16.0
_READER_GUESSES, _READER_FLOOR = 6, 2e-4


@dataclass(frozen=True)
class Lattice:
    """One row's candidates and guesses. Guesses are sorted by candidate."""

    strip: Strip
    candidates: Candidates
    looks: Floats  # the network's features for each candidate
    owners: Integers  # the candidate of each guess
    code_points: Integers
    terms: Floats  # guess x TERMS
    personal: Floats  # what the writer's own SVM adds to each guess


def best_of_each(groups: Integers, scores: Floats, count: int) -> Integers:
    """Indices of the best few in each group, by group and then best first."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - ordered.searchsorted(ordered) < count]


def _log_sigmoid(odds: Floats) -> Floats:
    return np.asarray(-np.logaddexp(0, -odds))


class Guesser:
    def __init__(self, classifier: Classifier, language: LanguageModel) -> None:
        self._classifier, self._language = classifier, language
        self._class_frequencies = language.log_frequency(classifier.code_points)

    def lattice(
        self,
        strip: Strip,
        candidates: Candidates,
        looks: Floats,
        screen_odds: Floats,
        frames: Frames | None,
        hand: Handwriting,
    ) -> Lattice:
        classifier = self._classifier
        scores = classifier.scores(looks)
        fragment = scores[:, classifier.not_a_character].copy()
        scores[:, classifier.not_a_character] = -np.inf
        best = scores.max(axis=1)
        rows, classes = np.nonzero(scores > (best - _SVM_REACH)[:, None])
        total = best + np.log(np.bincount(rows, np.exp(scores[rows, classes] - best[rows])))
        likely = best_of_each(
            rows, scores[rows, classes] + 0.6 * self._class_frequencies[classes], _SVM_GUESSES
        )
        everyone = np.arange(len(looks))
        proposals = [
            (rows[likely], classifier.code_points[classes[likely]]),
            (everyone, np.full(len(looks), ord(NOT_A_CHARACTER))),
            hand.suggest(looks),
        ]
        if frames is not None:
            heard = frames.read_between(*candidates.spans.T)
            rows, columns = np.nonzero(heard > 2e-3)
            likely = best_of_each(rows, heard[rows, columns], _READER_GUESSES)
            proposals.append((rows[likely], frames.code_points[columns[likely]]))
        pairs = np.unique(np.concatenate([owners << 21 | labels for owners, labels in proposals]))
        owners, code_points = np.divmod(pairs, 1 << 21)

        kinds, classes = KIND_OF[code_points], classifier.class_of[code_points]
        is_noise, is_text = kinds == Kind.NOISE, kinds < Kind.CROSSED_OUT
        outlines, counts = outlines_of(candidates.boxes)[owners], candidates.counts[owners]
        svm = np.where(
            classes < 0, -4, np.maximum(scores[owners, classes] - total[owners], _SVM_FLOOR)
        )
        wholeness = (total - fragment)[owners]
        reader = np.zeros(len(owners))
        if frames is not None and len(frames.code_points):
            columns = np.minimum(
                frames.code_points.searchsorted(code_points), len(frames.code_points) - 1
            )
            reader = np.log(
                heard[owners, columns] * (frames.code_points[columns] == code_points)
                + _READER_FLOOR
            )
        seen = np.minimum(counts, 1)
        terms = {
            "svm": svm,
            "svm_near": np.maximum(svm, -5),
            "svm_by_width": svm * (outlines[:, 0] - 0.8),
            "svm_unknown": classes < 0,
            "fit": (best[owners] - 22) / 4,
            "whole": np.maximum(_log_sigmoid(wholeness - 2), -7),
            "surely_whole": np.maximum(_log_sigmoid(wholeness - 8), -6),
            "screen": np.maximum(_log_sigmoid(screen_odds), -9)[owners],
            "outline": outline_fit(outlines, code_points) * (0.3 if strip.columns else 1),
            "reader": reader * seen,
            "reader_near": np.maximum(reader, -3) * seen,
            "reader_unsure": reader * (1 - seen),
            "skipped": (1 - seen) * is_text,
            "doubled": np.maximum(counts - 1, 0),
            "frequency": (self._language.log_frequency(code_points) + 7) * is_text,
            "variant": self._language.is_variant(code_points),
        }
        terms = {name: np.where(is_noise, 0, values) for name, values in terms.items()}
        terms["noise_mass"] = is_noise * candidates.masses[owners]
        terms["noise_peaks"] = is_noise * counts * (frames is not None)
        terms["noise_whole"] = (
            is_noise * np.clip(wholeness, 0, 12) * np.minimum(candidates.masses[owners], 1) / 4
        )
        terms |= {f"is_{kind.name.lower()}": kinds == kind for kind in Kind}
        table = np.column_stack([terms[name] for name in TERMS]).astype(np.float32)
        return Lattice(
            strip,
            candidates,
            looks,
            owners,
            code_points,
            table,
            hand.bonus(looks, owners, code_points),
        )
