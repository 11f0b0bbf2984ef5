"""Pages' pictures as Qt images."""

from collections.abc import Hashable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QTransform

from ...engine.core.arrays import Picture
from ...engine.core.geometry import Box
from ...engine.document.model import Line, Page
from ...engine.imaging.scans import Scan
from ...engine.imaging.whitening import clean_picture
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


def _levels(image: QImage) -> list[QImage]:
    """At halving sizes: Qt's painter drops thin strokes when it shrinks by more than that."""
    levels = [image]
    while min(levels[-1].width(), levels[-1].height()) > 200:
        levels.append(
            levels[-1].scaledToWidth(
                levels[-1].width() // 2, Qt.TransformationMode.SmoothTransformation
            )
        )
    return levels


class Images(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, longest_side: int = 3508, kept: int = 2) -> None:
        """It must keep as many as are drawn at once, or they would push each other out for ever."""
        super().__init__(parent)
        self._longest_side, self._kept = longest_side, kept
        self.worker = Worker(self)
        self._levels: dict[Hashable, list[QImage]] = {}

    def draw(self, painter: QPainter, page: Page, flat_area: QRectF | None = None) -> None:
        """In the page's own pixels; or flat and white, over an area. Nothing until it has `arrived`."""
        key = (page.id, page.sheet) if flat_area else page.id
        if key not in self._levels:
            self.worker.run(partial(self._load, key, page), partial(self._store, key))
        levels = self._levels[key] = self._levels.pop(key, [])  # now the newest
        for old in list(self._levels)[: -self._kept]:
            del self._levels[old]
        area = flat_area or QRectF(0, 0, page.width, page.height)
        needed = area.width() * abs(painter.deviceTransform().determinant()) ** 0.5
        if levels:
            image = next((each for each in reversed(levels) if each.width() >= needed), levels[0])
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, image)

    def _load(self, key: Hashable, page: Page) -> list[QImage]:
        """Nothing for a page that the user has already leafed past."""
        if key not in self._levels:
            return []
        side = self._longest_side
        return _levels(
            image_of(page, side) if key == page.id else to_image(clean_picture(page, side))
        )

    def _store(self, key: Hashable, levels: list[QImage]) -> None:
        if not levels:
            self._levels.pop(key, None)
        elif key in self._levels:
            self._levels[key] = levels
        self.arrived.emit()
