"""Enlarged ink, with a little of what is around it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...engine.document import Page, Place
from ...engine.geometry import enclose
from ..picture import overlay
from ..picture.images import Images, rect_of, upright


class InkView(QWidget):
    def __init__(self, images: Images, size: QSize) -> None:
        super().__init__()
        self._images = images
        self._page: Page | None = None
        self._places: Sequence[Place] = ()
        self.setMinimumWidth(size.width())
        self.setFixedHeight(size.height())
        images.arrived.connect(self.update)

    def show_ink(self, page: Page | None, places: Sequence[Place]) -> None:
        self._page, self._places = page, places
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (page := self._page) or not self._places:
            return
        # An amount that wraps, or two names, are shown a line at a time.
        lines = sorted({place.line for place in self._places})[:2]
        with QPainter(self) as painter:
            for row, line in enumerate(lines):
                area = QRectF(
                    0, row * self.height() / len(lines), self.width(), self.height() / len(lines)
                )
                box = enclose(page.box_at(place) for place in self._places if place.line == line)
                turn = upright(page)
                ink = turn.mapRect(rect_of(box))
                sizes = sorted(
                    max(char.box.width, char.box.height) for char in page.lines[line].chars
                ) or [1]
                height = max(ink.height(), sizes[len(sizes) // 2]) * 1.35
                zoom = min(area.height() / height, area.width() / (ink.width() + 0.3 * height))
                painter.save()
                painter.setClipRect(area)
                painter.fillRect(area, QColor("white"))
                painter.translate(area.center())
                painter.scale(zoom, zoom)
                painter.setTransform(turn, combine=True)
                painter.translate(-rect_of(box).center())
                self._images.draw(painter, page)
                overlay.outline(painter, overlay.SELECTED, 2)
                painter.drawRect(rect_of(box))
                painter.restore()
