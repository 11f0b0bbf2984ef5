"""The lattice: an edge for each reading of each candidate, with the features that score it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..characters.classifier import Classifier
from ..core.alphabet import NOT_A_CHARACTER, code_points_of
from ..core.arrays import Floats, Integers, find_sorted
from ..language.ngram import LanguageModel
from ..lines.reader import Frames
from ..segmentation.line_images import LineImage
from .candidates import Candidates
from .cuts import Slices
from .own_scorer import Opinion
from .score_features import RawScores, score_features
from .writer_adapter import WriterAdapter

_SVM_EDGES, _READER_EDGES = 28, 6
# Scaled to one size, these are the same ink. Their outline and the text around tell them apart.
_SAME_INK = (
    "0Oo〇。°",
    "1lI",
    "2²",
    "3³",
    "一—-",
    "cC",
    "sS",
    "uU",
    "vV",
    "wW",
    "xX×",
    "zZ",
    "口□",
    "，、.·’",
)
CODE_POINT_BITS = 21
SVM_INPUTS = 8  # the last of a lattice's `network_inputs`


@dataclass(frozen=True)
class Lattice:
    """One line's candidates and edges. Edges are sorted by candidate, then by code point."""

    line_image: LineImage
    slices: Slices
    candidates: Candidates
    embeddings: Floats  # the network's features for each candidate
    owners: Integers  # the candidate of each edge
    code_points: Integers
    features: Floats  # edge x SCORE_FEATURES
    network_inputs: Floats  # for each candidate, what only the edge network is given
    personal: Floats  # what the writer's own SVM adds to each edge
    spaces: Floats | None  # the columns at which the line reader saw one

    def inputs_for(self, edges: Integers | slice) -> Floats:
        """To the edge network."""
        return np.hstack([self.features[edges], self.network_inputs[self.owners[edges]]])


