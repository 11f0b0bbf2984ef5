"""A clean A4 PDF, which is also what gets printed."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, zip_longest

from ..core.progress import Progress, quietly
from ..document.model import Alignment, Document
from ..document.tables import Span
from .cuttings import Cutting
from .flow import LEADING, MARGIN, TEXT_HEIGHT, TITLE_SCALE, Paragraph, Run, text_of
from .pdf_font import TICKS, WITHOUT_TICKS, new_pdf, require_glyphs
from .plain import printable
from .tables import Table, typed_papers

Piece = str | Cutting

_FOOTER_SIZE = 10.5  # points
_NUMBER = r"[-+±−]?[￥¥$]?[-+]?\d(?:\d|[.,:/-]\d|，\d{3}(?!\d))*[Xx]?[%‰℃°]?[万亿]?元?"
# Lines break between these: a number, a word, a double mark or one character, with what clings to it.
_UNBREAKABLE = re.compile(
    rf"[（《“‘【〔￥(]*(?:{_NUMBER}|[A-Za-z][A-Za-z0-9.'’]*|——|……|.)[，。、；：？！）》”’】〕,.;:?!)]{{0,3}}"
)


class _Typesetter:
    def __init__(self, size: float) -> None:
        self.pdf, self._size = new_pdf(), size
        self._width, self._top = self.pdf.w - 2 * MARGIN, float(MARGIN)

    def _width_of(self, run: Piece) -> float:
        if isinstance(run, str):
            return self.pdf.get_string_width(run.translate(WITHOUT_TICKS))
        return run.width * self._size

    def _pieces(self, runs: Sequence[Run], width: float) -> Iterator[Piece]:
        """Only what is wider than a whole line is taken apart."""
        for run in runs:
            if isinstance(run, Cutting):
                yield run
                continue
            text = printable(text_of(run))
            require_glyphs(self.pdf, text)
            for piece in _UNBREAKABLE.findall(text) if isinstance(run, str) else [text]:
                yield from piece if self._width_of(piece) > width else [piece]

    def _break_lines(self, runs: Sequence[Run], width: float, indent: float) -> list[list[Piece]]:
        lines: list[list[Piece]] = [[]]
        used = indent
        for piece in self._pieces(runs, width - indent):
            if lines[-1] and used + self._width_of(piece) > width + 0.01:
                lines.append([])
                used = 0
            lines[-1].append(piece)
            used += self._width_of(piece)
        return lines

    def _write(self, text: str, left: float, baseline: float) -> None:
        self.pdf.text(left, baseline, text.translate(WITHOUT_TICKS))
        for at, tick in ((at, TICKS[each]) for at, each in enumerate(text) if each in TICKS):
            inset = (self._width_of("□") - self._width_of(tick)) / 2
            self.pdf.text(left + self._width_of(text[:at]) + inset, baseline, tick)

    def _draw(self, pieces: list[Piece], left: float, middle: float, spare: float) -> None:
        """Spreads `spare` between the pieces, to justify the line."""
        for piece in pieces:
            if isinstance(piece, str):
                self._write(piece, left, middle + 0.38 * self.pdf.font_size)
            else:
                height = piece.height * self._size
                self.pdf.image(io.BytesIO(piece.png), left, middle - height / 2, h=height)
            left += self._width_of(piece) + spare / max(1, len(pieces) - 1)

    def _height_of(self, pieces: Iterable[Piece]) -> float:
        heights = (piece.height * self._size for piece in pieces if not isinstance(piece, str))
        return max([LEADING * self.pdf.font_size, *heights])

    def new_sheet(self) -> None:
        self.pdf.add_page()
        self._top = MARGIN

    def _make_room(self, height: float) -> None:
        if self._top > MARGIN and self._top + height > self.pdf.h - MARGIN:
            self.new_sheet()

    def _rows_of(self, paragraph: Paragraph) -> tuple[list[tuple[list[Piece], ...]], float]:
        """Its lines, each with a part for every cell; and its indent. Sets the size of the text."""
        self.pdf.set_font_size(self._size * (TITLE_SCALE if paragraph.style.title else 1))
        column = self._width / len(paragraph.cells)
        indent = min(paragraph.style.indent * self._size, column / 2) * (len(paragraph.cells) == 1)
        cells = [self._break_lines(cell, column, indent) for cell in paragraph.cells]
        return list(zip_longest(*cells, fillvalue=[])), indent

    def _keep_together(self, following: Sequence[Paragraph | Table]) -> None:
        """One line of a paragraph with all that is to stay with it, if a sheet can hold that."""
        height = LEADING * self._size
        for item in following:
            if isinstance(item, Table):
                break
            height += item.space_before * self._size
            height += sum(self._height_of(chain(*row)) for row in self._rows_of(item)[0])
            if not item.keeps_with_next:
                break
        self._make_room(height if height < TEXT_HEIGHT / 2 else 0)

    def add(self, paragraph: Paragraph, following: Sequence[Paragraph | Table]) -> None:
        (rows, indent), (is_title, alignment, _) = self._rows_of(paragraph), paragraph.style
        column, alone = self._width / len(paragraph.cells), len(paragraph.cells) == 1
        self._top += paragraph.space_before * self._size
        for index, row in enumerate(rows):
            if paragraph.keeps_with_next and index == len(rows) - 1:
                size = self.pdf.font_size
                self._keep_together(following)
                self.pdf.set_font_size(size)
            self._make_room(height := self._height_of(chain(*row)))
            for place, line in enumerate(row):
                left, start = MARGIN + place * column, 0 if index else indent
                spare = column - start - sum(map(self._width_of, line))
                start += {Alignment.CENTRE: spare / 2, Alignment.RIGHT: spare}.get(
                    alignment, 0
                ) * alone
                justified = alone and index < len(rows) - 1 and alignment is Alignment.LEFT
                justified &= spare < 3 * self._size
                self._draw(line, left + start, self._top + height / 2, spare * justified)
            self._top += height
        self._top += self._size * is_title

    def number_sheets(self, first: int) -> None:
        """Those of one paper, if it has several: nobody should sign a contract with one missing."""
        last = self.pdf.page
        for sheet in range(first, last + 1) if last > first else ():
            self.pdf.page, text = sheet, f"第 {sheet - first + 1} 页　共 {last - first + 1} 页"
            self.pdf.set_font_size(_FOOTER_SIZE + 1)  # or it would not be set anew on that sheet
            self.pdf.set_font_size(_FOOTER_SIZE)
            self._write(text, (self.pdf.w - self._width_of(text)) / 2, self.pdf.h - MARGIN / 2)

    def add_table(self, table: Table) -> None:
        """It is set a line of text at a time, so that a page can end even within a tall cell."""
        size, widths = table.fitted(self._size, self._width)
        self.pdf.set_font_size(size)
        lefts, padding = list(accumulate(widths, initial=float(MARGIN))), 0.4 * size
        texts, depths = {}, [1] * len(table.rows)
        for span in sorted(table.spans, key=lambda each: each.rows):
            room = lefts[span.column + span.columns] - lefts[span.column] - 2 * padding
            texts[span] = self._break_lines(table.rows[span.row].cells[span.column], room, 0)
            depths[span.row] += max(0, len(texts[span]) - sum(depths[span.row :][: span.rows]))
        starts = list(accumulate(depths, initial=0))
        steps: list[list[tuple[Span, list[Piece], str]]] = [[] for _ in range(starts[-1])]
        for span, lines in texts.items():
            first, end = starts[span.row], starts[span.row + span.rows]
            shown = dict(enumerate(lines, first + (end - first - len(lines)) // 2))
            for step in range(first, end):
                border = "LR" + "T" * (step == first) + "B" * (step == end - 1)
                steps[step].append((span, shown.get(step, []), border))
        for step, parts in enumerate(steps):
            height = self._height_of(chain(*(line for _, line, _ in parts)))
            self._make_room(height * (depths[starts.index(step)] if step in starts else 1))
            for span, line, border in sorted(parts, key=lambda part: part[0].column):
                left, right = lefts[span.column], lefts[span.column + span.columns]
                self._draw(line, left + padding, self._top + height / 2, 0)
                self.pdf.set_xy(left, self._top)
                self.pdf.cell(right - left, height, border=border)
            self._top += height
        self._top += size / 2


def typeset_pdf(document: Document, text_size: float, progress: Progress = quietly) -> bytes:
    """Each paper starts a sheet."""
    typesetter, papers = _Typesetter(text_size), typed_papers(document)
    for done, items in enumerate(papers):
        typesetter.new_sheet()
        first = typesetter.pdf.page
        for at, item in enumerate(items):
            progress((done + at / len(items)) / len(papers))
            if isinstance(item, Table):
                typesetter.add_table(item)
            else:
                typesetter.add(item, items[at + 1 : at + 12])
        typesetter.number_sheets(first)
    return bytes(typesetter.pdf.output())
