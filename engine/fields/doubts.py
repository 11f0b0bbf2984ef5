"""What remains doubtful on a page, for an export that cannot show it."""

import re
from typing import NamedTuple

from ..document.model import Document, Page
from ..document.running_text import RunningText
from ..language.numerals import NUMERALS
from .review_queue import review_queue_of

_UNITS = "元圆块角分年月日号%‰"
_PART = "[" + "".join(sorted(NUMERALS)) + _UNITS + "￥¥$+.,:/-]"
_DOUBT = "\0"  # stands for a doubtful character, which may be a misread digit
_NUMBER = re.compile(rf"(?:{_PART}|{_DOUBT}|(?<=\d)[，、：](?=\d))+")
_PLAINLY_NUMERIC = re.compile(rf"[\d壹贰叁肆伍陆柒捌玖拾]|(?={_PART}{{2}})[^{_UNITS}]")


class Doubts(NamedTuple):
    places: int
    numbers: list[str]  # as they stand in the text


def doubts_on(page: Page) -> Doubts:
    """Doubtful boxes, and numbers that fail a check although each character seemed clear."""
    document = Document((page,))
    running = RunningText([] if page.shows_banknotes else [page])
    masked = list(running.text)
    for offset, _, char in running.located((0, len(masked))) if masked else ():
        if char.doubtful:
            masked[offset] = _DOUBT
    quotes = (
        running.text[slice(*match.span())].strip("，、：。")
        for match in _NUMBER.finditer("".join(masked))
        if _DOUBT in match[0]
    )
    numbers = [quote for quote in quotes if _PLAINLY_NUMERIC.search(quote)]
    problems = review_queue_of(document).problems
    numbers += [quote for each in problems if each.topic.is_about_a_number for quote in each.quotes]
    return Doubts(len(page.doubtful_places) + len(problems), list(dict.fromkeys(numbers)))
