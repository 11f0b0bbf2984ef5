"""A small kernel SVM that learns one person's hand from the characters they confirmed."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Integers, find_sorted
from ..document import Char
from .slots import Slot, look_of

_MOST_EXAMPLES = 1200  # the newest; this keeps a refit well under 200 ms
_GAMMA = 1.0  # of the kernel exp(gamma (cosine - 1))
_LEAST_LIKENESS = 0.3
_MARGIN = 18.0
_PENALTY = 60.0
_SWEEPS = 40


def _kernel(looks: Floats, examples: Floats) -> Floats:
    return np.maximum(
        np.exp(_GAMMA * (looks @ examples.T - 1)) - np.exp(_GAMMA * (_LEAST_LIKENESS - 1)), 0
    )


class Handwriting:
    """Adds to the witnesses' scores whatever makes each confirmed reading beat its rivals by a margin."""

    def __init__(self, chars: Iterable[Char] = ()) -> None:
        known = [
            (char.text, char.evidence)
            for char in chars
            if char.confirmed and char.evidence and char.written
        ][-_MOST_EXAMPLES:]
        self.size = len(known)
        if not known:
            return
        self._looks = np.stack([look_of(evidence) for _, evidence in known])
        self._truths = np.array([ord(text) for text, _ in known])
        # One constraint for each example and rival: the lead that the truth still lacks.
        constraints = []
        for index, (text, evidence) in enumerate(known):
            scores = dict(zip(evidence.readings, evidence.scores, strict=True))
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
        pull = _kernel(self._looks, self._looks)[examples[owners[first]], examples[owners[second]]]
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

    def suggest(self, looks: Floats) -> tuple[Integers, Integers]:
        """Indices of looks, each with a code point that this hand writes much like it."""
        if not self.size:
            return np.zeros(0, int), np.zeros(0, int)
        owners, examples = np.nonzero(looks @ self._looks.T > 0.55)
        return owners, self._truths[examples]

    def bonus(self, looks: Floats, owners: Integers, code_points: Integers) -> Floats:
        if not self.size:
            return np.zeros(len(owners))
        columns, found = find_sorted(self._labels, code_points)
        decisions = _kernel(looks, self._looks) @ self._coefficients
        return np.asarray(decisions[owners, columns] * found)

    def adapt(self, slots: list[Slot]) -> list[Slot]:
        """The slots with this hand's suggestions among their readings and its bonus in their scores."""
        if not self.size or not slots:
            return slots
        looks = np.stack([slot.look for slot in slots])
        suggested_for, suggestions = self.suggest(looks)
        slots = list(slots)
        for index, code_point in zip(suggested_for.tolist(), suggestions.tolist(), strict=True):
            if code_point not in (slot := slots[index]).code_points:
                scores = np.append(slot.scores, slot.scores.min())
                slots[index] = replace(
                    slot, code_points=np.append(slot.code_points, code_point), scores=scores
                )
        sizes = [len(slot.scores) for slot in slots]
        owners = np.repeat(np.arange(len(slots)), sizes)
        bonus = self.bonus(looks, owners, np.concatenate([slot.code_points for slot in slots]))
        parts = np.split(bonus, np.cumsum(sizes)[:-1])
        return [
            replace(slot, scores=slot.scores + part)
            for slot, part in zip(slots, parts, strict=True)
        ]
