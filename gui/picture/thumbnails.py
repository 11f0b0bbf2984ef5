"""The list of pages, reordered by dragging. A strip above each shows where a paper begins."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from ...engine.document.model import Document, Page
from ..common.icons import icon
from ..common.language import tr
from ..common.theme import colour
from ..session.store import Store
from .images import image_of, upright
from .small_pictures import SmallPictures

_SIDE, _STRIP, _BUTTON = 84, 28, 24
_PAGE_ID = Qt.ItemDataRole.UserRole
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _thumbnail(page: Page) -> QImage:
    return image_of(page, 2 * _SIDE).transformed(upright(page))


def begins_paper(store: Store, page: Page) -> bool:
    paper = store.paper_of(page.id)
    return paper is not None and paper.pages[0].id == page.id


def can_split_or_join(store: Store, page: Page) -> bool:
    return not page.shows_banknotes and store.papers[0].pages[0].id != page.id


def split_or_join(store: Store, page: Page) -> None:
    store.edit_page(replace(page, begins_paper=not begins_paper(store, page)))


def _button_in(row: QRect) -> QRect:
    return QRect(row.right() - _BUTTON - 2, row.top() + 2, _BUTTON, _BUTTON)


class _Painter(QStyledItemDelegate):
    """Looks a page up only when its row is drawn, so that a thousand pages cost no more than ten."""

    def __init__(self, store: Store, view: QListWidget) -> None:
        super().__init__(view)
        self._store, self._view, self._pictures = store, view, SmallPictures(self)
        self._pictures.arrived.connect(view.viewport().update)

    def _paint_strip(self, painter: QPainter, row: QRect, page: Page) -> None:
        paper, button, font = self._store.paper_of(page.id), _button_in(row), self._view.font()
        begins = begins_paper(self._store, page)
        title = (paper.title or tr("Untitled")) if paper and begins else tr("continued")
        title = (
            tr("Banknotes")
            if page.shows_banknotes
            else title
            if page.lines or not page.unread
            else "…"
        )
        font.setBold(begins)
        font.setPointSizeF(font.pointSizeF() * 0.88)
        painter.setFont(font)
        painter.setPen(colour("text" if begins else "muted"))
        area = QRect(row.left() + 4, row.top(), button.left() - row.left() - 4, _STRIP)
        title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, title)
        if can_split_or_join(self._store, page):
            icon("join" if begins else "cut", "link").paint(painter, button.adjusted(3, 3, -3, -3))
            painter.setPen(colour("border" if begins else "window"))
            painter.drawLine(row.topLeft(), row.topRight())

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        if not (page := self._store.document.page(index.data(_PAGE_ID))):
            return
        row: QRect = option.rect
        painter.save()
        self._paint_strip(painter, row, page)
        picture = self._pictures.get((page.id, page.shown_turns), partial(_thumbnail, page))
        size = QSize(_SIDE * 3 // 4, _SIDE) if picture.isNull() else picture.size()
        area = QRect(row.topLeft(), size.scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio))
        area.moveCenter(row.adjusted(18, _STRIP, 0, -6).center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(area, QColor("white"))
        painter.drawPixmap(area, picture)
        is_shown = page is self._store.page
        painter.setPen(QPen(colour("link"), 3) if is_shown else colour("border"))
        painter.drawRect(area)
        painter.setPen(colour("link" if is_shown else "muted"))
        number = QRect(row.left(), area.top(), 26, area.height())
        painter.drawText(number, _CENTRE, str(index.row() + 1))
        painter.restore()


class Thumbnails(QListWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setObjectName("pages")
        self.setUniformItemSizes(True)
        self._store = store
        self._page_ids: list[str] = []
        self._refreshing = False
        self.setAccessibleName(tr("Pages"))
        self.setItemDelegate(_Painter(store, self))
        self.setFixedWidth(_SIDE + 52)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.currentItemChanged.connect(self._show_page)
        self.model().rowsMoved.connect(lambda: QTimer.singleShot(0, self._reorder))
        store.changed.connect(self._refresh)

    def button_of(self, row: int) -> QRect:
        return _button_in(self.visualItemRect(self.item(row)))

    def _page_under(self, event: QMouseEvent) -> Page | None:
        """If the mouse is on its button."""
        if not (item := self.itemAt(position := event.position().toPoint())):
            return None
        page = self._store.document.page(item.data(_PAGE_ID))
        is_on = page and self.button_of(self.row(item)).contains(position)
        return page if page and is_on and can_split_or_join(self._store, page) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if page := self._page_under(event):
            split_or_join(self._store, page)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tips = tr("Start a new paper here"), tr("Join to the paper above")
        page, shapes = self._page_under(event), Qt.CursorShape
        self.setToolTip(tips[begins_paper(self._store, page)] if page else "")
        self.viewport().setCursor(shapes.PointingHandCursor if page else shapes.ArrowCursor)
        if not page:
            super().mouseMoveEvent(event)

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
            item.setSizeHint(QSize(_SIDE, _SIDE + _STRIP + 10))
        self._page_ids = page_ids
        if shown:
            self.setCurrentRow(page_ids.index(shown.id))
        self.viewport().update()
        self._refreshing = False
