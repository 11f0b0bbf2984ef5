"""What a check reports, and the running text that checks read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..document.model import Char, Document, Page, Place, Start


class Spot(NamedTuple):
    page_id: str
    place: Place


class Topic(Enum):
    DOUBTFUL = auto()
    LEFT_OUT = auto()
    AMOUNT = auto()
    DATE = auto()
    NAME = auto()
    AMOUNTS_DISAGREE = auto()
    MALFORMED_AMOUNT = auto()
    IMPOSSIBLE_DATE = auto()
    ENDS_BEFORE_START = auto()
    BAD_IDENTITY_NUMBER = auto()
    BAD_PHONE_NUMBER = auto()
    NAME_READ_TWO_WAYS = auto()

    @property
    def is_problem(self) -> bool:
        return self.value >= Topic.AMOUNTS_DISAGREE.value

    @property
    def is_about_a_number(self) -> bool:
        return self.is_problem and self is not Topic.NAME_READ_TWO_WAYS


Span = tuple[int, int]


class Remark(NamedTuple):
    """A finding in plain text."""

    topic: Topic
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Finding:
    topic: Topic
    spots: tuple[Spot, ...]
    quotes: tuple[str, ...]  # the text of each part that it concerns


class RunningText:
    """A document's text with its wrapped lines rejoined, and the box behind each character."""

    def __init__(self, document: Document) -> None:
        pieces, length = list[str](), 0
        self._starts: list[int] = []
        self._lines: list[tuple[Page, int]] = []
        for page in document.pages:
            for index, line in enumerate(() if page.shows_banknotes else page.lines):
                pieces.append(line.separator * (line.start is not Start.CONTINUES) + line.text)
                length += len(pieces[-1])
                self._starts.append(length - len(line.text))
                self._lines.append((page, index))
        self.text = "".join(pieces)

    def chars(self) -> Iterator[tuple[int, Char]]:
        """Each written character with its offset in the text."""
        for (page, index), start in zip(self._lines, self._starts, strict=True):
            yield from enumerate((char for char in page.lines[index].chars if char.written), start)

    def spots(self, span: Span) -> list[Spot]:
        spots = []
        for row in range(
            max(0, bisect_right(self._starts, span[0]) - 1), bisect_left(self._starts, span[1])
        ):
            (page, index), start = self._lines[row], self._starts[row]
            written = [at for at, char in enumerate(page.lines[index].chars) if char.written]
            spots += [
                Spot(page.id, Place(index, at))
                for at in written[max(0, span[0] - start) : span[1] - start]
            ]
        return spots

    def finding(self, remark: Remark) -> Finding:
        spots = tuple(spot for span in remark.spans for spot in self.spots(span))
        return Finding(
            remark.topic, spots, tuple(self.text[start:end] for start, end in remark.spans)
        )
