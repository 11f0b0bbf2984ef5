"""Count the notes of a document, and point out what may have been counted twice."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto

from ..characters.alphabet import CAPITAL_NUMERALS
from ..document import Note, Page

_SERIAL = re.compile(r"(?=.{10}$)[A-UW-Z]\d{0,4}[A-UW-Z]\d+", re.ASCII)


class Flag(Enum):
    NOT_RECOGNISED = auto()
    DOUBTFUL_VALUE = auto()
    DOUBTFUL_SERIAL = auto()
    NO_SERIAL = auto()
    REPEATED_SERIAL = auto()
    BACK_OF_A_FRONT = auto()  # counted, though the two may be one note


_DOUBTS = {Flag.DOUBTFUL_VALUE, Flag.DOUBTFUL_SERIAL, Flag.NO_SERIAL}


@dataclass(frozen=True)
class Entry:
    """A note; or a picture in which none was recognised."""

    page: Page
    index: int | None = None  # among the page's notes
    lines: tuple[int, ...] = ()  # of the page, that hold the serial
    serial: str = ""
    flags: tuple[Flag, ...] = ()

    @property
    def note(self) -> Note | None:
        return None if self.index is None else self.page.notes[self.index]

    @property
    def value(self) -> Decimal | None:
        return Decimal(f"{self.note.value:g}") if self.note and self.note.value else None

    @property
    def is_doubtful(self) -> bool:
        return not _DOUBTS.isdisjoint(self.flags)


def as_serial(typed: str) -> str:
    return "".join(unicodedata.normalize("NFKC", typed).upper().split())


def serial_lines(page: Page) -> list[tuple[int, ...]]:
    """For each note. Lines may be split, merged or drawn, so they are tied to it by place alone."""
    places = {at: note.serial_at for at, note in enumerate(page.notes) if note.serial_at}
    owners = [
        min(places, key=lambda at: math.dist(places[at], line.box.centre), default=None)
        for line in page.lines
    ]
    return [
        tuple(index for index, owner in enumerate(owners) if owner == at)
        for at in range(len(page.notes))
    ]


def entries_on(page: Page) -> list[Entry]:
    entries = []
    for index, (note, lines) in enumerate(zip(page.notes, serial_lines(page), strict=True)):
        chars = [char for at in lines for char in page.lines[at].chars]
        serial = as_serial("".join(char.written for char in chars))
        has_doubt = any(char.doubtful for char in chars)
        conditions = {
            Flag.NOT_RECOGNISED: note.value is None,
            Flag.DOUBTFUL_VALUE: note.value and note.doubtful,
            Flag.DOUBTFUL_SERIAL: serial and (has_doubt or not _SERIAL.fullmatch(serial)),
            Flag.NO_SERIAL: not serial and has_doubt,
        }
        flags = tuple(flag for flag, holds in conditions.items() if holds)
        entries.append(Entry(page, index, lines, serial, flags))
    return entries or ([] if page.unread else [Entry(page, flags=(Flag.NOT_RECOGNISED,))])


def _backs_beside_fronts(entries: Sequence[Entry]) -> set[int]:
    """Each front is paired once: with a back in its own photo if it can be, else in the next or last."""
    numbers = {
        page_id: at for at, page_id in enumerate(dict.fromkeys(each.page.id for each in entries))
    }
    notes = [(at, numbers[each.page.id], each.note) for at, each in enumerate(entries) if each.note]
    fronts = Counter(
        (number, note.series, note.value) for _, number, note in notes if note.side == "front"
    )
    backs: set[int] = set()
    for step in (0, -1, 1):
        for at, number, note in notes:
            partner = (number + step, note.series, note.value)
            if note.side == "back" and at not in backs and fronts[partner]:
                fronts[partner] -= 1
                backs.add(at)
    return backs


def cross_checked(entries: Sequence[Entry]) -> list[Entry]:
    """With the flags that depend on other entries."""
    serials, backs = (
        Counter(each.serial for each in entries if each.serial),
        _backs_beside_fronts(entries),
    )
    checked = []
    for at, entry in enumerate(entries):
        more = (Flag.REPEATED_SERIAL,) * (serials[entry.serial] > 1) + (Flag.BACK_OF_A_FRONT,) * (
            at in backs
        )
        checked.append(replace(entry, flags=entry.flags + more) if more else entry)
    return checked


def entries_of(pages: Iterable[Page]) -> list[Entry]:
    return cross_checked([entry for page in pages for entry in entries_on(page)])


def counts_of(entries: Iterable[Entry]) -> dict[Decimal, int]:
    """By face value, the largest first."""
    return dict(sorted(Counter(each.value for each in entries if each.value).items(), reverse=True))


def total_of(entries: Iterable[Entry]) -> Decimal:
    return sum((each.value for each in entries if each.value), Decimal("0.00"))


def _whole_in_capitals(number: int) -> str:
    for size, mark in ((10**8, "亿"), (10**4, "万"), (1000, "仟"), (100, "佰"), (10, "拾")):
        if number >= size:
            high, low = divmod(number, size)
            rest = "零" * (low < size // 10) + _whole_in_capitals(low) if low else ""
            return _whole_in_capitals(high) + mark + rest
    return CAPITAL_NUMERALS[number]


def in_capitals(total: Decimal) -> str:
    """As on a receipt. No note is worth less than a jiao."""
    yuan, jiao = divmod(int(total * 10), 10)
    if not jiao:
        return f"{_whole_in_capitals(yuan)}元整"
    return (f"{_whole_in_capitals(yuan)}元" if yuan else "") + f"{CAPITAL_NUMERALS[jiao]}角"
