"""The list of pages, reordered by dragging."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from ...engine.document import Document
from ..language import tr
from ..session.store import Store
from ..session.worker import Worker
from .images import image_of, upright

_SIDE = 84
_PAGE_ID, _TURN = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class Thumbnails(QListWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.worker = Worker(self)
        self._images: dict[str, QImage | None] = {}
        self._refreshing = False
        self.setAccessibleName(tr("Pages"))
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

    def _page_ids(self) -> list[str]:
        return [self.item(row).data(_PAGE_ID) for row in range(self.count())]

    def _reorder(self) -> None:
        rows = {page_id: row for row, page_id in enumerate(self._page_ids())}
        pages = sorted(self._store.document.pages, key=lambda page: rows.get(page.id, len(rows)))
        self._store.edit(Document(tuple(pages)))

    def _arrive(self, page_id: str, image: QImage) -> None:
        self._images[page_id] = image
        self._refresh()

    def _refresh(self) -> None:
        pages, shown = self._store.document.pages, self._store.page
        self._refreshing = True
        if self._page_ids() != [page.id for page in pages[: self.count()]]:
            self.clear()
        for row, page in enumerate(pages):
            if row == self.count():
                QListWidgetItem(self).setData(_PAGE_ID, page.id)
                self.item(row).setSizeHint(QSize(_SIDE, _SIDE + 10))
            item = self.item(row)
            item.setText(f"{row + 1}…" if page.unread else str(row + 1))
            if page.id not in self._images:
                self._images[page.id] = None
                self.worker.run(partial(image_of, page, 2 * _SIDE), partial(self._arrive, page.id))
            elif (image := self._images[page.id]) and item.data(_TURN) != page.shown_turns:
                item.setData(_TURN, page.shown_turns)
                item.setIcon(QIcon(QPixmap.fromImage(image.transformed(upright(page)))))
            if page is shown:
                self.setCurrentRow(row)
        self.setVisible(len(pages) > 1)
        self._refreshing = False
