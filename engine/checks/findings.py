"""What a check reports, and the running text that checks read."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..document import Document, Place, Start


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
        pieces: list[str] = []
        self._spots: list[Spot | None] = []
        for page in document.pages:
            for index, line in enumerate(() if page.shows_notes else page.lines):
                if line.start is not Start.CONTINUES:
                    pieces.append(line.separator)
                    self._spots.append(None)
                pieces.append(line.text)
                self._spots += [
                    Spot(page.id, Place(index, at))
                    for at, char in enumerate(line.chars)
                    if char.written
                ]
        self.text = "".join(pieces)

    def spots(self, span: Span) -> list[Spot]:
        return [spot for spot in self._spots[span[0] : span[1]] if spot]

    def finding(self, remark: Remark) -> Finding:
        spots = tuple(spot for span in remark.spans for spot in self.spots(span))
        return Finding(
            remark.topic, spots, tuple(self.text[start:end] for start, end in remark.spans)
        )
