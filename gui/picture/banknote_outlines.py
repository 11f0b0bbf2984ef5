"""Draw each banknote's outline and value over its photo."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from ...engine.document.model import Corners, Page
from ..common.banknote_wording import value_text
from . import overlay

_SURE = QColor("#0a7d3c")


def _polygon(corners: Corners) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in corners])


def banknote_at(page: Page, point: QPointF) -> int | None:
    """Whole notes come before those that they cover."""
    inside = (
        _polygon(banknote.corners).containsPoint(point, Qt.FillRule.OddEvenFill)
        for banknote in page.banknotes
    )
    return next((index for index, is_inside in enumerate(inside) if is_inside), None)


def draw_banknotes(painter: QPainter, page: Page, chosen: int | None) -> None:
    to_screen = painter.transform()
    for patch in page.uncounted:
        overlay.outline(painter, overlay.DOUBTFUL, 2.5, Qt.PenStyle.DashLine, fill=90)
        painter.drawPolygon(_polygon(patch))
    for index, banknote in enumerate(page.banknotes):
        is_sure, polygon = (
            bool(banknote.value) and not banknote.doubtful,
            to_screen.map(_polygon(banknote.corners)),
        )
        colour = overlay.SELECTED if index == chosen else _SURE if is_sure else overlay.DOUBTFUL
        painter.save()
        painter.resetTransform()  # so that the label is upright and of one size
        overlay.outline(
            painter, colour, 2.5, Qt.PenStyle.SolidLine if is_sure else Qt.PenStyle.DashLine
        )
        painter.drawPolygon(polygon)
        corners = polygon.toList()
        label = value_text(banknote) + " ?" * banknote.doubtful
        area = painter.fontMetrics().boundingRect(label).adjusted(-6, -2, 6, 2).toRectF()
        area.moveCenter((corners[0] + corners[1]) * 0.45 + (corners[2] + corners[3]) * 0.05)
        painter.fillRect(area, colour)
        painter.setPen(QColor("white"))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, label)
        if index == chosen:
            overlay.draw_handles(painter, corners, 6)
        painter.restore()
