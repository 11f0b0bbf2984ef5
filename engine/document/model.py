"""The immutable document that the window, the command line and the exports all read.

Boxes are in pixels of the page's picture after its EXIF turn.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from uuid import uuid4

import msgspec
import numpy as np

from ..core.arrays import Floats
from ..core.geometry import Box, enclose
from ..core.spool import NO_PICTURE, PictureFile

BLANK = "_"  # part of an underline that nobody filled in
EMBEDDING_BYTES = 2 * 256


class Omission(StrEnum):
    """Why a box is left out of the text."""

    CROSSED_OUT = "crossed-out"
    UNREADABLE = "unreadable"
    DELETED = "deleted"  # by the user; kept out of sight so that reading again does not revive it


class Start(StrEnum):
    """How a line follows the one before it."""

    PARAGRAPH = "paragraph"
    CONTINUES = "continues"  # the same paragraph, wrapped
    BESIDE = "beside"  # the same row: a second signature block or a table's next cell


class Alignment(StrEnum):
    LEFT = "left"
    CENTRE = "centre"
    RIGHT = "right"


class Cell(StrEnum):
    """A table has a line for each place of its grid. This says whose cell that place is."""

    OWN = "own"
    JOINS_LEFT = "joins-left"  # merged with the cell to its left
    JOINS_ABOVE = "joins-above"


class Signatures(StrEnum):
    """How the names under a paper appear in its typed copy."""

    TYPED = "typed"
    BLANK = "blank"
    PICTURE = "picture"  # seals are kept too


class Evidence(msgspec.Struct, frozen=True, gc=False):
    """What the ink of a box said, kept so that it can be weighed again without the picture."""

    embedding: bytes = msgspec.field(name="look")  # 16-bit floats; the name is the stored key
    readings: str  # the characters that it might be
    scores: tuple[float, ...]  # for each reading, from every scorer but the language models
    trust: float  # log-odds that the box holds one legible character
    glyph: bytes = b""  # see `characters.glyphs.pack_glyph`; earlier formats have none
    context: tuple[float, ...] = ()  # what the large language model added to each reading, if asked

    @property
    def vector(self) -> Floats:
        return np.frombuffer(self.embedding, "<f2").astype(np.float32)

    @property
    def by_reading(self) -> dict[str, float]:
        return dict(zip(self.readings, self.scores, strict=True))


@dataclass(frozen=True, slots=True)
class Char:
    text: str  # one code point, or none for a box drawn over blank paper
    box: Box
    confidence: float = 1.0
    doubtful: bool = False
    alternatives: tuple[str, ...] = ()  # likeliest first
    confirmed: bool = False  # set by the user; reading again leaves it alone
    omission: Omission | None = None
    drawn: bool = False  # the user placed the box, so reading again leaves it alone too
    evidence: Evidence | None = field(default=None, repr=False)
    column: str | None = None  # the ledger's column that the user pointed it out for

    @property
    def written(self) -> str:
        """What it adds to the text."""
        return "" if self.omission else self.text

    @property
    def has_box(self) -> bool:
        return self.omission is not Omission.DELETED and self.text not in (" ", BLANK)


def box_of(chars: Sequence[Char]) -> Box:
    """Around the characters that are in the text; or around them all, if none is."""
    return enclose(
        [char.box for char in chars if not char.omission] or [char.box for char in chars]
    )


@dataclass(frozen=True)
class Line:
    box: Box
    chars: tuple[Char, ...]
    start: Start = Start.PARAGRAPH
    alignment: Alignment = Alignment.LEFT
    indent: int = 0  # in characters
    direction: int | None = None  # where it is not the page's, as on a banknote
    cell: Cell | None = None  # in a table
    title: bool | None = None  # None until the user or `layout.papers` has said
    arranged: bool = (
        False  # the user typed in it, moved it or styled it; reading again leaves it alone
    )

    @cached_property
    def text(self) -> str:
        return "".join(char.written for char in self.chars)

    @property
    def separator(self) -> str:
        """What comes before it in the page's text."""
        return "\t" if self.start is Start.BESIDE else "\n"


class Place(NamedTuple):
    """A character of a page, or a whole line where `char` is None."""

    line: int
    char: int | None = None


class Spot(NamedTuple):
    page_id: str
    place: Place


Corners = tuple[tuple[int, int], ...]  # four, clockwise from the top left


@dataclass(frozen=True)
class Banknote:
    """A banknote. Its serial number is among the page's lines."""

    corners: Corners  # from the note's own top left
    value: float | None = None  # in yuan; None for an outline in which nothing was recognised
    series: int | None = None
    side: str | None = None  # "front" or "back"
    doubtful: bool = False  # about the value
    serial_at: tuple[int, int] | None = None  # the lines nearest to this point are its serial
    confirmed: bool = False  # the user set its value or corners; reading again leaves it alone
    shown: Corners = ()  # a polygon round the part that shows, unless all of it does
    joined: bool = False  # two pieces that lie apart were taken for this one note

    @property
    def needs_a_look(self) -> bool:
        return self.doubtful or self.joined


