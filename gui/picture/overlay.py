"""Draw the boxes over a page. Each state has its own kind of line as well as its own colour."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...engine.core.geometry import Box
from ...engine.document.model import Line, Page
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


class BoxOverlay:
    """Keeps the rectangles of the page last drawn, since it is drawn far more often than it changes."""

    def __init__(self) -> None:
        self._lines: tuple[Line, ...] | None = None
        self._plain: list[QRectF] = []
        self._doubtful: list[QRectF] = []
        self._left_out: list[QRectF] = []

    def _measure(self, page: Page) -> None:
        chars = [char for line in page.lines for char in line.chars if char.has_box]
        self._lines = page.lines
        self._plain = [
            rect_of(char.box) for char in chars if not char.doubtful and not char.omission
        ]
        self._doubtful = [rect_of(char.box) for char in chars if char.doubtful]
        self._left_out = [rect_of(char.box) for char in chars if char.omission]

    def draw(self, painter: QPainter, page: Page, lines_in_front: bool) -> None:
        if lines_in_front:
            outline(painter, _LINE, 2)
            painter.drawRects([rect_of(line.box) for line in page.lines])
            return
        if page.lines is not self._lines:
            self._measure(page)
        outline(painter, _LINE, 1, Qt.PenStyle.DotLine)
        painter.drawRects([rect_of(line.box.grown(page.width // 400)) for line in page.lines])
        outline(painter, _CHAR, 1)
        painter.drawRects(self._plain)
        # Qt has a fast path for lines one pixel wide, so a thick line is drawn as two.
        outline(painter, DOUBTFUL, 1, Qt.PenStyle.DashLine, fill=45)
        painter.drawRects(self._doubtful)
        step = (
            painter.device().devicePixelRatio()
            / abs(painter.deviceTransform().determinant()) ** 0.5
        )
        outline(painter, DOUBTFUL, 1, Qt.PenStyle.DashLine)
        painter.drawRects([rect.translated(step, step) for rect in self._doubtful])
        outline(painter, _LEFT_OUT, 1, fill=50)
        for rect in self._left_out:
            painter.drawRect(rect)
            painter.drawLine(rect.topRight(), rect.bottomLeft())


def draw_selection(painter: QPainter, boxes: Iterable[Box]) -> None:
    outline(painter, SELECTED, 2.5, fill=25)
    painter.drawRects([rect_of(box) for box in boxes])


def draw_handles(painter: QPainter, points: Sequence[QPointF], radius: float) -> None:
    outline(painter, SELECTED, 1.5)
    painter.setBrush(QColor("white"))
    for point in points:
        painter.drawRect(QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius))
