"""A page's tables as rows and merged cells.

Each line says only which neighbour it is merged with, so no edit can leave a table invalid.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, product, takewhile
from typing import NamedTuple

from .model import Cell, Line, Page


class Span(NamedTuple):
    row: int
    column: int
    rows: int = 1
    columns: int = 1

    def places(self) -> Iterator[tuple[int, int]]:
        return product(
            range(self.row, self.row + self.rows), range(self.column, self.column + self.columns)
        )

    def cell_at(self, row: int, column: int) -> Cell:
        if column > self.column:
            return Cell.JOINS_LEFT
        return Cell.JOINS_ABOVE if row > self.row else Cell.OWN


def cell_of(line: Line) -> Cell:
    """Text typed into the covered part of a merged cell unmerges it, so that it is seen."""
    return line.cell if line.cell and not line.text else Cell.OWN


def spans_of(grid: Sequence[Sequence[Cell]]) -> list[Span]:
    """The cells of a table, row by row. Every place is in exactly one."""
    spans, taken = list[Span](), set[tuple[int, int]]()
    for row, cells in enumerate(grid):
        for column in (each for each in range(len(cells)) if (row, each) not in taken):
            rest = takewhile(lambda cell: cell is Cell.JOINS_LEFT, cells[column + 1 :])
            below = [Cell.JOINS_ABOVE, *rest]
            rows = 1
            while row + rows < len(grid) and list(grid[row + rows][column:][: len(below)]) == below:
                rows += 1
            spans.append(Span(row, column, rows, len(below)))
            taken.update(spans[-1].places())
    return spans


def tables_on(page: Page) -> Iterator[list[range]]:
    """For each table, the indices of the lines in each of its rows."""

    def width(row: range) -> int:
        return len(row) if any(page.lines[at].cell for at in row) else 0

    return (list(rows) for columns, rows in groupby(page.rows, width) if columns)


def cells_in(page: Page, table: Sequence[range]) -> dict[int, Span]:
    """By the index of the line that holds each cell's text."""
    spans = spans_of([[cell_of(page.lines[at]) for at in row] for row in table])
    return {table[span.row][span.column]: span for span in spans}