@dataclass(frozen=True)
class Framing:
    """What the user has settled about a picture, in place of the engine's guess."""

    turns: int | None = None  # anticlockwise quarter turns that set the characters upright
    columns: bool | None = None  # whether the writing runs downwards
    corners: Corners | None = None  # of the sheet
    regions: tuple[Box, ...] = ()  # the only parts to read, if any are given
    banknotes: bool | None = None  # whether to look for those, and not for writing


@dataclass(frozen=True)
class Page:
    source: str  # the file that the picture came from
    number: int  # within that file, from 1
    width: int
    height: int
    picture: PictureFile = field(default=NO_PICTURE, repr=False, compare=False)
    framing: Framing = Framing()
    unread: bool = True  # still waiting to be read in this framing
    lines: tuple[Line, ...] = ()  # in reading order
    seals: tuple[Box, ...] = ()
    turns: int = 0  # as in Framing
    direction: int = 0  # of the writing in the picture, in degrees clockwise from rightwards
    id: str = field(default_factory=lambda: uuid4().hex)  # survives edits and reordering
    banknotes: tuple[Banknote, ...] = ()
    signatures: Signatures = Signatures.TYPED
    embedded: tuple[Char, ...] = field(default=(), repr=False)  # the visible text of a PDF's page
    writer: str | None = None  # whose remembered handwriting it is read with
    sheet: Corners | None = None  # what is shown as a rectangle when the page is flattened
    # These two are guessed by `layout.papers` while they are None.
    begins_paper: bool | None = None
    runs_on: bool | None = None  # its first line carries on the last paragraph of the page before
    entries: tuple[
        tuple[str, str], ...
    ] = ()  # what the user put in the ledger, for lack of any text
    uncounted: tuple[Corners, ...] = ()  # note paper that was given no value
    dismissed: tuple[Corners, ...] = ()  # notes and such paper that the user removed
    set_aside: tuple[Corners, ...] = ()  # notes beside the writing, which are not read with it

    @property
    def shows_banknotes(self) -> bool:
        return bool(self.banknotes) if self.framing.banknotes is None else self.framing.banknotes

    def direction_of(self, line: Line) -> int:
        return self.direction if line.direction is None else line.direction

    @cached_property
    def confirmed_chars(self) -> list[Char]:
        """To learn from. Beside a deleted box, a character may have only half of its ink."""
        return [
            char
            for line in self.lines
            for at, char in enumerate(line.chars)
            if char.confirmed
            and char.written
            and all(
                each.omission is not Omission.DELETED
                for each in line.chars[max(0, at - 1) : at + 2]
            )
        ]

    @cached_property
    def open_to_change(self) -> list[tuple[Place, Char]]:
        return [
            (place, char) for place, char in self.places() if char.written and not char.confirmed
        ]

    @cached_property
    def doubtful_places(self) -> list[Place]:
        return [place for place, char in self.places() if char.doubtful]

    @property
    def text(self) -> str:
        return "".join(line.separator + line.text for line in self.lines)[1:]

    @property
    def rows(self) -> list[range]:
        """The indices of the lines that stand side by side."""
        firsts = [
            at for at, line in enumerate(self.lines) if not at or line.start is not Start.BESIDE
        ]
        return [range(*each) for each in pairwise([*firsts, len(self.lines)])]

    @property
    def in_columns(self) -> bool:
        found = (round(self.direction / 90) - self.turns) % 4 == 1
        return found if self.framing.columns is None else self.framing.columns

    @property
    def shown_turns(self) -> int:
        return self.turns if self.framing.turns is None else self.framing.turns

    @property
    def paragraphs(self) -> list[range]:
        """The indices of the lines of each."""
        firsts = [
            at for at, line in enumerate(self.lines) if not at or line.start is Start.PARAGRAPH
        ]
        return [range(*each) for each in pairwise([*firsts, len(self.lines)])]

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

    @property
    def writer(self) -> str | None:
        return next((page.writer for page in self.pages if page.writer), None)

    def page(self, page_id: str) -> Page | None:
        return self._by_id.get(page_id)

    def number_of(self, page_id: str) -> int:
        """From 1; or 0 for a page that is no longer there."""
        return next((at for at, page in enumerate(self.pages, start=1) if page.id == page_id), 0)

    @cached_property
    def _by_id(self) -> dict[str, Page]:
        return {page.id: page for page in self.pages}

    def with_signatures(self, signatures: Signatures) -> Document:
        return Document(tuple(replace(page, signatures=signatures) for page in self.pages))

    def without_page(self, page_id: str) -> Document:
        return Document(tuple(page for page in self.pages if page.id != page_id))

    def with_page(self, new: Page) -> Document:
        return self.with_pages([new])

    def with_pages(self, changed: Iterable[Page]) -> Document:
        by_id = {page.id: page for page in changed}
        return Document(tuple(by_id.get(page.id, page) for page in self.pages))
