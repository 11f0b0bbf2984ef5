"""The immutable document that the window, the command line and the exports all read.

Boxes are in pixels of the page's picture after its EXIF turn.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple
from uuid import uuid4

from .geometry import Box


class Omission(StrEnum):
    """Why a box is left out of the text."""

    CROSSED_OUT = "crossed-out"
    UNREADABLE = "unreadable"


class Start(StrEnum):
    """How a line follows the one before it."""

    PARAGRAPH = "paragraph"
    CONTINUES = "continues"  # the same paragraph, wrapped
    BESIDE = "beside"  # the same row: a second signature block or a table's next cell


class Alignment(StrEnum):
    LEFT = "left"
    CENTRE = "centre"
    RIGHT = "right"


@dataclass(frozen=True)
class Evidence:
    """What the ink of a box said, kept so that it can be weighed again without the picture."""

    look: bytes  # the network's features, as 16-bit floats
    readings: str  # the characters that it might be
    scores: tuple[float, ...]  # for each reading, from every witness but the language model
    trust: float  # log-odds that the box holds one legible character


@dataclass(frozen=True)
class Char:
    text: str
    box: Box
    confidence: float = 1.0
    doubtful: bool = False
    alternatives: tuple[str, ...] = ()  # likeliest first
    confirmed: bool = False  # set by the user; reading again leaves it alone
    omission: Omission | None = None
    space_before: bool = False
    evidence: Evidence | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Line:
    box: Box
    chars: tuple[Char, ...]
    start: Start = Start.PARAGRAPH
    alignment: Alignment = Alignment.LEFT
    indent: int = 0  # in characters

    @property
    def text(self) -> str:
        kept = (char for char in self.chars if not char.omission)
        return "".join(" " * char.space_before + char.text for char in kept)


class Place(NamedTuple):
    """A character of a page, or a whole line where `char` is None."""

    line: int
    char: int | None = None


@dataclass(frozen=True)
class Page:
    source: str  # the file that the picture came from
    number: int  # within that file, from 1
    width: int
    height: int
    lines: tuple[Line, ...] = ()  # in reading order
    direction: int = 0  # of the writing in the picture, in degrees clockwise from rightwards
    id: str = field(default_factory=lambda: uuid4().hex)  # survives edits and reordering

    @property
    def text(self) -> str:
        breaks = ("\t" if line.start is Start.BESIDE else "\n" for line in self.lines)
        return "".join(gap + line.text for gap, line in zip(breaks, self.lines, strict=True))[1:]

    def places(self) -> Iterator[tuple[Place, Char]]:
        for line_index, line in enumerate(self.lines):
            for char_index, char in enumerate(line.chars):
                yield Place(line_index, char_index), char

    def char_at(self, place: Place) -> Char:
        assert place.char is not None
        return self.lines[place.line].chars[place.char]

    def box_at(self, place: Place) -> Box:
        return self.lines[place.line].box if place.char is None else self.char_at(place).box


@dataclass(frozen=True)
class Document:
    pages: tuple[Page, ...] = ()

    @property
    def text(self) -> str:
        return "\n\n".join(page.text for page in self.pages)
