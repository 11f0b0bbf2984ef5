"""Dates in figures, in words and in capitals, by the solar calendar or the lunar."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from ..document.running_text import Span
from ..language.numerals import SPELT_NUMERALS, digit_by_digit, whole_number
from .findings import Remark, Topic

_NUMBER = rf"[\d{SPELT_NUMERALS.translate(str.maketrans('', '', '万萬亿億佰百陌'))}Oo]"
_LUNAR = "(?:[农阴古旧]历)"
_IN_WORDS = re.compile(
    rf"(?P<lunar>{_LUNAR})?(?:(?<![\d.])(?P<year>{_NUMBER}{{2,6}}) ?年 ?)?(?P<leap>{_LUNAR}?闰?)"
    rf"(?P<month>{_NUMBER}{{1,3}}|[元正冬腊]) ?月 ?"
    rf"(?:(?P<day>初?{_NUMBER}{{1,4}}+)(?: ?(?P<closed>[日号])|(?![元圆块分厘%.,百佰万个天])))?"
)
_IN_FIGURES = re.compile(
    r"(?<![\d.])(?P<year>(?:19|20)\d\d)[-./、· ](?P<month>\d\d?)[-./、· ](?P<day>\d\d?)(?!\d|\.\d)[日号]?"
)
UNTIL = re.compile(r"\s*(?:起|开始)?，?(?:至|到|—+|-|~)\s*")
_NAMED_MONTHS = {"元": 1, "正": 1, "冬": 11, "腊": 12}
_LAST_SHORT_YEAR = 49  # 49年 is 2049, and 50年 is 1950
_LEAP_YEAR = 2000


class WrittenDate(NamedTuple):
    span: Span
    value: date | None  # None if it is impossible, lunar, or without its year or day
    is_possible: bool
    parts: tuple[Span, ...]  # of its year, month and day; empty for one that is left out


def _count(text: str) -> int:
    text = re.sub("^[初零〇](?=.)", "", text)
    value = _NAMED_MONTHS.get(text) or whole_number(text) or digit_by_digit(text)
    return value or 0


def _year(text: str) -> int:
    year = digit_by_digit(text) or (whole_number(text) if len(text) > 2 else None) or 0
    is_short = len(text) == 2 and digit_by_digit(text) is not None
    return year + (2000 if year <= _LAST_SHORT_YEAR else 1900) * is_short


def _is_lunar(parts: dict[str, str]) -> bool:
    """三月廿五 without 日 is how lunar dates are said."""
    is_named = parts.get("lunar") or parts.get("leap") or parts["month"] in "正冬腊"
    is_open = "closed" in parts and not parts["closed"] and not re.search(r"\d|^$", parts["day"])
    return bool(is_named or parts["day"].startswith("初") or is_open)


def _date_of(match: re.Match[str]) -> WrittenDate:
    parts = match.groupdict("")
    year = _year(parts["year"]) if parts["year"] else _LEAP_YEAR
    month, day = _count(parts["month"]), _count(parts["day"] or "1")
    spans = tuple(map(match.span, ("year", "month", "day")))
    if _is_lunar(parts):
        return WrittenDate(
            match.span(), None, 1800 < year < 2200 and 0 < month < 13 and 0 < day < 31, spans
        )
    try:
        value = date(year, month, day)
    except ValueError, OverflowError:
        return WrittenDate(match.span(), None, False, spans)
    is_whole = parts["year"] and parts["day"] and 1800 < year < 2200
    return WrittenDate(match.span(), value if is_whole else None, 1800 < year < 2200, spans)


def dates_in(text: str) -> list[WrittenDate]:
    matches = [
        *(each for each in _IN_WORDS.finditer(text) if each["year"] or each["day"]),
        *_IN_FIGURES.finditer(text),
    ]
    return sorted(map(_date_of, matches), key=lambda each: each.span)


def _is_possible(texts: Sequence[str]) -> bool:
    return any(each.is_possible and each.span == (0, len(texts[0])) for each in dates_in(texts[0]))


def check_dates(dates: Sequence[WrittenDate], text: str) -> Iterator[Remark]:
    for each in dates:
        spans = (each.span,)
        yield (
            Remark(Topic.DATE, spans)
            if each.is_possible
            else Remark(Topic.IMPOSSIBLE_DATE, spans, _is_possible)
        )
    for start, end in pairwise(dates):
        is_reversed = start.value and end.value and end.value < start.value
        if is_reversed and UNTIL.fullmatch(text, start.span[1], end.span[0]):
            yield Remark(Topic.ENDS_BEFORE_START, (start.span, end.span))
