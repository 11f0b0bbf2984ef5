"""Classify pictures that hold one character each, with no line around them to help."""

from collections.abc import Collection

import cv2
import numpy as np

from ..core.alphabet import CROSSED_OUT, FULL_WIDTH, NOT_A_CHARACTER
from ..core.arrays import Floats, Ink, levels_at, log_softmax
from ..core.geometry import shrunk_to
from ..core.kinds import KIND_OF, Kind
from ..imaging.ink import is_light_on_dark
from ..imaging.scans import Scan
from .classifier import Classifier
from .glyphs import normalise_glyph

_LARGEST_SIDE = 256
# Log-odds for each kind: alone, 一 and — or 0 and O are the same ink, and the commoner should win.
_PRIORS = {Kind.COMMON: 0, Kind.DIGIT: 1.5, Kind.LETTER: -0.5, Kind.RARE: -2, Kind.PUNCTUATION: -2}
_OTHER_PRIOR = -3


def grey_of(scan: Scan) -> Ink:
    return cv2.cvtColor(scan.shrunk_to(_LARGEST_SIDE), cv2.COLOR_RGB2GRAY)


def glyph_in(grey: Ink) -> Ink:
    grey = shrunk_to(grey, _LARGEST_SIDE)
    if is_light_on_dark(grey):
        grey = 255 - grey
    side = max(grey.shape) // 3 | 1
    padded = cv2.copyMakeBorder(grey, side, side, side, side, cv2.BORDER_REPLICATE)
    paper = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    # A tight crop has strokes along its edge.
    paper = np.maximum(paper[side:-side, side:-side], np.uint8(levels_at(grey, 90)[0] * 0.92))
    darkness = cv2.divide(cv2.subtract(paper, grey), paper, scale=255)
    usual, darkest = levels_at(darkness, 25, 100)
    grain = max(2.0 * usual, 0.08 * darkest)
    return normalise_glyph(cv2.threshold(darkness, grain, 0, cv2.THRESH_TOZERO)[1])


def probabilities_among(scores: Floats, labels: list[str], allowed: Collection[str]) -> Floats:
    """For each glyph and label. If some labels are `allowed`, the others get 0."""
    if allowed:
        scores[:, ~np.isin(labels, list(allowed))] = -np.inf
    return np.exp(log_softmax(scores))


class ShippedModel:
    """The engine's character SVM, asked about single pictures."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        self.labels = [
            "" if each in (NOT_A_CHARACTER, CROSSED_OUT) else each for each in classifier.classes
        ]
        priors = np.array([_PRIORS.get(kind, _OTHER_PRIOR) for kind in Kind], np.float32)
        self._priors = priors[KIND_OF[classifier.code_points]]

    def spelling(self, character: str) -> str:
        """The label for a character as typed."""
        return FULL_WIDTH.get(character, character)

    def probabilities(self, glyphs: Ink, allowed: Collection[str] = ()) -> Floats:
        scores = self._classifier.scores(self._classifier.features(glyphs)) + self._priors
        return probabilities_among(scores, self.labels, allowed)
