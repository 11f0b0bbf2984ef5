"""A table of our own making as a page, so that it is typeset like any other."""

from collections.abc import Sequence

from ..core.geometry import Box
from ..document.model import Cell, Char, Line, Page, Start


def _line(text: str, column: int = 0, cell: Cell | None = None, title: bool = False) -> Line:
    box, start = Box(column, 0, column + 1, 1), Start.BESIDE if column else Start.PARAGRAPH
    return Line(box, tuple(Char(each, box) for each in text), start, cell=cell, title=title)


def listing_page(title: str, rows: Sequence[Sequence[str]], below: Sequence[str]) -> Page:
    cells = (_line(text, column, Cell.OWN) for row in rows for column, text in enumerate(row))
    lines = (_line(title, title=True), *cells, *map(_line, below))
    return Page("", 1, len(rows[0]), 1, unread=False, lines=lines, begins_paper=True)
