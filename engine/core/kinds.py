"""Kinds of character."""

from enum import IntEnum

import numpy as np

from .alphabet import (
    COMMON,
    CROSSED_OUT,
    DIGITS,
    HAN_RANGES,
    LETTERS,
    NOT_A_CHARACTER,
    code_points_of,
)
from .arrays import Integers, Mask


class Kind(IntEnum):
    SIGN = 0
    COMMON = 1
    RARE = 2
    DIGIT = 3
    LETTER = 4
    PUNCTUATION = 5
    CROSSED_OUT = 6
    NOISE = 7


KIND_OF = np.full(0x110000, Kind.SIGN, np.int8)
for _range in HAN_RANGES:
    KIND_OF[_range.start : _range.stop] = Kind.RARE
for _characters, _kind in (
    (COMMON + "〇", Kind.COMMON),
    (DIGITS, Kind.DIGIT),
    (LETTERS, Kind.LETTER),
    ("，。、；：？！“”（）《》.%￥", Kind.PUNCTUATION),
    (CROSSED_OUT, Kind.CROSSED_OUT),
    (NOT_A_CHARACTER, Kind.NOISE),
):
    KIND_OF[code_points_of(_characters)] = _kind


def are_chinese(code_points: Integers) -> Mask:
    return np.isin(KIND_OF[code_points], (Kind.COMMON, Kind.RARE))
