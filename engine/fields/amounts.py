"""Amounts of money: well formed in capitals, and equal to the figure beside them."""

import re
from collections.abc import Iterator
from decimal import Decimal

from ..core.alphabet import CAPITAL_NUMERALS, PLAIN_NUMERALS
from .findings import Remark, Span, Topic

_DIGITS = (
    {numeral: value for value, numeral in enumerate(CAPITAL_NUMERALS)}
    | {numeral: value for value, numeral in enumerate(PLAIN_NUMERALS)}
    | {"两": 2, "貳": 2, "參": 3, "参": 3, "陸": 6}
)
_UNITS = {"拾": 10, "十": 10, "佰": 100, "百": 100, "仟": 1000, "千": 1000}
_MYRIADS = (("亿", 10**8), ("万", 10**4))
_NUMERAL = "[" + "".join(_DIGITS) + "".join(_UNITS) + "万萬亿]"
_SPELT = re.compile(
    rf"(?<![\d.])(?:(?P<yuan>{_NUMERAL}+)[元圆圓块](?P<cents>(?:{_NUMERAL}{{1,2}}[角分毛]){{0,2}})[整正]?"
    rf"|(?P<bare>(?=[壹贰叁肆伍陆柒捌玖拾]){_NUMERAL}+[佰仟万拾])[整正]?)"
)
_FIGURE = re.compile(
    r"[￥¥] ?(?P<signed>\d[\d,]*(?:\.\d+)?)(?P<signed_myriad>万)?元?"
    r"|(?P<plain>\d[\d,]*(?:\.\d+)?)(?P<plain_myriad>万)?[元圆块]"
    r"|(?<=小写：)(?P<labelled>\d[\d,]*(?:\.\d+)?)"
)
# Only these may stand between two spellings of one amount.
_RESTATES = re.compile(r"(?:[\s（）()，,：:；。]|大写|小写|金额|人民币|即|也就是|计|合|为|RMB)*")


def whole_number(text: str) -> int | None:
    """The value of 壹仟捌佰 or 二十三; None if it is malformed."""
    text = text.replace("萬", "万")
    for mark, size in _MYRIADS:
        if mark in text:
            head, _, tail = text.partition(mark)
            high, low = whole_number(head), whole_number(tail.lstrip("零〇")) if tail else 0
            if len(tail) == 1 and low:  # 一万五 is 15,000
                low *= size // 10
            return high * size + low if high and low is not None and low < size else None
    total, last_unit, digit, skipped = 0, 10_000, None, False
    for character in text:
        if character in _UNITS:
            unit = _UNITS[character]
            if unit >= last_unit or (digit is None and unit != 10):
                return None
            total, last_unit, digit, skipped = total + (digit or 1) * unit, unit, None, False
        elif digit is not None:
            return None
        elif _DIGITS[character]:
            digit = _DIGITS[character]
        else:
            skipped = True
    if digit and total and not skipped:  # 一千五 is 1,500
        digit *= last_unit // 10
    return total + (digit or 0) if text else None


def _spelt_value(match: re.Match[str]) -> Decimal | None:
    yuan = whole_number(match["yuan"] or match["bare"])
    cents = re.findall(f"({_NUMERAL}+)([角分毛])", match["cents"] or "")
    parts = [(whole_number(count), 1 if unit == "分" else 10) for count, unit in cents]
    if yuan is None or any(count is None or count > 9 for count, _ in parts):
        return None
    return yuan + Decimal(sum((count or 0) * worth for count, worth in parts)) / 100


def _figure_value(match: re.Match[str]) -> Decimal:
    number = Decimal((match["signed"] or match["plain"] or match["labelled"]).replace(",", ""))
    return number * 10_000 if match["signed_myriad"] or match["plain_myriad"] else number


def check_amounts(text: str) -> Iterator[Remark]:
    figures = list(_FIGURE.finditer(text))
    paired: set[Span] = set()
    for spelt in _SPELT.finditer(text):
        if spelt[0] in ("一块", "万元", "亿元", "千元"):  # a piece of something, or a table's unit
            continue
        value = _spelt_value(spelt)
        gaps = (
            (
                figure,
                text[spelt.end() : figure.start()]
                if figure.start() >= spelt.end()
                else text[figure.end() : spelt.start()],
            )
            for figure in figures
            if abs(figure.start() - spelt.start()) < 60 and figure.span() not in paired
        )
        twin = next((figure for figure, gap in gaps if _RESTATES.fullmatch(gap)), None)
        spans = (spelt.span(), twin.span()) if twin else (spelt.span(),)
        paired.update(spans)
        if value is None:
            yield Remark(Topic.MALFORMED_AMOUNT, spans)
        else:
            yield Remark(
                Topic.AMOUNTS_DISAGREE if twin and _figure_value(twin) != value else Topic.AMOUNT,
                spans,
            )
    yield from (
        Remark(Topic.AMOUNT, (figure.span(),)) for figure in figures if figure.span() not in paired
    )
