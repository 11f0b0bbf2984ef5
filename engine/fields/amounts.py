"""Amounts of money, by the rules of 正确填写票据和结算凭证的基本规定 and as people really write them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..document.running_text import Span
from ..language.numerals import CAPITALS, SPELT_NUMERALS, whole_number
from .findings import Remark, Topic

_NUMERAL = f"[{SPELT_NUMERALS}]"
_CENTS = rf"(?:零?(?P<jiao>{_NUMERAL})[角毛])?(?:零?(?P<fen>{_NUMERAL})分(?![期钱利息]))?"
# A receipt's printed units may be parted by spaces, and have their empty places crossed.
_WHOLE = rf"(?:[×⊗] ?[佰仟万拾] ?)*+(?P<whole>{_NUMERAL}(?: ?{_NUMERAL}){{0,24}}+)"
_SPELT = re.compile(
    rf"(?<![\d.{SPELT_NUMERALS}])(?=[{SPELT_NUMERALS}×⊗])(?:{_WHOLE}(?![角毛分]) ?"
    rf"(?P<unit>[元圆圓块塊]|园(?=[整正（(]|{_NUMERAL}[角分])|(?<=[{CAPITALS}万萬])园)?)?"
    rf"{_CENTS}(?P<rest>(?<=块){_NUMERAL}(?!{_NUMERAL}))?(?P<closed>整|正(?![常式确月]))?"
)
_DIGITS = r"\d{1,15}(?:[,，]\d{3}(?!\d))*(?:\.\d+)?"
_FIGURE = re.compile(
    r"(?P<sign>(?:[￥¥]|RMB|CNY)[：: ]{0,2}|(?:(?<=小写)|(?<=人民币)|(?<=金额))[）：: ]{0,3}(?=\d))?"
    rf"(?<![\d.])(?P<number>{_DIGITS})(?![\d%‰])"
    r"(?P<units>[十百千万萬亿億](?:[零0]?\d{1,4}[十百千]?|万){0,3})?(?P<unit> ?[元圆块][整正]?)?"
)
# Only these may stand between two spellings of one amount.
_RESTATES = re.compile(
    r"(?:[\s（）()，,：:；。]|[大小]写|金额|人民币|即|也就是|折合|[共合]?计|合|为|RMB|[￥¥]){0,12}"
)
_IS_MONEY_BEFORE = re.compile("(?:人民币|现金|大写|金额)[）：: ]*$")
_COUNTS = re.compile(r" ?[年月日号天个%、/-]")
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_NO_AMOUNT = ("一块", "万元", "亿元", "千元", "百元", "万", "萬")  # a piece, or a table's unit


class Spelling(NamedTuple):
    span: Span
    value: Decimal | None  # None if it is malformed
    is_figure: bool


class Amount(NamedTuple):
    spellings: tuple[Spelling, ...]  # in words first, if it is written twice

    @property
    def span(self) -> Span:
        return min(each.span[0] for each in self.spellings), max(
            each.span[1] for each in self.spellings
        )

    @property
    def value(self) -> Decimal | None:
        """None if it is malformed, or its spellings disagree."""
        values = {each.value for each in self.spellings}
        return values.pop() if len(values) == 1 else None


def _spelt_value(match: re.Match[str]) -> Decimal | None:
    texts = (match["whole"], match["jiao"] or match["rest"], match["fen"])
    yuan, jiao, fen = (whole_number(each.replace(" ", "")) if each else 0 for each in texts)
    if yuan is None or jiao is None or fen is None or max(jiao, fen) > 9:
        return None
    return yuan + Decimal(10 * jiao + fen) / 100


def _figure_value(match: re.Match[str]) -> Decimal | None:
    number, units = re.sub("[,，]", "", match["number"]), match["units"] or ""
    if all(each in _UNITS for each in units):
        value = Decimal(number)
        for unit in units:
            value *= _UNITS[unit]
        return value
    whole = whole_number(number + units)
    return None if whole is None else Decimal(whole)


def value_of(text: str) -> Decimal | None:
    """Of text that is one amount and nothing else."""
    if figure := _FIGURE.fullmatch(text.strip()):
        return _figure_value(figure)
    spelt = _SPELT.fullmatch(text.strip())
    return _spelt_value(spelt) if spelt else None


def _is_money(match: re.Match[str]) -> bool:
    """三万 is money only if something says so, but nothing else is counted in capitals."""
    whole, before = match["whole"] or "", match.string[max(0, match.start() - 8) : match.start()]
    if not whole:
        return (match["jiao"] or match["fen"] or " ") in CAPITALS and not re.search(
            "[利息率]", before
        )
    if match[0] in _NO_AMOUNT or (
        re.match("[地田砖板表]", match.string[match.end() :]) and match[0][-1] == "块"
    ):
        return False
    is_round = len(whole) > 1 and not set(whole[-2:]).isdisjoint("佰仟拾百千万萬")
    is_marked = match["closed"] or whole[0] in CAPITALS or _IS_MONEY_BEFORE.search(before)
    return bool(
        match["unit"] or (is_round and is_marked and not _COUNTS.match(match.string, match.end()))
    )


def amounts_in(text: str) -> list[Amount]:
    spelt = [each for each in _SPELT.finditer(text) if _is_money(each)]
    figures = [
        each
        for each in _FIGURE.finditer(text)
        if each["unit"] or not _COUNTS.match(text, each.end())
    ]
    amounts, at = [], 0
    for match in spelt:
        while at < len(figures) and figures[at].end() < match.start() - 24:
            at += 1
        spellings = [Spelling(match.span(), _spelt_value(match), False)]
        for figure in sorted(figures[at : at + 8], key=lambda each: each.start() < match.start()):
            is_later = figure.start() >= match.end()
            gap = (match.end(), figure.start()) if is_later else (figure.end(), match.start())
            is_marked = figure["sign"] or figure["unit"] or figure["units"]
            is_marked = is_marked or (is_later and "\n" not in text[slice(*gap)])
            if is_marked and gap[0] <= gap[1] and _RESTATES.fullmatch(text, *gap):
                spellings.append(_spelling_of(figure))
                figures.remove(figure)
                break
        amounts.append(Amount(tuple(spellings)))
    amounts += (Amount((_spelling_of(each),)) for each in figures if each["sign"] or each["unit"])
    return sorted(amounts, key=lambda each: each.span)


def _spelling_of(figure: re.Match[str]) -> Spelling:
    start = figure.start() if re.match("[￥¥RC]", figure[0]) else figure.start("number")
    return Spelling((start, figure.end()), _figure_value(figure), True)


def _agree(texts: Sequence[str]) -> bool:
    values = set(map(value_of, texts))
    return len(values) == 1 and None not in values


def check_amounts(amounts: Sequence[Amount]) -> Iterator[Remark]:
    for amount in amounts:
        is_malformed = any(each.value is None for each in amount.spellings)
        problem = Topic.MALFORMED_AMOUNT if is_malformed else Topic.AMOUNTS_DISAGREE
        spans = tuple(each.span for each in amount.spellings)
        yield (
            Remark(problem, spans, _agree) if amount.value is None else Remark(Topic.AMOUNT, spans)
        )
