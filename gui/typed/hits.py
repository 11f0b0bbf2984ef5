"""What a search found, each hit with a picture of its ink."""

from functools import partial

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from ...engine.core.geometry import Box, enclose
from ...engine.document.edits.replacing import Hit
from ...engine.document.model import Page
from ..common.language import tr
from ..common.theme import colour
from ..picture.images import image_of, rect_of, upright
from ..picture.small_pictures import SmallPictures
from ..session.store import Store

Index = QModelIndex | QPersistentModelIndex
INK_SIZE = QSize(120, 38)
_Role = Qt.ItemDataRole


class Hits(QAbstractListModel):
    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self.pictures = store, SmallPictures(self)
        self.hits: list[Hit] = []
        self._toggled: set[int] = set()  # at first only exact hits are ticked
        self._can_tick, self.item_size = False, INK_SIZE
        self._last_image: tuple[str, QImage] = "", QImage()

    def show(self, hits: list[Hit], can_tick: bool) -> None:
        self.beginResetModel()
        if [(each.span, each.is_exact) for each in hits] != [
            (each.span, each.is_exact) for each in self.hits
        ]:
            self._toggled = set()
        self.hits, self._can_tick = hits, can_tick
        self.endResetModel()

    def _is_ticked(self, row: int) -> bool:
        return self.hits[row].is_exact != (row in self._toggled)

    @property
    def ticked(self) -> list[Hit]:
        return [hit for row, hit in enumerate(self.hits) if self._is_ticked(row)]

    def _ink_of(self, page: Page, box: Box) -> QImage:
        """On the pictures' thread."""
        if self._last_image[0] != page.id:
            self._last_image = page.id, image_of(page, 1800)
        ink, turn = QImage(INK_SIZE * 2, QImage.Format.Format_RGB32), upright(page)
        ink.fill(QColor("white"))
        area = turn.mapRect(rect_of(box))
        zoom = 0.8 * min(ink.width() / max(1, area.width()), ink.height() / max(1, area.height()))
        with QPainter(ink) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            centring = QTransform.fromTranslate(-box.centre[0], -box.centre[1]) * turn
            painter.setTransform(
                centring * QTransform(zoom, 0, 0, zoom, ink.width() / 2, ink.height() / 2)
            )
            painter.drawImage(QRectF(0, 0, page.width, page.height), self._last_image[1])
        ink.setDevicePixelRatio(2)
        return ink

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.hits)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = 0) -> object:
        if role == _Role.SizeHintRole:
            return self.item_size
        hit = self.hits[index.row()]
        page = hit.running.pages[hit.running.page_index(hit.span[0])]
        if role == _Role.DecorationRole and (spots := hit.spots):
            box = enclose(
                page.box_at(at)
                for each, at in spots
                if (each, at.line) == (spots[0].page_id, spots[0].place.line)
            )
            return self.pictures.get((page.id, box), partial(self._ink_of, page, box)) or None
        if role == _Role.DisplayRole:
            number = self._store.document.number_of(page.id)
            return f"{hit.text[:6]}{'' if hit.is_exact else '?'}  {tr('p. {0}').format(number)}"
        if role == _Role.BackgroundRole and not hit.is_exact:
            return colour("caution")
        if role == _Role.CheckStateRole and self._can_tick:
            return (
                Qt.CheckState.Checked if self._is_ticked(index.row()) else Qt.CheckState.Unchecked
            )
        return None

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        self._toggled ^= {index.row()}
        self.dataChanged.emit(index, index)
        return True
