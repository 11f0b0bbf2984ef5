"""A clean A4 PDF, which is also what gets printed."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby

from ..document.model import Alignment, Document
from ..document.tables import Span
from .flow import Paragraph, Run, paragraphs_of
from .pdf_font import TICKS, WITHOUT_TICKS, new_pdf, require_glyphs
from .tables import Table, with_tables

_MARGIN, _LEADING = 71, 1.8  # points; in text sizes
_NUMBER = r"[-+±−]?[￥¥$]?[-+]?\d(?:\d|[.,:/-]\d|，\d{3}(?!\d))*[Xx]?[%‰℃°]?[万亿]?元?"
# Lines break between these: a number, a word, a double mark or one character, with what clings to it.
_UNBREAKABLE = re.compile(
    rf"[（《“‘【〔￥(]*(?:{_NUMBER}|[A-Za-z][A-Za-z0-9.'’]*|——|……|.)[，。、；：？！）》”’】〕,.;:?!)]{{0,3}}"
)


class _Typesetter:
    def __init__(self, size: float) -> None:
        self.pdf, self._size = new_pdf(), size
        self.pdf.add_page()
        self._width, self._top = self.pdf.w - 2 * _MARGIN, float(_MARGIN)

    def _width_of(self, run: Run) -> float:
        if isinstance(run, str):
            return self.pdf.get_string_width(run.translate(WITHOUT_TICKS))
        return run.width * self._size

    def _pieces(self, runs: Sequence[Run], width: float) -> Iterator[Run]:
        """Only what is wider than a whole line is taken apart."""
        for is_text, group in groupby(runs, lambda run: isinstance(run, str)):
            # A number may have been wrapped in the handwriting.
            for piece in _UNBREAKABLE.findall("".join(map(str, group))) if is_text else group:
                is_too_wide = isinstance(piece, str) and self._width_of(piece) > width
                yield from str(piece) if is_too_wide else [piece]

    def _break_lines(self, runs: Sequence[Run], width: float, indent: float) -> list[list[Run]]:
        lines: list[list[Run]] = [[]]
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

    def _draw(self, pieces: list[Run], left: float, middle: float, spare: float) -> None:
        """Spreads `spare` between the pieces, to justify the line."""
        for piece in pieces:
            if isinstance(piece, str):
                self._write(piece, left, middle + 0.38 * self.pdf.font_size)
            else:
                height = piece.height * self._size
                self.pdf.image(io.BytesIO(piece.png), left, middle - height / 2, h=height)
            left += self._width_of(piece) + spare / max(1, len(pieces) - 1)

    def _height_of(self, pieces: Iterable[Run]) -> float:
        heights = (piece.height * self._size for piece in pieces if not isinstance(piece, str))
        return max([_LEADING * self.pdf.font_size, *heights])

    def _make_room(self, height: float, new_page: bool = False) -> None:
        if self._top > _MARGIN and (new_page or self._top + height > self.pdf.h - _MARGIN):
            self.pdf.add_page()
            self._top = _MARGIN

    def add(self, paragraph: Paragraph) -> None:
        require_glyphs(self.pdf, "".join(paragraph.texts))
        self.pdf.set_font_size(self._size * (1.5 if paragraph.is_title else 1))
        column, alone = self._width / len(paragraph.cells), len(paragraph.cells) == 1
        indent = min(paragraph.indent * self._size, column / 2) * alone
        cells = [self._break_lines(cell, column, indent) for cell in paragraph.cells]
        count = max(map(len, cells))
        for index in range(count):
            row = [cell[index] if index < len(cell) else [] for cell in cells]
            height = self._height_of(chain(*row))
            self._make_room(height, paragraph.starts_page and not index)
            for place, line in enumerate(row):
                left, start = _MARGIN + place * column, 0 if index else indent
                spare = column - start - sum(map(self._width_of, line))
                start += {Alignment.CENTRE: spare / 2, Alignment.RIGHT: spare}.get(
                    paragraph.alignment, 0
                ) * alone
                justified = alone and index < count - 1 and paragraph.alignment is Alignment.LEFT
                justified &= spare < 3 * self._size
                self._draw(line, left + start, self._top + height / 2, spare * justified)
            self._top += height
        self._top += self._size * paragraph.is_title

    def add_table(self, table: Table) -> None:
        """It is set a line of text at a time, so that a page can end even within a tall cell."""
        size, widths = table.fitted(self._size, self._width)
        self.pdf.set_font_size(size)
        lefts, padding = list(accumulate(widths, initial=float(_MARGIN))), 0.4 * size
        texts, depths = {}, [1] * len(table.rows)
        for span in sorted(table.spans, key=lambda each: each.rows):
            require_glyphs(self.pdf, table.rows[span.row].texts[span.column])
            room = lefts[span.column + span.columns] - lefts[span.column] - 2 * padding
            texts[span] = self._break_lines(table.rows[span.row].cells[span.column], room, 0)
            depths[span.row] += max(0, len(texts[span]) - sum(depths[span.row :][: span.rows]))
        starts = list(accumulate(depths, initial=0))
        steps: list[list[tuple[Span, list[Run], str]]] = [[] for _ in range(starts[-1])]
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


def typeset_pdf(document: Document, text_size: float) -> bytes:
    typesetter = _Typesetter(text_size)
    for item in with_tables(paragraphs_of(document)):
        if isinstance(item, Table):
            typesetter.add_table(item)
        else:
            typesetter.add(item)
    return bytes(typesetter.pdf.output())
