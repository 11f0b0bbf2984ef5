"""The tables of a typed copy: their merged cells and the widths of their columns."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from ..document.model import Cell, Document
from ..document.tables import Span, spans_of
from ..layout.papers import papers_of
from .flow import Paragraph
from .signing import signed_paragraphs

_NARROWEST, _WIDEST, _PADDING = 1.0, 11, 1  # in characters
_SMALLEST_TEXT = 6  # points


def width_of(text: str) -> float:
    """In Chinese characters."""
    return sum(1 if unicodedata.east_asian_width(each) in "WFA" else 0.6 for each in text)


@dataclass(frozen=True)
class Table:
    rows: Sequence[Paragraph]

    @cached_property
    def spans(self) -> list[Span]:
        return spans_of([row.joins or [Cell.OWN] * len(row.cells) for row in self.rows])

    @cached_property
    def widths(self) -> list[float]:
        """What each column needs, in characters. Long text wraps."""
        widths = [_NARROWEST] * len(self.rows[0].cells)
        for span in self.spans:
            share = min(_WIDEST, width_of(self.rows[span.row].texts[span.column])) / span.columns
            for column in range(span.column, span.column + span.columns):
                widths[column] = max(widths[column], share)
        return [each + _PADDING for each in widths]

    def fitted(self, size: float, room: float) -> tuple[float, list[float]]:
        """The size of text at which it fits the room, and each column's width; all in points."""
        total = sum(self.widths)
        size = max(_SMALLEST_TEXT, min(size, int(2 * room / total) / 2))
        return size, [room * each / total for each in self.widths]


def with_tables(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph | Table]:
    """Rows of cells that the user typed make a table too. Labelled blocks side by side do not."""

    def columns(paragraph: Paragraph) -> int:
        is_labelled = not paragraph.joins and any("：" in text for text in paragraph.texts)
        return 1 if is_labelled else len(paragraph.cells)

    for count, group in groupby(paragraphs, columns):
        rows = tuple(group)
        yield from [Table(rows)] if count > 1 and (len(rows) > 1 or rows[0].joins) else rows


def typed_papers(document: Document) -> list[list[Paragraph | Table]]:
    """Those that have any text; or one empty one."""
    papers = (list(with_tables(signed_paragraphs(each.pages))) for each in papers_of(document))
    return [each for each in papers if each] or [[]]
