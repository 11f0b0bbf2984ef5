"""Classify pictures that hold one character each, with no line around them to help."""

import cv2
import numpy as np

from ..arrays import Floats, Ink, Picture
from ..prepare.ink import is_light_on_dark
from ..search.kinds import KIND_OF, Kind
from .classifier import Classifier, log_softmax
from .glyphs import normalise_glyph

_LARGEST_SIDE = 256
# Log-odds for each kind: alone, 一 and — or 0 and O are the same ink, and the commoner should win.
_PRIORS = {Kind.COMMON: 0, Kind.DIGIT: 1.5, Kind.LETTER: -0.5, Kind.RARE: -2, Kind.PUNCTUATION: -2}
_OTHER_PRIOR = -3


def glyph_in(picture: Picture) -> Ink:
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    if (shrink := _LARGEST_SIDE / max(grey.shape)) < 1:
        size = np.maximum(1, np.rint(np.array(grey.shape[::-1]) * shrink)).astype(int)
        grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    if is_light_on_dark(grey):
        grey = 255 - grey
    side = max(grey.shape) // 3 | 1
    padded = cv2.copyMakeBorder(grey, *[side] * 4, cv2.BORDER_REPLICATE)
    paper = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))[
        side:-side, side:-side
    ]
    paper = np.maximum(
        paper, np.uint8(np.percentile(grey, 90) * 0.92)
    )  # a tight crop has strokes along its edge
    darkness = cv2.divide(cv2.subtract(paper, grey), paper, scale=255)
    grain = max(2.0 * float(np.percentile(darkness, 25)), 0.08 * float(darkness.max()))
    return normalise_glyph(cv2.threshold(darkness, grain, 0, cv2.THRESH_TOZERO)[1])


def probabilities(classifier: Classifier, glyphs: Ink, alphabet: str | None = None) -> Floats:
    """For each glyph and class. Classes outside the alphabet get 0."""
    priors = np.array([_PRIORS.get(kind, _OTHER_PRIOR) for kind in Kind])[
        KIND_OF[classifier.code_points]
    ]
    if alphabet:
        priors[~np.isin(classifier.code_points, [ord(each) for each in alphabet])] = -np.inf
    return np.asarray(
        np.exp(
            log_softmax(classifier.scores(classifier.features(glyphs)) + priors.astype(np.float32))
        )
    )
