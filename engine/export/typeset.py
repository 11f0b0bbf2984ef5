"""A clean A4 PDF, which is also what gets printed."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..document.model import Alignment, Document
from .flow import Paragraph, Run, paragraphs_of, tables_of
from .pdf_font import new_pdf, require_glyphs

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
        return self.pdf.get_string_width(run) if isinstance(run, str) else run.width * self._size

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

    def _draw(self, pieces: list[Run], left: float, middle: float, spare: float) -> None:
        """Spreads `spare` between the pieces, to justify the line."""
        for piece in pieces:
            if isinstance(piece, str):
                self.pdf.text(left, middle + 0.38 * self.pdf.font_size, piece)
            else:
                height = piece.height * self._size
                self.pdf.image(io.BytesIO(piece.png), left, middle - height / 2, h=height)
            left += self._width_of(piece) + spare / max(1, len(pieces) - 1)

    def add(self, paragraph: Paragraph, ruled: bool) -> None:
        require_glyphs(self.pdf, "".join(paragraph.texts))
        self.pdf.set_font_size(self._size * (1.5 if paragraph.is_title else 1))
        column, padding = self._width / len(paragraph.cells), 5 * ruled
        alone = len(paragraph.cells) == 1
        indent = min(paragraph.indent * self._size, column / 2) * alone
        cells = [self._break_lines(cell, column - 2 * padding, indent) for cell in paragraph.cells]
        count = max(map(len, cells))
        for index in range(count):
            row = [cell[index] if index < len(cell) else [] for cell in cells]
            heights = [
                piece.height * self._size
                for line in row
                for piece in line
                if not isinstance(piece, str)
            ]
            height = max([_LEADING * self.pdf.font_size, *heights])
            if self._top + height > self.pdf.h - _MARGIN or (paragraph.starts_page and not index):
                self.pdf.add_page()
                self._top = _MARGIN
            for place, line in enumerate(row):
                left, start = _MARGIN + place * column, 0 if index else indent
                spare = column - start - sum(map(self._width_of, line))
                start += {Alignment.CENTRE: spare / 2, Alignment.RIGHT: spare}.get(
                    paragraph.alignment, 0
                ) * alone
                justified = alone and index < count - 1 and paragraph.alignment is Alignment.LEFT
                justified &= spare < 3 * self._size
                self._draw(line, left + start + padding, self._top + height / 2, spare * justified)
                if ruled:
                    self.pdf.set_xy(left, self._top)
                    self.pdf.cell(
                        column,
                        height,
                        border="LR" + "T" * (index == 0) + "B" * (index == count - 1),
                    )
            self._top += height
        self._top += self._size * paragraph.is_title


def typeset_pdf(document: Document, text_size: float) -> bytes:
    typesetter = _Typesetter(text_size)
    for rows in tables_of(paragraphs_of(document)):
        for paragraph in rows:
            typesetter.add(paragraph, ruled=len(rows) > 1)
    return bytes(typesetter.pdf.output())
