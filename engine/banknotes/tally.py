"""Count the notes of a document, and point out what may have been counted twice."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto

from ..document.model import Banknote, Page

_SERIAL = re.compile(r"(?=.{10}$)[A-UW-Z]\d{0,4}[A-UW-Z]\d+", re.ASCII)


class Flag(Enum):
    NOT_RECOGNISED = auto()
    DOUBTFUL_VALUE = auto()
    DOUBTFUL_SERIAL = auto()
    NO_SERIAL = auto()
    REPEATED_SERIAL = auto()
    BACK_OF_A_FRONT = auto()  # counted, though the two may be one note
    UNCOUNTED = auto()  # on the last entry of a photo that may hold more notes
    JOINED = auto()


_DOUBTS = {Flag.DOUBTFUL_VALUE, Flag.JOINED, Flag.DOUBTFUL_SERIAL, Flag.NO_SERIAL}


@dataclass(frozen=True)
class Entry:
    """A note; or a picture in which none was recognised."""

    page: Page
    index: int | None = None  # among the page's notes
    lines: tuple[int, ...] = ()  # of the page, that hold the serial
    serial: str = ""
    flags: tuple[Flag, ...] = ()

    @property
    def banknote(self) -> Banknote | None:
        return None if self.index is None else self.page.banknotes[self.index]

    @property
    def value(self) -> Decimal | None:
        return (
            Decimal(f"{self.banknote.value:g}") if self.banknote and self.banknote.value else None
        )

    @property
    def is_doubtful(self) -> bool:
        return not _DOUBTS.isdisjoint(self.flags)


def as_serial(typed: str) -> str:
    return "".join(unicodedata.normalize("NFKC", typed).upper().split())


def serial_lines(page: Page) -> list[tuple[int, ...]]:
    """For each note. Lines may be split, merged or drawn, so they are tied to it by place alone."""
    places = {
        at: banknote.serial_at for at, banknote in enumerate(page.banknotes) if banknote.serial_at
    }
    owners = [
        min(places, key=lambda at: math.dist(places[at], line.box.centre), default=None)
        for line in page.lines
    ]
    return [
        tuple(index for index, owner in enumerate(owners) if owner == at)
        for at in range(len(page.banknotes))
    ]


def entries_on(page: Page) -> list[Entry]:
    entries = []
    for index, (banknote, lines) in enumerate(zip(page.banknotes, serial_lines(page), strict=True)):
        chars = [char for at in lines for char in page.lines[at].chars]
        serial = as_serial("".join(char.written for char in chars))
        has_doubt = any(char.doubtful for char in chars)
        conditions = {
            Flag.NOT_RECOGNISED: banknote.value is None,
            Flag.DOUBTFUL_VALUE: banknote.value and banknote.doubtful,
            Flag.JOINED: banknote.joined,
            Flag.DOUBTFUL_SERIAL: serial and (has_doubt or not _SERIAL.fullmatch(serial)),
            Flag.NO_SERIAL: not serial and has_doubt,
        }
        flags = tuple(flag for flag, holds in conditions.items() if holds)
        entries.append(Entry(page, index, lines, serial, flags))
    # The notes that were set aside from a paper have a page of their own.
    if not (entries or page.unread or page.set_aside or page.dismissed):
        entries.append(Entry(page, flags=(Flag.NOT_RECOGNISED,)))
    if page.uncounted:
        entries = entries or [Entry(page)]
        entries[-1] = replace(entries[-1], flags=(*entries[-1].flags, Flag.UNCOUNTED))
    return entries


def _backs_beside_fronts(entries: Sequence[Entry]) -> set[int]:
    """Each front is paired once: with a back in its own photo if it can be, else in the next or last."""
    numbers = {
        page_id: at for at, page_id in enumerate(dict.fromkeys(each.page.id for each in entries))
    }
    banknotes = [
        (at, numbers[each.page.id], each.banknote)
        for at, each in enumerate(entries)
        if each.banknote
    ]
    fronts = Counter(
        (number, banknote.series, banknote.value)
        for _, number, banknote in banknotes
        if banknote.side == "front"
    )
    backs: set[int] = set()
    for step in (0, -1, 1):
        for at, number, banknote in banknotes:
            partner = (number + step, banknote.series, banknote.value)
            if banknote.side == "back" and at not in backs and fronts[partner]:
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


def is_incomplete(entries: Iterable[Entry]) -> bool:
    """Whether the total is only the least that the photos hold."""
    return any(Flag.UNCOUNTED in each.flags for each in entries)
