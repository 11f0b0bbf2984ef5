"""Draw the boxes over a page. Each state has its own kind of line as well as its own colour."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...engine.document import Page
from ...engine.geometry import Box
from .images import rect_of

# These lie on paper, so they are the same in dark mode.
SELECTED, DOUBTFUL = QColor("#0b57d0"), QColor("#d94f00")
_CHAR, _LINE, _LEFT_OUT = QColor(20, 130, 70, 150), QColor(110, 70, 200, 170), QColor("#666666")


def outline(
    painter: QPainter,
    colour: QColor,
    width: float,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    fill: int = 0,
) -> None:
    pen = QPen(colour, width * painter.device().devicePixelRatio(), style)
    pen.setCosmetic(True)
    painter.setPen(pen)
    painter.setBrush(
        QColor(colour.red(), colour.green(), colour.blue(), fill) if fill else Qt.BrushStyle.NoBrush
    )


def _boxes(painter: QPainter, boxes: Iterable[Box]) -> None:
    for box in boxes:
        painter.drawRect(rect_of(box))


def draw_boxes(painter: QPainter, page: Page, visible: Box, lines_in_front: bool) -> None:
    lines = [line for line in page.lines if line.box.intersection(visible).area]
    chars = [
        char
        for line in page.lines
        for char in line.chars
        if char.has_box and char.box.intersection(visible).area
    ]
    outline(
        painter,
        _LINE,
        2 if lines_in_front else 1,
        Qt.PenStyle.SolidLine if lines_in_front else Qt.PenStyle.DotLine,
    )
    _boxes(
        painter,
        (line.box if lines_in_front else line.box.grown(page.width // 400) for line in lines),
    )
    if lines_in_front:
        return
    outline(painter, _CHAR, 1)
    _boxes(painter, (char.box for char in chars if not char.doubtful and not char.omission))
    outline(painter, DOUBTFUL, 2, Qt.PenStyle.DashLine, fill=35)
    _boxes(painter, (char.box for char in chars if char.doubtful))
    outline(painter, _LEFT_OUT, 1, fill=50)
    for rect in (rect_of(char.box) for char in chars if char.omission):
        painter.drawRect(rect)
        painter.drawLine(rect.topRight(), rect.bottomLeft())


def draw_selection(painter: QPainter, boxes: Iterable[Box]) -> None:
    outline(painter, SELECTED, 2.5, fill=25)
    _boxes(painter, boxes)


def draw_handles(painter: QPainter, points: Sequence[QPointF], radius: float) -> None:
    outline(painter, SELECTED, 1.5)
    painter.setBrush(QColor("white"))
    for point in points:
        painter.drawRect(QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius))
