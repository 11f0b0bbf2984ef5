"""Keep a Qt document in step with the typed copy, and map its positions to the running text.

Qt counts UTF-16 units, of which 𠮷 takes two; a blank or a picture stands for a name of another length;
and a merged cell has no place for the cells that it covers.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextImageFormat, QTextTable

from ...engine.export.cuttings import Cutting
from ...engine.export.flow import Blank, Paragraph, Run, text_of
from ...engine.export.tables import Table
from .formats import Scale, paragraph_format, table_format, text_format

Item = Paragraph | Table
_PAD = Paragraph((("",),))  # Qt needs a paragraph on each side of a table
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0\ufdd1\ufffc]")
_KEEP = QTextCursor.MoveMode.KeepAnchor


class _Laid(NamedTuple):
    item: Item
    offsets: list[int]  # into its own text, for each of its positions
    length: int  # of that text, with the break after it; 0 if it is no part of the text
    covered: list[range]  # the positions in and beside each blank or picture


def _length_of(runs: Sequence[Run]) -> int:
    return sum(len(run) if isinstance(run, str) else run.covers for run in runs)


def _laid(item: Item) -> _Laid:
    rows = item.rows if isinstance(item, Table) else [item]
    cells = [cell for row in rows for cell in row.cells]
    starts = list(accumulate((_length_of(cell) + 1 for cell in cells), initial=0))
    count = len(rows[0].cells)
    shown = (
        [each.row * count + each.column for each in item.spans]
        if isinstance(item, Table)
        else range(count)
    )
    offsets, covered = list[int](), []
    for index in shown:
        at = starts[index]
        for run in cells[index]:
            if isinstance(run, str):
                offsets += (
                    at + step for step, each in enumerate(run) for _ in range(1 + (each > "\uffff"))
                )
            else:
                units = len(run.text) if isinstance(run, Blank) else 1
                covered.append(range(len(offsets), len(offsets) + units + 1))
                offsets += [at] * units
            at += _length_of([run])
        offsets.append(at)
    return _Laid(item, offsets, starts[-1] * bool(rows[0].lines), covered)


def _padded(items: Sequence[Item]) -> Iterator[Item]:
    follows_paragraph = False
    for item in items:
        yield from [_PAD] * (isinstance(item, Table) and not follows_paragraph)
        yield item
        follows_paragraph = isinstance(item, Paragraph)
    yield from [_PAD] * (not follows_paragraph)


def _common_start(old: Sequence[_Laid], new: Sequence[Item]) -> int:
    def is_same(first: Item, second: Item) -> bool:
        return first is second or (first == second and (first is _PAD) == (second is _PAD))

    pairs = enumerate(zip(old, new, strict=False))
    return next(
        (at for at, (laid, item) in pairs if not is_same(laid.item, item)), min(len(old), len(new))
    )


class Rendering:
    def __init__(self, document: QTextDocument) -> None:
        self._document, self._scale = document, Scale(0, 0)
        self._laid = [_laid(_PAD)]
        self._positions, self._starts = [0, 1], [0, 0]  # of each item, and after the last

    def offset_at(self, position: int) -> int:
        """Past the end of the text, for the empty paragraph after a last table."""
        index = min(bisect_right(self._positions, position), len(self._laid)) - 1
        offsets = self._laid[index].offsets
        return (
            self._starts[index] + offsets[min(position - self._positions[index], len(offsets) - 1)]
        )

    def position_of(self, offset: int) -> int:
        index = max(0, bisect_right(self._starts, min(offset, self._starts[-1] - 1)) - 1)
        offsets = self._laid[index].offsets
        return self._positions[index] + min(
            bisect_left(offsets, offset - self._starts[index]), len(offsets) - 1
        )

    def is_covered(self, position: int) -> bool:
        index = min(bisect_right(self._positions, position), len(self._laid)) - 1
        return any(position - self._positions[index] in each for each in self._laid[index].covered)

    def show(self, items: Sequence[Item], scale: Scale) -> None:
        """Only what has changed is written again."""
        old, new = self._laid, list(_padded(items))
        head = _common_start(old, new) if scale == self._scale else 0
        tail = _common_start(old[head:][::-1], new[head:][::-1]) if scale == self._scale else 0
        if head == len(old) == len(new):
            return
        self._scale, cursor = scale, QTextCursor(self._document)
        cursor.beginEditBlock()
        before, after = (
            old[head].item if head < len(old) else None,
            new[head] if head < len(new) else None,
        )
        is_one = len(old) == len(new) == head + tail + 1
        if (
            is_one
            and isinstance(before, Table)
            and isinstance(after, Table)
            and before.spans == after.spans
            and scale.of_text(before) == scale.of_text(after)
        ):
            cursor.setPosition(self._positions[head])
            self._fill(cursor.currentTable(), after, before)
        else:
            head, tail = self._widened(new, head, tail)
            cursor.setPosition(self._positions[head])
            cursor.setPosition(self._positions[len(old) - tail] - 1, _KEEP)
            cursor.removeSelectedText()
            self._write(cursor, new[head : len(new) - tail])
        self._laid = [
            *old[:head],
            *map(_laid, new[head : len(new) - tail]),
            *old[len(old) - tail :],
        ]
        self._positions = list(accumulate((len(each.offsets) for each in self._laid), initial=0))
        self._starts = list(accumulate((each.length for each in self._laid), initial=0))
        cursor.endEditBlock()
        self._document.clearUndoRedoStacks()

    def _widened(self, new: Sequence[Item], head: int, tail: int) -> tuple[int, int]:
        """Until the stretch between begins and ends with a paragraph, both before and after."""
        old = [each.item for each in self._laid]
        if head + tail == min(len(old), len(new)):
            head, tail = (head - 1, tail) if head else (head, tail - 1)
        head -= isinstance(old[head], Table) or isinstance(new[head], Table)
        tail -= isinstance(old[-1 - tail], Table) or isinstance(new[-1 - tail], Table)
        return head, tail

    def _write(self, cursor: QTextCursor, items: Sequence[Item]) -> None:
        for at, item in enumerate(items):
            if isinstance(item, Table):
                table = cursor.insertTable(len(item.rows), len(item.widths))
                for span in (each for each in item.spans if each.rows * each.columns > 1):
                    table.mergeCells(*span)
                self._fill(table, item)
                cursor.setPosition(table.lastPosition() + 1)
                continue
            if at and isinstance(items[at - 1], Paragraph):
                cursor.insertBlock()
            cursor.setBlockFormat(paragraph_format(item, self._scale))
            cursor.setBlockCharFormat(text_format(pixels := self._scale.of_text(item)))
            for column in range(len(item.cells)):
                cursor.insertText("\t" * bool(column), text_format(pixels))
                self._write_cell(cursor, item, column, pixels)

    def _fill(self, target: QTextTable, table: Table, old: Table | None = None) -> None:
        if not old or old.widths != table.widths:
            target.setFormat(table_format(table, self._scale))
        pixels = self._scale.of_text(table)
        for row, column, _, _ in table.spans:
            if not old or old.rows[row] != table.rows[row]:
                cursor = (cell := target.cellAt(row, column)).firstCursorPosition()
                cursor.setPosition(cell.lastPosition(), _KEEP)
                cursor.removeSelectedText()
                self._write_cell(cursor, table.rows[row], column, pixels)

    def _write_cell(self, cursor: QTextCursor, row: Paragraph, column: int, pixels: int) -> None:
        doubts, offset = set(row.doubts[column]) if row.doubts else set(), 0
        for run in row.cells[column]:
            if isinstance(run, Cutting):
                self._write_picture(cursor, run)
            else:
                text = enumerate(_CONTROLS.sub("\ufffd", text_of(run)), offset)
                for is_doubtful, part in groupby(text, lambda each: each[0] in doubts):
                    look = text_format(pixels, is_doubtful and isinstance(run, str))
                    cursor.insertText("".join(each for _, each in part), look)
            offset += _length_of([run])

    def _write_picture(self, cursor: QTextCursor, cutting: Cutting) -> None:
        look, name = QTextImageFormat(), f"cutting{hash(cutting.png)}"
        self._document.addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(name), QImage.fromData(cutting.png)
        )
        look.setName(name)
        look.setWidth(cutting.width * self._scale.pixels)
        look.setHeight(cutting.height * self._scale.pixels)
        look.setVerticalAlignment(QTextImageFormat.VerticalAlignment.AlignMiddle)
        cursor.insertImage(look)