def best_of_each(groups: Integers, scores: Floats, count: int) -> Integers:
    """Indices of the best few in each group, by group and then best first."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - ordered.searchsorted(ordered) < count]


def _reader_odds(
    frames: Frames, reader_odds: Floats, owners: Integers, code_points: Integers
) -> Floats:
    if not len(frames.code_points):
        return np.zeros(len(owners))
    # The reader takes nearly every ‰ for %, so its % speaks for both and the SVM decides.
    aliases = np.where(code_points == ord("‰"), ord("%"), code_points)
    places = (find_sorted(frames.code_points, each) for each in (code_points, aliases))
    return np.maximum(*(reader_odds[owners, columns] * found for columns, found in places))


def _in_company(candidates: Candidates, fits: Floats, wholeness: Floats) -> Floats:
    """How like a character each candidate is; and the best before, after, around and within it.

    A dot is likelier a comma if the character before it does as well without it.
    """
    firsts, ends, merits = candidates.firsts, candidates.ends, fits + wholeness
    ending, starting = np.zeros((2, ends.max() + 1))
    np.maximum.at(ending, ends, merits)
    np.maximum.at(starting, firsts, merits)
    # By length and first slice: the best that each run holds, and the best that holds it.
    lengths = ends - firsts
    inner = np.zeros((lengths.max() + 2, ends.max() + 2))
    inner[lengths, firsts + 1] = np.maximum(merits, 0)
    outer = inner.copy()
    for shorter, longer in pairwise(inner):
        longer[:-1] = np.max([longer[:-1], shorter[:-1], shorter[1:]], axis=0)
    for longer, shorter in pairwise(outer[::-1]):
        shorter[1:] = np.max([shorter[1:], longer[1:], longer[:-1]], axis=0)
    before, after = ending[firsts], starting[ends]
    around = np.maximum(outer[lengths + 1, firsts], outer[lengths + 1, firsts + 1])
    within = np.maximum(inner[lengths - 1, firsts + 1], inner[lengths - 1, firsts + 2])
    leads = [(around > 0) * np.tanh(around - before), (within > 0) * np.tanh(within - merits)]
    return np.column_stack([fits, wholeness, before, after, around, within, *leads])


class LatticeBuilder:
    def __init__(self, classifier: Classifier, language: LanguageModel) -> None:
        self._classifier, self._language = classifier, language
        self._class_priors = 0.8 * language.log_frequency(classifier.code_points).astype(np.float32)
        self._same_ink = [classifier.class_of[code_points_of(group)] for group in _SAME_INK]
        self._sharing_ink = np.sort(np.concatenate(self._same_ink))

    def lattice(
        self,
        line_image: LineImage,
        slices: Slices,
        candidates: Candidates,
        embeddings: Floats,
        pruner_odds: Floats,
        frames: Frames | None,
        adapter: WriterAdapter,
        opinion: Opinion | None = None,
    ) -> Lattice:
        classifier = self._classifier
        scores = classifier.scores(embeddings)
        fragment = scores[:, classifier.not_a_character].copy()
        scores[:, classifier.not_a_character] = -1e4
        best = scores.max(axis=1)
        alone = scores[:, self._sharing_ink]
        for group in self._same_ink:
            scores[:, group] = np.maximum(
                scores[:, group], scores[:, group].max(axis=1, keepdims=True) - 1.5
            )
        behind: Floats = scores - best[:, None]  # annotated, or mypy takes minutes
        odds: Floats = np.exp(behind.clip(-30))
        total = best + np.log(odds.sum(axis=1))
        hopes = scores + self._class_priors
        likely = np.argpartition(hopes, -_SVM_EDGES, axis=1)[:, -_SVM_EDGES:]
        proposals = [
            (np.arange(len(embeddings)).repeat(_SVM_EDGES), classifier.code_points[likely.ravel()]),
            (np.arange(len(embeddings)), np.full(len(embeddings), ord(NOT_A_CHARACTER))),
            adapter.suggest(embeddings),
        ]
        if opinion:
            proposals.append(
                (backed := np.flatnonzero(opinion.bonuses > 1), opinion.code_points[backed])
            )
        if frames is not None:
            reader_odds = frames.read_between(*candidates.spans.T)
            rows, columns = np.nonzero(reader_odds > 2e-3)
            likely = best_of_each(rows, reader_odds[rows, columns], _READER_EDGES)
            proposals.append((rows[likely], frames.code_points[columns[likely]]))
        pairs = np.concatenate([owners << CODE_POINT_BITS | labels for owners, labels in proposals])
        owners, code_points = np.divmod(np.unique(pairs), 1 << CODE_POINT_BITS)

        known = classifier.class_of[code_points]
        columns, is_shared = find_sorted(self._sharing_ink, known)
        raw = RawScores(
            code_points,
            svm=np.where(known < 0, np.nan, scores[owners, known] - total[owners]),
            lent=np.where(is_shared, scores[owners, known] - alone[owners, columns], 0),
            fit=best[owners] / classifier.sharpness,
            wholeness=(total - fragment)[owners],
            pruner=pruner_odds[owners],
            reader=None
            if frames is None
            else _reader_odds(frames, reader_odds, owners, code_points),
            certainty=frames.certainty_between(*candidates.spans.T)[owners]
            if frames
            else 0 * owners,
            frequency=self._language.log_frequency(code_points),
            variant=self._language.is_variant(code_points),
        )
        features = score_features(raw, candidates.take(owners), line_image.columns)
        on_candidate = [
            np.tanh(pruner_odds / 6),
            _in_company(
                candidates, best / classifier.sharpness * 4, np.tanh((total - fragment) / 6)
            ),
        ]
        inputs = np.column_stack([candidates.geometric_features, *on_candidate]).astype(np.float32)
        personal = adapter.bonus(embeddings, owners, code_points)
        if opinion:
            # Where our SVM agrees already, a bonus would only tempt the search to cut more such boxes.
            news = np.clip(np.nan_to_num(raw.svm, nan=-9) / -4, 0, 1)
            personal = (
                personal
                + opinion.bonuses[owners] * (opinion.code_points[owners] == code_points) * news
            )
        return Lattice(
            line_image,
            slices,
            candidates,
            embeddings,
            owners,
            code_points,
            features,
            inputs,
            personal,
            frames.spaces if frames else None,
        )
