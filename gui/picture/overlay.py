"""Draw the boxes over a page. Each state has its own kind of line as well as its own colour."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...engine.core.geometry import Box
from ...engine.document.model import Line, Page, Place
from ..session.preferences import Boxes
from .projection import Projection

# These lie on paper, so they are the same in dark mode.
SELECTED, DOUBTFUL = QColor("#0b57d0"), QColor("#d97400")
_CHAR, _LINE, _LEFT_OUT = QColor(11, 87, 208, 60), QColor(11, 87, 208, 170), QColor("#777777")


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
        self._measured: tuple[tuple[Line, ...] | None, Projection | None] = None, None
        self._plain: list[QRectF] = []
        self._doubtful: list[QRectF] = []
        self._left_out: list[QRectF] = []
        self._rects: dict[Box, QRectF] = {}

    def _measure(self, page: Page, projection: Projection) -> None:
        chars = [char for line in page.lines for char in line.chars if char.has_box]
        known = self._rects if projection is self._measured[1] else {}
        rects = self._rects = {
            each.box: known.get(each.box) or projection.rect(each.box) for each in chars
        }
        self._measured = page.lines, projection
        self._plain = [rects[char.box] for char in chars if not char.doubtful and not char.omission]
        self._doubtful = [rects[char.box] for char in chars if char.doubtful]
        self._left_out = [rects[char.box] for char in chars if char.omission]

    def draw_lines(self, painter: QPainter, page: Page, projection: Projection) -> None:
        outline(painter, _LINE, 1.5)
        painter.drawRects([projection.rect_at(page, Place(at)) for at in range(len(page.lines))])

    def draw(self, painter: QPainter, page: Page, projection: Projection, boxes: Boxes) -> None:
        if boxes is Boxes.NONE:
            return
        if page.lines is not self._measured[0] or projection is not self._measured[1]:
            self._measure(page, projection)
        outline(painter, _CHAR, 1)
        painter.drawRects(self._plain if boxes is Boxes.ALL else [])
        # Qt has a fast path for lines one pixel wide, so a thick line is drawn as two.
        outline(painter, DOUBTFUL, 1, Qt.PenStyle.DashLine, fill=36)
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


def draw_selection(painter: QPainter, rects: Sequence[QRectF]) -> None:
    outline(painter, SELECTED, 2.5, fill=25)
    painter.drawRects(rects)


def draw_handles(painter: QPainter, points: Sequence[QPointF], radius: float) -> None:
    outline(painter, SELECTED, 1.5)
    painter.setBrush(QColor("white"))
    for point in points:
        painter.drawRect(QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius))
