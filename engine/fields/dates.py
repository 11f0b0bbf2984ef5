"""Dates that exist, and periods that end after they start."""

import re
from collections.abc import Iterator
from datetime import date

from ..core.alphabet import PLAIN_NUMERALS
from .amounts import whole_number
from .findings import Remark, Topic

_NUMBER = rf"[\d{PLAIN_NUMERALS}零十]"
_DATE = re.compile(
    rf"(?:({_NUMBER}{{2,6}}) ?年 ?)?({_NUMBER}{{1,3}}|[元正腊]) ?月 ?({_NUMBER}{{1,4}}) ?[日号]"
    r"|(?<![\d.])((?:19|20)\d\d)[-./、](\d{1,2})[-./、](\d{1,2})(?![\d.])"
)
_UNTIL = re.compile(r"\s*(?:起|开始)?，?(?:至|到|—+|-|~)\s*")
_YEAR_DIGITS = str.maketrans(PLAIN_NUMERALS + "零", "01234567890")
_NAMED_MONTHS = {"元": "1", "正": "1", "腊": "12"}


def _count(text: str) -> int:
    if text.isdecimal():
        return int(text)
    return 0 if re.search(r"\d", text) else whole_number(text) or 0


def _date_of(match: re.Match[str]) -> date | None:
    year, month, day = match.groups()[:3] if match[2] else match.groups()[3:]
    year = (year or "2000").translate(_YEAR_DIGITS)  # a leap year, where none is given
    try:
        found = date(
            int(year) + 2000 * (len(year) == 2),
            _count(_NAMED_MONTHS.get(month, month)),
            _count(day),
        )
    except ValueError:
        return None
    return found if 1800 < found.year < 2200 else None


def check_dates(text: str) -> Iterator[Remark]:
    previous = None
    for match in _DATE.finditer(text):
        day = _date_of(match)
        yield Remark(Topic.DATE if day else Topic.IMPOSSIBLE_DATE, (match.span(),))
        if previous and _UNTIL.fullmatch(text[previous.end() : match.start()]):
            start, has_year = _date_of(previous), match[1] or match[4]
            if start and day and has_year and day < start:
                yield Remark(Topic.ENDS_BEFORE_START, (previous.span(), match.span()))
        previous = match
