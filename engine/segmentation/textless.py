"""Pictures that hold no line of text: one character alone, or noise."""

import cv2
import numpy as np

from ..characters.classifier import Classifier
from ..characters.glyphs import normalise_glyph
from ..core.arrays import Ink, log_softmax
from ..imaging.ink import SOLID, pieces_of

_MOST_LOOSE_MARKS = 3000


def is_noise(ink: Ink) -> bool:
    """Thousands of marks from edge to edge, as in a picture of gravel."""
    patches = cv2.resize(ink, (16, 16), interpolation=cv2.INTER_AREA)
    return bool(patches.min() > 0.1 * patches.mean()) and len(pieces_of(ink)[1]) > _MOST_LOOSE_MARKS


def is_one_character(ink: Ink, classifier: Classifier) -> bool:
    _, _, width, height = cv2.boundingRect((ink > SOLID).astype(np.uint8))
    _, pieces = pieces_of(ink)
    if (pieces[:, 4] > pieces[:, 4].max() / 50).sum() > 14:
        return False
    odds = log_softmax(classifier.scores(classifier.features(normalise_glyph(ink)[None])))[0]
    best = int(odds.argmax())
    flat = classifier.classes[best] in "一二—-" and len(pieces) < 3
    if best in (classifier.not_a_character, classifier.crossed_out) or (
        width > 1.7 * height and not flat
    ):
        return False
    return bool(odds[best] > np.log(0.25))
