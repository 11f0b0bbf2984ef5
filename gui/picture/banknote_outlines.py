"""Draw each banknote's outline and value over its photo."""

import cv2
import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from ...engine.document.model import Banknote, Corners, Page
from . import overlay

_SURE = QColor("#0a7d3c")


def _polygon(corners: Corners) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in corners])


def banknote_at(page: Page, point: QPointF) -> int | None:
    """Whole notes come before those that they cover."""
    shown = [(index, each.shown or each.corners) for index, each in enumerate(page.banknotes)]
    whole = [(index, each.corners) for index, each in enumerate(page.banknotes)]
    rule = Qt.FillRule.OddEvenFill
    return next(
        (at for at, each in shown + whole if _polygon(each).containsPoint(point, rule)), None
    )


def _label_place(banknote: Banknote) -> QPointF:
    """On the part that shows; on a whole note, clear of its serial."""
    if not banknote.shown:
        return QPointF(*np.average(banknote.corners, axis=0, weights=(9, 9, 1, 1)))
    moments = cv2.moments(np.array(banknote.shown, np.int32))
    return QPointF(*(moments[each] / (moments["m00"] or 1) for each in ("m10", "m01")))


def draw_banknotes(painter: QPainter, page: Page, chosen: int | None) -> None:
    to_screen = painter.transform()
    for patch in page.uncounted:
        overlay.outline(painter, overlay.DOUBTFUL, 2.5, Qt.PenStyle.DashLine, fill=90)
        painter.drawPolygon(_polygon(patch))
    painter.save()
    painter.resetTransform()  # so that the labels are upright and of one size
    colours = []
    for index, banknote in enumerate(page.banknotes):
        is_sure = bool(banknote.value) and not banknote.needs_a_look
        colours.append(
            overlay.SELECTED if index == chosen else _SURE if is_sure else overlay.DOUBTFUL
        )
        style = Qt.PenStyle.SolidLine if is_sure else Qt.PenStyle.DashLine
        overlay.outline(painter, colours[-1], 2.5, style)
        outline = banknote.corners if index == chosen else banknote.shown or banknote.corners
        painter.drawPolygon(to_screen.map(_polygon(outline)))
        if index == chosen:
            overlay.draw_handles(painter, to_screen.map(_polygon(outline)).toList(), 6)
    painter.setPen(QColor("white"))
    for banknote, colour in zip(page.banknotes, colours, strict=True):
        label = f"¥{banknote.value:g}" + "?" * banknote.needs_a_look if banknote.value else "?"
        area = painter.fontMetrics().boundingRect(label).adjusted(-4, -1, 4, 1).toRectF()
        area.moveCenter(to_screen.map(_label_place(banknote)))
        painter.fillRect(area, colour)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, label)
    painter.restore()
