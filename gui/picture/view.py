"""Show a page's picture upright, with zooming and scrolling."""

from functools import reduce

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QNativeGestureEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from ...engine.core.geometry import box_around
from ...engine.document.model import Place
from ..common.theme import colour
from ..session.preferences import Preferences
from ..session.store import Store
from .images import Images, rect_of, upright
from .projection import Projection


class PictureView(QGraphicsView):
    """The scene holds no items: its coordinates are the projection's, and we paint it ourselves."""

    scrolled = Signal()

    def __init__(self, store: Store, images: Images, preferences: Preferences) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self._store, self._images, self._preferences = store, images, preferences
        self.projection = Projection()
        self._needs_whole = False  # of the picture, as a tool may
        self._shown: object = None
        self._fitted, self._fitted_whole = True, False  # until the user zooms
        self.setAcceptDrops(False)
        self.setCornerWidget(QWidget())
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        store.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        images.arrived.connect(self.viewport().update)
        self.verticalScrollBar().valueChanged.connect(self._tell_of_scrolling)

    def _tell_of_scrolling(self) -> None:
        if self.underMouse():
            self.scrolled.emit()

    @property
    def zoom(self) -> float:
        return float(abs(self.transform().determinant()) ** 0.5)

    def on_screen(self, point: QPointF) -> QPoint:
        """Of a point of the picture."""
        return self.mapFromScene(self.projection.to_scene.map(point))

    def _refresh(self) -> None:
        if page := self._store.page:
            as_it_is = self._preferences.original or self._needs_whole or page.shows_banknotes
            is_flat = not as_it_is and not (page.unread and not page.lines)
            shown = (page.id, upright(page), page.unread, page.sheet, is_flat, self._needs_whole)
            if shown != self._shown:
                self._shown, self.projection = shown, Projection(page, is_flat)
                self.fit()
        self.viewport().update()

    def fit(self, whole_page: bool = False) -> None:
        """The writing across the width of the view; or all of the picture."""
        if not (page := self._store.page):
            return
        asked_whole = whole_page
        whole_page |= page.unread or not page.lines or page.shows_banknotes
        whole_page |= self._needs_whole or bool(page.framing.regions)
        # A note's corners may lie beyond the picture, and a line beyond the sheet.
        rects = [rect_of(box_around(np.array(each.corners))) for each in page.banknotes]
        rects += (self.projection.rect_at(page, Place(at)) for at in range(len(page.lines)))
        writing, margin = reduce(QRectF.united, rects, QRectF()), page.width / 30
        writing = writing.adjusted(-margin, -margin, margin, margin) if rects else writing
        self.setSceneRect(whole := self.projection.area | writing)
        shown = whole if whole_page else writing
        turn, room = upright(page), self.viewport().size()
        area = turn.mapRect(shown)
        zoom = min(
            (room.width() - 4) / area.width(),
            (room.height() - 4) / area.height() * (1 if whole_page else 3),
        )
        self.setTransform(turn.scale(zoom, zoom))
        self.centerOn(shown.center())
        self.scroll_by(QPoint(0, min(0, self.mapFromScene(shown).boundingRect().top())))
        self._fitted, self._fitted_whole = True, asked_whole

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
                if self.on_screen(QPointF(*line.box.centre)).y() > 0
            ),
            0,
        )

    def scroll_to_line(self, index: int) -> None:
        if (page := self._store.page) and index < len(page.lines):
            rect = self.projection.rect_at(page, Place(index))
            self.scroll_by(QPoint(0, self.mapFromScene(rect).boundingRect().top() - 12))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, colour("backdrop"))
        if page := self._store.page:
            painter.fillRect(area := self.projection.area, QColor("white"))
            self._images.draw(painter, page, area if self.projection.is_flat else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted and event.size().width() != event.oldSize().width():
            self.fit(self._fitted_whole)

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
