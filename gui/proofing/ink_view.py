"""Enlarged ink, with a little of what is around it."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from ...engine.core.geometry import Box, enclose
from ...engine.document.model import Page, Place
from ..picture import overlay
from ..picture.images import Images, rect_of, upright


class InkView(QWidget):
    clicked = Signal(object)  # the Place of a character

    def __init__(self, images: Images, size: QSize) -> None:
        super().__init__()
        self._images = images
        self._page: Page | None = None
        self._places: Sequence[Place] = ()
        self.setMinimumSize(size)
        images.arrived.connect(self.update)

    def show_ink(self, page: Page | None, places: Sequence[Place]) -> None:
        self._page, self._places = page, places
        self.update()

    def _strips(self, page: Page) -> Iterator[tuple[QRectF, Box, QTransform]]:
        """An amount that wraps, or two names, get a strip for each line: where, what, and how."""
        lines = sorted({place.line for place in self._places})[:2]
        for row, line in enumerate(lines):
            area = QRectF(
                0, row * self.height() / len(lines), self.width(), self.height() / len(lines)
            )
            box = enclose(page.box_at(place) for place in self._places if place.line == line)
            turn = upright(page, page.lines[line])
            ink = turn.mapRect(rect_of(box))
            sizes = sorted(
                max(char.box.width, char.box.height) for char in page.lines[line].chars
            ) or [1]
            height = max(ink.height(), sizes[len(sizes) // 2]) * 1.35
            zoom = min(area.height() / height, area.width() / (ink.width() + 0.3 * height))
            # A comma is shown with its neighbours, or it would sit in the middle of the strip.
            beside = [
                char.box
                for char in page.lines[line].chars
                if box.grown(round(height)).holds(char.box.centre)
            ]
            x, y = (enclose([box, *beside]) if ink.height() < 0.4 * height else box).centre
            centring = QTransform.fromTranslate(-x, -y) * turn
            yield (
                area,
                box,
                centring * QTransform(zoom, 0, 0, zoom, area.center().x(), area.center().y()),
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (page := self._page):
            return
        with QPainter(self) as painter:
            for area, box, transform in self._strips(page):
                painter.resetTransform()
                painter.setClipRect(area)
                painter.fillRect(area, QColor("white"))
                painter.setTransform(transform)
                self._images.draw(painter, page)
                overlay.outline(painter, overlay.SELECTED, 2)
                painter.drawRect(rect_of(box.grown(page.width // 400)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (page := self._page):
            return
        for area, _, transform in list(self._strips(page)):
            point = transform.inverted()[0].map(event.position())
            hits = (
                place
                for place, char in page.places()
                if char.has_box and rect_of(char.box).contains(point)
            )
            if area.contains(event.position()) and (place := next(hits, None)):
                self.clicked.emit(place)
