"""From shapes to characters: a serial's pattern says which are letters and which are digits."""

import numpy as np

from ..core.arrays import Floats, log_softmax
from .designs import Design
from .serial_images import LENGTH, SHAPES

_AS_LETTERS = SHAPES.replace("0", "O").replace("1", "I")
_IS_DIGIT = np.array([each.isdigit() for each in SHAPES])
_IS_LETTER = np.array([each.isalpha() for each in _AS_LETTERS])
# The SVM saw each digit's shape so many times as often as a letter's. Left in, that would turn D into O.
_SEEN = np.where(_IS_DIGIT, 7, 1)
# The first character is a letter, and so is one more. These are the odds of its place.
_SECOND_LETTER = {1: 1.0, 2: 0.3, 3: 0.1, 4: 0.01, 5: 0.003}


def by_pattern(log_odds: Floats, design: Design) -> list[dict[str, float]]:
    """For each character, the probability of each reading."""
    # The yuan notes of the 4th series never ran out of two-letter beginnings.
    places = {1: 1.0} if design.series == 4 and design.value >= 1 else _SECOND_LETTER
    readings: list[dict[str, float]] = [{} for _ in log_odds]
    is_letter = np.array([[at in (0, place) for at in range(LENGTH)] for place in places])
    odds = (
        np.exp(log_softmax(log_odds))
        / _SEEN
        * np.where(is_letter[..., None], _IS_LETTER / 25, _IS_DIGIT / 10)
        + 1e-30
    )
    weights = np.exp(
        log_softmax(np.log(odds.sum(axis=2)).sum(axis=1) + np.log(list(places.values())))
    )
    odds *= weights[:, None, None] / odds.sum(axis=2, keepdims=True)
    for pattern, at, shape in zip(*np.nonzero(odds > 1e-9), strict=True):
        text = (_AS_LETTERS if is_letter[pattern, at] else SHAPES)[shape]
        readings[at][text] = readings[at].get(text, 0) + float(odds[pattern, at, shape])
    return readings


def alone(log_odds: Floats, is_letter: bool | None) -> dict[str, float]:
    """The probability of each reading of one character, whose kind may be unknown."""
    odds, readings = np.exp(log_odds) / _SEEN + 1e-9, dict[str, float]()
    if is_letter is not False:
        readings |= {_AS_LETTERS[at]: odds[at] / 25 for at in np.flatnonzero(_IS_LETTER)}
    if is_letter is not True:
        readings |= {SHAPES[at]: odds[at] / 10 for at in np.flatnonzero(_IS_DIGIT)}
    total = sum(readings.values())
    return {text: float(each / total) for text, each in readings.items()}
