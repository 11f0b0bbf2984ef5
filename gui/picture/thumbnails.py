"""The list of pages, reordered by dragging."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QImage
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from ...engine.document.model import Document, Page
from ..common.language import tr
from ..session.store import Store
from .images import image_of, upright
from .small_pictures import SmallPictures

_SIDE = 84
_PAGE_ID = Qt.ItemDataRole.UserRole


def _thumbnail(page: Page) -> QImage:
    return image_of(page, 2 * _SIDE).transformed(upright(page))


class _Painter(QStyledItemDelegate):
    """Looks a page up only when its row is drawn, so that a thousand pages cost no more than ten."""

    def __init__(self, store: Store, view: QListWidget) -> None:
        super().__init__(view)
        self._store, self._pictures = store, SmallPictures(self)
        self._pictures.arrived.connect(view.viewport().update)

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if page := self._store.document.page(index.data(_PAGE_ID)):
            picture = self._pictures.get((page.id, page.shown_turns), partial(_thumbnail, page))
            features = QStyleOptionViewItem.ViewItemFeature
            option.features |= features.HasDecoration | features.HasDisplay  # type: ignore[attr-defined]
            option.icon, option.text = QIcon(picture), f"{index.row() + 1}{'…' * page.unread}"  # type: ignore[attr-defined]


class Thumbnails(QListWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self._store = store
        self._page_ids: list[str] = []
        self._refreshing = False
        self.setAccessibleName(tr("Pages"))
        self.setItemDelegate(_Painter(store, self))
        self.setIconSize(QSize(_SIDE, _SIDE))
        self.setFixedWidth(_SIDE + 72)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.currentItemChanged.connect(self._show_page)
        self.model().rowsMoved.connect(lambda: QTimer.singleShot(0, self._reorder))
        store.changed.connect(self._refresh)

    def _show_page(self, item: QListWidgetItem | None) -> None:
        if item and not self._refreshing:
            self._store.select([], item.data(_PAGE_ID))

    def _reorder(self) -> None:
        self._page_ids = [self.item(row).data(_PAGE_ID) for row in range(self.count())]
        rows = {page_id: row for row, page_id in enumerate(self._page_ids)}
        pages = sorted(self._store.document.pages, key=lambda page: rows.get(page.id, len(rows)))
        self._store.edit(Document(tuple(pages)))

    def _refresh(self) -> None:
        page_ids, shown = [page.id for page in self._store.document.pages], self._store.page
        self._refreshing = True
        if self._page_ids != page_ids[: self.count()]:
            self.clear()
        for page_id in page_ids[self.count() :]:
            item = QListWidgetItem(self)
            item.setData(_PAGE_ID, page_id)
            item.setSizeHint(QSize(_SIDE, _SIDE + 10))
        self._page_ids = page_ids
        if shown:
            self.setCurrentRow(page_ids.index(shown.id))
        self.setVisible(len(page_ids) > 1)
        self.viewport().update()
        self._refreshing = False
