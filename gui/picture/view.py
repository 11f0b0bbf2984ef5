"""Show a page's picture upright, with zooming and scrolling."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QNativeGestureEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from ...engine.core.geometry import Box, box_around, enclose
from ..session.store import Store
from .images import Images, rect_of, upright


class PictureView(QGraphicsView):
    """The scene holds no items: its coordinates are the picture's pixels, and we paint it ourselves."""

    scrolled = Signal()

    def __init__(self, store: Store, images: Images) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self._store, self._images = store, images
        self._shown: object = None
        self._fitted = True  # until the user zooms
        self.setAcceptDrops(False)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        store.changed.connect(self._refresh)
        images.arrived.connect(self.viewport().update)
        self.verticalScrollBar().valueChanged.connect(self._tell_of_scrolling)

    def _tell_of_scrolling(self) -> None:
        if self.underMouse():
            self.scrolled.emit()

    @property
    def zoom(self) -> float:
        return float(abs(self.transform().determinant()) ** 0.5)

    def _refresh(self) -> None:
        page = self._store.page
        if page and (shown := (page.id, upright(page), page.unread)) != self._shown:
            self._shown = shown
            self.fit()
        self.viewport().update()

    def fit(self, whole_page: bool = False) -> None:
        """The writing across the width of the view; or all of the picture."""
        if not (page := self._store.page):
            return
        whole = Box(0, 0, page.width, page.height)
        whole_page |= page.unread or not page.lines or page.shows_banknotes
        box = (
            whole
            if whole_page
            else enclose(line.box for line in page.lines).grown(page.width // 40)
        )
        if page.banknotes:  # their corners may lie beyond the picture
            box = enclose(
                [whole, *(box_around(np.array(banknote.corners)) for banknote in page.banknotes)]
            ).grown(page.width // 40)
        self.setSceneRect(rect_of(enclose([whole, box]) if page.banknotes else whole))
        turn, room = upright(page), self.viewport().size()
        area = turn.mapRect(rect_of(box))
        zoom = min(
            (room.width() - 4) / area.width(),
            (room.height() - 4) / area.height() * (1 if whole_page else 3),
        )
        self.setTransform(turn.scale(zoom, zoom))
        self.centerOn(rect_of(box).center())
        self.scroll_by(QPoint(0, min(0, self.mapFromScene(rect_of(box)).boundingRect().top())))
        self._fitted = True

    def zoom_by(self, factor: float, around: QPoint | None = None) -> None:
        longest = max(self.sceneRect().width(), self.sceneRect().height(), 1)
        factor = min(max(factor, 200 / longest / self.zoom), max(8, 2000 / longest) / self.zoom)
        around = around or self.viewport().rect().center()
        anchor = self.mapToScene(around)
        self.scale(factor, factor)
        self.scroll_by(self.mapFromScene(anchor) - around)
        self._fitted = False

    def scroll_by(self, step: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + step.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + step.y())

    def top_line(self) -> int:
        lines = self._store.page.lines if self._store.page else ()
        return next(
            (
                at
                for at, line in enumerate(lines)
                if self.mapFromScene(rect_of(line.box).center()).y() > 0
            ),
            0,
        )

    def scroll_to_line(self, index: int) -> None:
        if (page := self._store.page) and index < len(page.lines):
            self.scroll_by(
                QPoint(
                    0, self.mapFromScene(rect_of(page.lines[index].box)).boundingRect().top() - 12
                )
            )

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, QColor("#7d8187"))
        if page := self._store.page:
            self._images.draw(painter, page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted and event.size().width() != event.oldSize().width():
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position().toPoint())
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position().toPoint())
            return True
        return super().viewportEvent(event)
