"""Guesses at what each candidate box holds, with what every witness says of each guess."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers, find_sorted
from ..characters.alphabet import NOT_A_CHARACTER
from ..characters.classifier import Classifier
from ..language.model import LanguageModel, code_points_of
from ..layout.strips import Strip
from ..line_reader import Frames
from .candidates import Candidates
from .handwriting import Handwriting
from .own_witness import Opinion
from .terms import Testimony, terms_of

_SVM_GUESSES, _READER_GUESSES = 18, 6
# Scaled to one size, these are the same ink. Their outline and the text around tell them apart.
_SAME_INK = ("0Oo〇。", "1lI", "一—-", "cC", "sS", "uU", "vV", "wW", "xX×", "zZ", "口□", "，、.")
CODE_POINT_BITS = 21


@dataclass(frozen=True)
class Lattice:
    """One row's candidates and guesses. Guesses are sorted by candidate, then by code point."""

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


def _heard(frames: Frames, heard: Floats, owners: Integers, code_points: Integers) -> Floats:
    if not len(frames.code_points):
        return np.zeros(len(owners))
    columns, found = find_sorted(frames.code_points, code_points)
    return heard[owners, columns] * found


class Guesser:
    def __init__(self, classifier: Classifier, language: LanguageModel) -> None:
        self._classifier, self._language = classifier, language
        self._class_priors = 0.8 * language.log_frequency(classifier.code_points).astype(np.float32)
        self._same_ink = [classifier.class_of[code_points_of(group)] for group in _SAME_INK]

    def lattice(
        self,
        strip: Strip,
        candidates: Candidates,
        looks: Floats,
        screen_odds: Floats,
        frames: Frames | None,
        hand: Handwriting,
        opinion: Opinion | None = None,
    ) -> Lattice:
        classifier = self._classifier
        scores = classifier.scores(looks)
        fragment = scores[:, classifier.not_a_character].copy()
        scores[:, classifier.not_a_character] = -1e4
        best = scores.max(axis=1)
        for group in self._same_ink:
            scores[:, group] = np.maximum(
                scores[:, group], scores[:, group].max(axis=1, keepdims=True) - 1.5
            )
        total = best + np.log(np.exp(np.maximum(scores - best[:, None], -30)).sum(axis=1))
        hopes = scores + self._class_priors
        likely = np.argpartition(hopes, -_SVM_GUESSES, axis=1)[:, -_SVM_GUESSES:]
        proposals = [
            (np.arange(len(looks)).repeat(_SVM_GUESSES), classifier.code_points[likely.ravel()]),
            (np.arange(len(looks)), np.full(len(looks), ord(NOT_A_CHARACTER))),
            hand.suggest(looks),
        ]
        if opinion:
            proposals.append(
                (backed := np.flatnonzero(opinion.bonuses > 1), opinion.code_points[backed])
            )
        if frames is not None:
            heard = frames.read_between(*candidates.spans.T)
            rows, columns = np.nonzero(heard > 2e-3)
            likely = best_of_each(rows, heard[rows, columns], _READER_GUESSES)
            proposals.append((rows[likely], frames.code_points[columns[likely]]))
        pairs = np.concatenate([owners << CODE_POINT_BITS | labels for owners, labels in proposals])
        owners, code_points = np.divmod(np.unique(pairs), 1 << CODE_POINT_BITS)

        known = classifier.class_of[code_points]
        said = Testimony(
            code_points,
            svm=np.where(known < 0, np.nan, scores[owners, known] - total[owners]),
            fit=best[owners] / classifier.sharpness,
            wholeness=(total - fragment)[owners],
            screen=screen_odds[owners],
            reader=None if frames is None else _heard(frames, heard, owners, code_points),
            certainty=frames.certainty_between(*candidates.spans.T)[owners]
            if frames
            else 0 * owners,
            frequency=self._language.log_frequency(code_points),
            variant=self._language.is_variant(code_points),
        )
        terms = terms_of(said, candidates.take(owners), strip.columns)
        personal = hand.bonus(looks, owners, code_points)
        if opinion:
            # Where our SVM agrees already, a bonus would only tempt the search to cut more such boxes.
            news = np.clip(np.nan_to_num(said.svm, nan=-9) / -4, 0, 1)
            personal = (
                personal
                + opinion.bonuses[owners] * (opinion.code_points[owners] == code_points) * news
            )
        return Lattice(strip, candidates, looks, owners, code_points, terms, personal)
