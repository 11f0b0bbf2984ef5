"""Choose again among a doubtful character's readings, knowing that it is in a name or a date.

The language models know running prose, where 传 is commoner than 伟 and any digit may follow 20.
What is changed here stays marked, and its first reading becomes its first alternative.
"""

import re
from dataclasses import replace
from itertools import islice

from ..document.edits.chars import replace_chars
from ..document.model import Char, Omission, Page, Place
from ..document.running_text import RunningText, Span
from ..language.names import GIVEN_NAME_CHARACTERS, SURNAMES
from .dates import dates_in
from .labels import labelled_in
from .people import parties_in
from .remedies import other_readings

_USUAL = (
    4.0  # nats: about how much likelier a listed character is than another; clear ink leads by more
)
_MOST_COST = 7.0  # of a reading that makes a date believable
_LATEST_YEAR = 2059
_LIKE_A_DATE = re.compile(r"(?<!\d)\d{4}年\d{1,2}月(?:\d{1,2}[日号])?")

Changes = dict[Place, list[Char]]


def _read_as(char: Char, text: str) -> Char:
    others = tuple(each for each in dict.fromkeys((char.text, *char.alternatives)) if each != text)
    confidence = min(char.confidence, 0.5)
    return replace(char, text=text, alternatives=others[:9], confidence=confidence, omission=None)


def _is_open(char: Char) -> bool:
    return char.doubtful and char.omission in (None, Omission.UNREADABLE)


def _usual_reading(char: Char, usual: str) -> str | None:
    if char.text in usual:
        return char.text
    scores = char.evidence.by_reading if char.evidence else {}
    best = max((each for each in scores if each in usual), key=scores.__getitem__, default=None)
    return best if best and scores[best] + _USUAL > max(scores.values()) else None


def _in_names(page: Page) -> Changes:
    """A misread name may not look like one, so names are sought where every doubt is put their way."""
    changes: Changes = {}
    for is_surname, usual in ((True, SURNAMES), (False, GIVEN_NAME_CHARACTERS)):
        trial = {
            place: [_read_as(char, reading)]
            for place in page.doubtful_places
            if _is_open(char := page.char_at(place)) and place not in changes
            if (reading := _usual_reading(char, usual)) and reading != char.written
        }
        running = RunningText([replace_chars(page, changes | trial)])
        parties = parties_in(running.text, labelled_in(running.text)) if trial else []
        for start, end in (each.span for each in parties if len(each.name) < 4):
            spots = running.spots((start, start + 1) if is_surname else (start + 1, end))
            changes |= {place: trial[place] for _, place in spots if place in trial}
    return changes


def _is_believable(text: str) -> bool:
    return any(each.is_possible for each in dates_in(text)) and int(text[:4]) <= _LATEST_YEAR


def _mended_date(running: RunningText, span: Span) -> Changes:
    """By the likeliest one or two other digits."""
    options = sorted(
        (cost, offset - span[0], reading, spot.place)
        for offset, spot, char in running.located(span)
        for cost, reading in (islice(other_readings(char), 3) if char.doubtful else ())
        if reading.isascii() and reading.isdecimal() and char.text.isdecimal()
    )
    choices = [[each] for each in options]
    choices += [[one, other] for one in options for other in options if one[1] < other[1]]
    for cost, choice in sorted((sum(max(0, each[0]) for each in one), one) for one in choices):
        text = list(running.text[slice(*span)])
        for _, at, reading, _ in choice:
            text[at] = reading
        if cost < _MOST_COST and _is_believable("".join(text)):
            page = running.pages[0]
            return {place: [_read_as(page.char_at(place), text)] for _, _, text, place in choice}
    return {}


def with_second_look(page: Page) -> Page:
    changes, running = _in_names(page), RunningText([page])
    for match in _LIKE_A_DATE.finditer(running.text):
        changes |= {} if _is_believable(match[0]) else _mended_date(running, match.span())
    return replace_chars(page, changes) if changes else page
