"""Chinese numerals: reading and spelling them, and choosing among them by ink alone.

The language model knows which amounts are usual, not which is true.
"""

import re
from decimal import Decimal

import numpy as np

from ..core.alphabet import CAPITAL_NUMERALS, DIGITS, PLAIN_NUMERALS
from ..core.arrays import Floats

_GROUPS = (DIGITS, CAPITAL_NUMERALS + "貳參陸", PLAIN_NUMERALS + "两", "拾佰仟十百千万萬亿")
NUMERALS = frozenset("".join(_GROUPS))
_AROUND_NUMBERS = NUMERALS | frozenset("元圆块角分年月日号￥.")
_SEPARATORS = "，、。.："
# Traditional and everyday forms, which banks accept or people use all the same.
_STANDARD = str.maketrans(
    dict(zip("億萬貳貮弍參叄参叁陸兩两○Oo阡陌", "亿万贰贰贰叁叁叁叁陆二二〇〇〇仟佰", strict=True))
    | {"廿": "二十", "卅": "三十"}
)
_VALUES = {
    numeral: value
    for group in (CAPITAL_NUMERALS, PLAIN_NUMERALS, DIGITS)
    for value, numeral in enumerate(group)
}
_UNITS = {"拾": 10, "十": 10, "佰": 100, "百": 100, "仟": 1000, "千": 1000}
CAPITALS = CAPITAL_NUMERALS[1:] + "貳貮弍參叄参陸拾佰仟阡陌"
SPELT_NUMERALS = CAPITALS + PLAIN_NUMERALS + "零○两兩十百千廿卅万萬亿億"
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


def in_capitals(total: Decimal) -> str:
    """As on a receipt."""
    yuan, (jiao, fen) = int(total), divmod(int(total * 100) % 100, 10)
    cents = f"{CAPITAL_NUMERALS[jiao]}角" if jiao else "零" * bool(yuan and fen)
    cents += f"{CAPITAL_NUMERALS[fen]}分" * bool(fen)
    return f"{spell_number(yuan)}元" * bool(yuan or not cents) + (cents or "整")


def spell_plainly(number: int) -> str:
    return spell_number(number, PLAIN_NUMERALS, "十百千").replace("一十", "十", number < 20)


def _abbreviated(digit: str, unit: int) -> int | None:
    """一万五 is 15,000. In capitals that is forbidden, since 壹万伍 might as well be 10,005."""
    return None if digit in CAPITALS and unit > 10 else _VALUES[digit] * unit // 10


def _below_a_myriad(text: str) -> int | None:
    total, last_unit, rest = 0, 10_000, text
    while step := re.match(f"(.*?)([{''.join(_UNITS)}])", rest):
        digit, unit = re.sub("^[零〇]+(?=.)", "", step[1]), _UNITS[step[2]]
        if unit >= last_unit or (digit not in _VALUES and (digit or unit != 10)):
            return None
        total, last_unit, rest = total + _VALUES.get(digit, 1) * unit, unit, rest[step.end() :]
    if len(rest) == 1 and rest in _VALUES and rest != text:
        return None if (ones := _abbreviated(rest, last_unit)) is None else total + ones
    digit = rest.lstrip("零〇") or "零"
    return total + _VALUES[digit] if digit in _VALUES and text else None


def whole_number(text: str) -> int | None:
    """The value of 壹仟捌佰, 廿三, 3万5千 or a receipt's 零万伍仟零佰零拾零; None if it is malformed."""
    if text.isdecimal():
        return int(text) if len(text) < 30 else None
    text = text.translate(_STANDARD)
    for mark, size in (("亿", 10**8), ("万", 10**4)):
        if mark in text:
            head, _, tail = text.partition(mark)
            is_short = len(tail) == 1 and tail in _VALUES
            low = _abbreviated(tail, size) if is_short else whole_number(tail) if tail else 0
            high = whole_number(head)
            return None if high is None or low is None or low >= size else high * size + low
    return _below_a_myriad(text)


def digit_by_digit(text: str) -> int | None:
    """As a year is written: 二〇二六."""
    digits = [_VALUES.get(each) for each in text.translate(_STANDARD)]
    return None if None in digits else int("".join(map(str, digits)))
