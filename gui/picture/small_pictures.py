"""Small pictures for lists, made in the background when a row first comes into view."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage, QPixmap

from ..common.worker import Worker

_KEPT, _MOST_WAITING = 200, 16


class SmallPictures(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._pictures: dict[Hashable, QPixmap] = {}

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QPixmap:
        """Empty until it has `arrived`."""
        # Rows that flew past during scrolling must not hold up those that are in view now.
        if key not in self._pictures and self._worker.pending < _MOST_WAITING:
            self._pictures[key] = QPixmap()
            # Reading the page reports a damaged picture.
            self._worker.run(make, partial(self._store, key), lambda _: self.arrived.emit())
        return self._pictures.get(key, QPixmap())

    def _store(self, key: Hashable, image: QImage) -> None:
        self._pictures[key] = QPixmap.fromImage(image)
        for old in list(self._pictures)[:-_KEPT]:
            del self._pictures[old]
        self.arrived.emit()
