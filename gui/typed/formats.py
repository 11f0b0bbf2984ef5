"""How paragraphs and tables look on the screen: as they will in print, at some pixels to a character."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QTextBlockFormat,
    QTextCharFormat,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextOption,
    QTextTableFormat,
)

from ...engine.document.model import Alignment
from ...engine.export.flow import LEADING, TEXT_WIDTH, TITLE_SCALE, Paragraph
from ...engine.export.tables import Table
from ..picture.overlay import DOUBTFUL

_ALIGNMENTS = {
    Alignment.LEFT: Qt.AlignmentFlag.AlignLeft,
    Alignment.CENTRE: Qt.AlignmentFlag.AlignHCenter,
    Alignment.RIGHT: Qt.AlignmentFlag.AlignRight,
}
_SMALLEST_PIXELS = 12  # a wide table is printed smaller, but must be legible here


class Scale(NamedTuple):
    points: float  # of the text in print
    pixels: int  # and on the screen

    @property
    def width(self) -> float:
        return TEXT_WIDTH / self.points * self.pixels

    def of_text(self, item: Paragraph | Table) -> int:
        if isinstance(item, Table):
            share = item.fitted(self.points, TEXT_WIDTH)[0] / self.points
            return max(min(self.pixels, _SMALLEST_PIXELS), round(self.pixels * share))
        return round(self.pixels * TITLE_SCALE) if item.style.title else self.pixels


def text_format(pixels: int, doubtful: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setProperty(QTextFormat.Property.FontPixelSize, pixels)
    if doubtful:
        look.setBackground(QColor(255, 190, 40, 90))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(DOUBTFUL)
    return look


def paragraph_format(paragraph: Paragraph, scale: Scale) -> QTextBlockFormat:
    look, count = QTextBlockFormat(), len(paragraph.cells)
    look.setLineHeight(
        LEADING * scale.of_text(paragraph), QTextBlockFormat.LineHeightTypes.MinimumHeight.value
    )
    look.setTopMargin(paragraph.space_before * scale.pixels)
    look.setBottomMargin(paragraph.style.title * scale.pixels)
    if count == 1:
        look.setAlignment(_ALIGNMENTS[paragraph.style.alignment])
        look.setTextIndent(min(paragraph.style.indent * scale.pixels, scale.width / 2))
    left = QTextOption.TabType.LeftTab
    look.setTabPositions(
        [QTextOption.Tab(scale.width * at / count, left) for at in range(1, count)]
    )
    return look


def table_format(table: Table, scale: Scale) -> QTextTableFormat:
    look, total = QTextTableFormat(), sum(table.widths)
    share = QTextLength.Type.PercentageLength
    look.setColumnWidthConstraints(
        [QTextLength(share, 100 * each / total) for each in table.widths]
    )
    look.setWidth(QTextLength(share, 100))
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(QBrush(QColor("gray")))
    look.setCellPadding(0.25 * scale.of_text(table))
    look.setTopMargin(scale.pixels / 2)
    return look
