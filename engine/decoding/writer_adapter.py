"""A small kernel SVM that adapts the scores to one writer, from the characters that were confirmed."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..core.arrays import Floats, Integers, find_sorted
from ..document.model import Char, Evidence
from ..language.numerals import NUMERALS
from .segments import Segment

_MOST_EXAMPLES = 1200  # the newest; this keeps a refit well under 200 ms
_GAMMA = 1.0  # of the kernel exp(gamma (cosine - 1))
_LEAST_LIKENESS = 0.3
_MARGIN = 18.0
_PENALTY = 60.0
_SWEEPS = 40
_BEYOND_DOUBT, _CLEARLY_NOT = 1.0, 12.0  # a box's trust; the lead of its ink over what was typed


def _kernel(embeddings: Floats, examples: Floats) -> Floats:
    return np.maximum(
        np.exp(_GAMMA * (embeddings @ examples.T - 1)) - np.exp(_GAMMA * (_LEAST_LIKENESS - 1)), 0
    )


def _is_rewording(text: str, evidence: Evidence) -> bool:
    """Typing 2 over a plain 1 changes what the paper says, and tells nothing of how a 2 looks."""
    scores = evidence.by_reading
    lead = max(evidence.scores) - scores.get(text, min(evidence.scores))
    is_numeral = not NUMERALS.isdisjoint((text, max(scores, key=scores.__getitem__)))
    return is_numeral and evidence.trust > _BEYOND_DOUBT and lead > _CLEARLY_NOT


class WriterAdapter:
    """Adds to the scorers' scores whatever makes each confirmed reading beat its rivals by a margin."""

    def __init__(self, chars: Iterable[Char] = ()) -> None:
        known = [
            (char.text, char.evidence)
            for char in chars
            if char.confirmed
            and char.evidence
            and char.written.isalnum()  # all dots look alike, and a bonus would multiply them
            and not _is_rewording(char.text, char.evidence)
        ][-_MOST_EXAMPLES:]
        self.size = len(known)
        if not known:
            return
        self._embeddings = np.stack([evidence.vector for _, evidence in known])
        self._truths = np.array([ord(text) for text, _ in known])
        # One constraint for each example and rival: the lead that the truth still lacks.
        constraints = []
        for index, (text, evidence) in enumerate(known):
            scores = evidence.by_reading
            own = scores.pop(text, min(evidence.scores))
            strongest = sorted(scores, key=lambda reading: -scores[reading])[:3]
            constraints += [
                (index, ord(rival), _MARGIN + scores[rival] - own) for rival in strongest
            ]
        table = np.array([each for each in constraints if each[2] > 0]).reshape(-1, 3)
        examples, rivals, lacking = table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2]
        self._labels, classes = np.unique(np.append(self._truths, rivals), return_inverse=True)
        self._coefficients = self._solve(examples, classes[examples], classes[self.size :], lacking)

    def _solve(
        self, examples: Integers, truths: Integers, rivals: Integers, lacking: Floats
    ) -> Floats:
        """Projected gradient ascent on the dual, in which constraints meet only through a class."""
        signs = np.repeat([1.0, -1.0], len(examples))
        classes, owners = np.append(truths, rivals), np.tile(np.arange(len(examples)), 2)
        first, second = np.nonzero(classes[:, None] == classes)
        pull = _kernel(self._embeddings, self._embeddings)[
            examples[owners[first]], examples[owners[second]]
        ]
        pull *= signs[first] * signs[second]
        first, second = owners[first], owners[second]
        steps = 1 / np.bincount(first, np.abs(pull), len(examples))
        alphas = np.zeros(len(examples))
        for _ in range(_SWEEPS):
            gained = np.bincount(first, pull * alphas[second], len(examples))
            alphas = np.clip(alphas + 1.5 * steps * (lacking - gained), 0, _PENALTY)
        coefficients = np.zeros((self.size, len(self._labels)), np.float32)
        np.add.at(coefficients, (examples[owners], classes), signs * alphas[owners])
        return coefficients

    def suggest(self, embeddings: Floats) -> tuple[Integers, Integers]:
        """Indices of embeddings, each with a code point that this writer writes much like it."""
        if not self.size:
            return np.zeros(0, int), np.zeros(0, int)
        owners, examples = np.nonzero(embeddings @ self._embeddings.T > 0.55)
        return owners, self._truths[examples]

    def bonus(self, embeddings: Floats, owners: Integers, code_points: Integers) -> Floats:
        if not self.size:
            return np.zeros(len(owners))
        columns, found = find_sorted(self._labels, code_points)
        decisions = _kernel(embeddings, self._embeddings) @ self._coefficients
        return np.asarray(decisions[owners, columns] * found)

    def adapt(self, segments: list[Segment]) -> list[Segment]:
        """The segments with the suggestions among their readings and the bonus in their scores."""
        if not self.size or not segments:
            return segments
        embeddings = np.stack([segment.embedding for segment in segments])
        suggested_for, suggestions = self.suggest(embeddings)
        segments = list(segments)
        for index, code_point in zip(suggested_for.tolist(), suggestions.tolist(), strict=True):
            if code_point not in (segment := segments[index]).code_points:
                segments[index] = replace(
                    segment,
                    code_points=np.append(segment.code_points, code_point),
                    scores=np.append(segment.scores, segment.scores.min()),
                    context=np.append(segment.context, np.median(segment.context)),
                )
        sizes = [len(segment.scores) for segment in segments]
        owners = np.repeat(np.arange(len(segments)), sizes)
        bonus = self.bonus(
            embeddings, owners, np.concatenate([segment.code_points for segment in segments])
        )
        parts = np.split(bonus, np.cumsum(sizes)[:-1])
        return [
            replace(segment, scores=segment.scores + part)
            for segment, part in zip(segments, parts, strict=True)
        ]
