"""Chinese numerals: spelling them, and choosing among them by ink alone.

The language model knows which amounts are usual, not which is true.
"""

import numpy as np

from ..core.alphabet import CAPITAL_NUMERALS, DIGITS, PLAIN_NUMERALS
from ..core.arrays import Floats

_GROUPS = (DIGITS, CAPITAL_NUMERALS + "貳參陸", PLAIN_NUMERALS + "两", "拾佰仟十百千万萬亿")
NUMERALS = frozenset("".join(_GROUPS))
_AROUND_NUMBERS = NUMERALS | frozenset("元圆块角分年月日号￥.")
_SEPARATORS = "，、。.："
_CLEAR_LEAD = 4.0  # by which the ink must prefer a numeral to overrule a likelier word


def numeral_by_ink(readings: str, ink_scores: Floats, chosen: int, neighbours: str) -> int:
    """The reading to use in place of `chosen`, which was picked with the language model's help."""
    by_ink = np.argsort(-ink_scores).tolist()
    if readings[chosen] in _SEPARATORS and len(neighbours) == 2 and neighbours.isdecimal():
        return next(index for index in by_ink if readings[index] in _SEPARATORS)
    in_number = not _AROUND_NUMBERS.isdisjoint(neighbours)
    if readings[chosen] in NUMERALS and (in_number or readings[chosen] in DIGITS):
        group = next(group for group in _GROUPS if readings[chosen] in group)
        chosen = next(index for index in by_ink if readings[index] in group)
    best = by_ink[0]
    # 0 and 〇 are one numeral, and only the text around can tell them apart.
    other_zero = {readings[best], readings[chosen]} == {"0", "〇"}
    if in_number and readings[best] in NUMERALS and not other_zero:
        return best if ink_scores[best] - ink_scores[chosen] > _CLEAR_LEAD else chosen
    return chosen


def spell_number(number: int, numerals: str = CAPITAL_NUMERALS, units: str = "拾佰仟") -> str:
    """In capitals, unless other numerals and units are given."""
    for size, unit in zip((10**8, 10**4, 1000, 100, 10), "亿万" + units[::-1], strict=True):
        if number >= size:
            high, low = divmod(number, size)
            rest = "零" * (low < size // 10) + spell_number(low, numerals, units) if low else ""
            return spell_number(high, numerals, units) + unit + rest
    return numerals[number]
