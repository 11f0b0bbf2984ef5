"""Pages' pictures as Qt images."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QTransform

from ...engine.core.arrays import Picture
from ...engine.core.geometry import Box
from ...engine.document.model import Line, Page
from ...engine.imaging.scans import Scan
from ..common.worker import Worker


def rect_of(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


def upright(page: Page, line: Line | None = None) -> QTransform:
    own = line.direction if line else None
    return QTransform().rotate(-90 * page.shown_turns if own is None else -own)


def to_image(picture: Picture) -> QImage:
    """A copy. Safe on any thread."""
    picture = np.ascontiguousarray(picture)
    height, width, _ = picture.shape
    image = QImage(picture.data, width, height, 3 * width, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def image_of(page: Page, longest_side: int) -> QImage:
    return to_image(Scan.of_page(page).shrunk_to(longest_side))


def _levels(page: Page, longest_side: int) -> list[QImage]:
    """At halving sizes: Qt's painter drops thin strokes when it shrinks by more than that."""
    levels = [image_of(page, longest_side)]
    while min(levels[-1].width(), levels[-1].height()) > 200:
        levels.append(
            levels[-1].scaledToWidth(
                levels[-1].width() // 2, Qt.TransformationMode.SmoothTransformation
            )
        )
    return levels


class Images(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, longest_side: int = 4096, kept: int = 2) -> None:
        """It must keep as many pages as are drawn at once, or they would push each other out for ever."""
        super().__init__(parent)
        self._longest_side, self._kept = longest_side, kept
        self.worker = Worker(self)
        self._levels: dict[str, list[QImage]] = {}

    def draw(self, painter: QPainter, page: Page) -> None:
        """In the page's own pixels. Draws nothing until the picture has `arrived`."""
        if page.id not in self._levels:
            self.worker.run(partial(self._load, page), partial(self._store, page.id))
        levels = self._levels[page.id] = self._levels.pop(page.id, [])  # now the newest
        for old in list(self._levels)[: -self._kept]:
            del self._levels[old]
        needed = page.width * abs(painter.deviceTransform().determinant()) ** 0.5
        if levels:
            image = next(
                (level for level in reversed(levels) if level.width() >= needed), levels[0]
            )
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRect(0, 0, page.width, page.height), image)

    def _load(self, page: Page) -> list[QImage]:
        """Nothing for a page that the user has already leafed past."""
        return _levels(page, self._longest_side) if page.id in self._levels else []

    def _store(self, page_id: str, levels: list[QImage]) -> None:
        if not levels:
            self._levels.pop(page_id, None)
        elif page_id in self._levels:
            self._levels[page_id] = levels
        self.arrived.emit()
