"""Turn a paper's lines into what a typist would set: paragraphs and rows of cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..core.memo import memoised
from ..document.edits.styles import Style, style_of
from ..document.model import Cell, Char, Line, Page, Start
from ..document.running_text import joint
from ..document.tables import cell_of
from .cuttings import Cutting

TEXT_SIZE, TEXT_SIZES = 14, range(8, 37)  # points
SHEET, MARGIN = (595.28, 841.89), 71  # points; A4
TEXT_WIDTH, TEXT_HEIGHT = (side - 2 * MARGIN for side in SHEET)
LEADING, TITLE_SCALE = 1.8, 1.5  # in text sizes


class Blank(NamedTuple):
    """Room to write by hand."""

    text: str
    covers: int  # how many characters of the text it stands for


Run = str | Blank | Cutting


class Source(NamedTuple):
    """Of one character of a paragraph's text; a space between two lines has none."""

    page: Page
    char: Char | None


@dataclass(frozen=True)
class Paragraph:
    cells: tuple[tuple[Run, ...], ...]  # more than one for blocks side by side or a table's row
    style: Style = Style()
    joins: tuple[Cell, ...] = ()  # for each cell, in a row that was read as a table's
    doubts: tuple[tuple[int, ...], ...] = ()  # for each cell, the offsets of doubtful characters
    space_before: float = 0  # in text sizes
    keeps_with_next: bool = False  # on one sheet
    lines: tuple[tuple[Page, Line], ...] = field(default=(), compare=False, repr=False)

    @cached_property
    def texts(self) -> list[str]:
        return ["".join(map(text_of, cell)) for cell in self.cells]


def text_of(run: Run) -> str:
    return run if isinstance(run, str) else run.text if isinstance(run, Blank) else ""


def cells_of(lines: Sequence[tuple[Page, Line]]) -> list[list[Source]]:
    cells: list[list[Source]] = []
    for at, (page, line) in enumerate(lines):
        if not at or (line.start is Start.BESIDE and line is not page.lines[0]):
            cells.append([])
        elif joint(lines[at - 1][1], line):
            cells[-1].append(Source(page, None))
        cells[-1] += (Source(page, char) for char in line.chars if char.written)
    return cells


def _paragraph_of(lines: Sequence[tuple[Page, Line]]) -> Paragraph:
    cells = cells_of(lines)
    firsts = [line for at, (_, line) in enumerate(lines) if not at or line.start is Start.BESIDE]
    return Paragraph(
        tuple(("".join(char.text if char else " " for _, char in cell),) for cell in cells),
        style_of(firsts[0]),
        tuple(map(cell_of, firsts)) if any(line.cell for line in firsts) else (),
        tuple(
            tuple(at for at, (_, char) in enumerate(cell) if char and char.doubtful)
            for cell in cells
        ),
        lines=tuple(lines),
    )


@memoised
def _paragraphs_on(page: Page) -> list[Paragraph]:
    return [_paragraph_of([(page, page.lines[at]) for at in each]) for each in page.paragraphs]


def paragraphs_of(pages: Sequence[Page]) -> list[Paragraph]:
    """Of one paper."""
    paragraphs: list[Paragraph] = []
    for page in pages:
        own = _paragraphs_on(page)
        if own and paragraphs and page.runs_on:
            paragraphs[-1], own = _run_together(paragraphs[-1], own[0]), own[1:]
        paragraphs += own
    return paragraphs


def _run_together(upper: Paragraph, lower: Paragraph) -> Paragraph:
    start = upper.texts[-1] + joint(upper.lines[-1][1], lower.lines[0][1])
    doubts = (*upper.doubts[-1], *(len(start) + each for each in lower.doubts[0]))
    return replace(
        upper,
        cells=(*upper.cells[:-1], (start + lower.texts[0],), *lower.cells[1:]),
        doubts=(*upper.doubts[:-1], doubts, *lower.doubts[1:]),
        lines=upper.lines + lower.lines,
    )


def rows_of(page: Page) -> list[Paragraph]:
    """One for each row of the handwriting, without any style."""
    rows = (_paragraph_of([(page, page.lines[at]) for at in row]) for row in page.rows)
    return [replace(row, style=Style()) for row in rows]
