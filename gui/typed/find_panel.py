"""Find and replace, over all pages."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListView,
    QPushButton,
    QToolButton,
    QVBoxLayout,
)

from ...engine.document.edits.replacing import Hit, find, replace_hits
from ...engine.document.model import Document
from ..common.dialogs import lay_out, named
from ..common.icons import set_icon
from ..common.language import tr
from ..common.worker import Worker
from ..session.store import Store
from .hits import INK_SIZE, Hits


class FindPanel(QFrame):
    toggled = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setObjectName("find")
        self.hide()
        self._store, self._worker, self.hits = store, Worker(self), Hits(store, self)
        self._replaced = "", 0  # what was last replaced, and how often
        self._searched: tuple[Document | None, str] = None, ""
        self.query = QLineEdit(placeholderText=tr("Find"))
        self.new_text = QLineEdit(placeholderText=tr("Replace with"))
        self.count, self.list = named(QLabel(), "aside"), QListView()
        self.replace, close = named(QPushButton(), "primary"), QToolButton()
        for widget, name in (
            (self.query, tr("Find")),
            (self.new_text, tr("Replace with")),
            (close, tr("Close")),
        ):
            widget.setAccessibleName(name)
        set_icon(close, "close")
        self._set_up_list()
        fields = lay_out(QHBoxLayout(), self.query, self.new_text, self.replace, close)
        lay_out(QVBoxLayout(self), fields, self.count, self.list, margin=6).setSpacing(3)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._go_to_next)
        self.new_text.returnPressed.connect(self._replace)
        self.replace.clicked.connect(self._replace)
        close.clicked.connect(self.shut)
        self.hits.dataChanged.connect(self._count)
        store.changed.connect(self._search)
        store.started.connect(self.shut)

    def _set_up_list(self) -> None:
        view, height = self.list, INK_SIZE.height() + self.fontMetrics().height() + 10
        view.setModel(self.hits)
        view.setViewMode(QListView.ViewMode.IconMode)
        view.setMovement(QListView.Movement.Static)
        view.setWrapping(False)
        view.setUniformItemSizes(True)
        self.hits.item_size = QSize(INK_SIZE.width() + 36, height)
        view.setFixedHeight(height + 16)
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.selectionModel().currentChanged.connect(self._show_hit)
        view.clicked.connect(self._show_hit)
        self.hits.pictures.arrived.connect(view.viewport().update)

    def open(self, replacing: bool, text: str) -> None:
        self.new_text.setVisible(replacing)
        self.replace.setVisible(replacing)
        self.show()
        self._searched = None, ""
        self.query.setText(text or self.query.text())
        self._search()
        self.query.selectAll()
        self.query.setFocus()
        self.toggled.emit()

    def shut(self) -> None:
        self.hide()
        self._searched = None, ""
        self.hits.show([], False)
        self.toggled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.shut()

    @property
    def _is_current(self) -> bool:
        return self._searched[0] is self._store.document and self._searched[1] == self.query.text()

    def _search(self) -> None:
        if self.isHidden() or self._is_current or self._worker.pending:
            return
        wanted = self._store.document, self.query.text()

        def done(hits: list[Hit]) -> None:
            self._searched = wanted
            if self._is_current and not self.isHidden():
                self.hits.show(hits, not self.replace.isHidden())
                self._count()
            self._search()

        self._worker.run(
            partial(find, [each.pages for each in self._store.papers], wanted[1]), done
        )

    def _count(self) -> None:
        hits = self.hits.hits
        likely = sum(not each.is_exact for each in hits)
        text = tr("Found: {0}.").format(len(hits) - likely)
        if self._replaced[0] == self.query.text() and likely == len(hits):
            text = tr("Replaced: {0}.").format(self._replaced[1])
        self.count.setText(text + (" " + tr("Perhaps misread: {0}.").format(likely)) * bool(likely))
        self.count.setVisible(bool(self.query.text()))
        self.list.setVisible(bool(hits))
        self.replace.setText(tr("Replace {0}").format(len(self.hits.ticked)))
        self.replace.setEnabled(bool(self.hits.ticked))

    def _show_hit(self, index: QModelIndex) -> None:
        if index.isValid() and self._is_current and (spots := self.hits.hits[index.row()].spots):
            self._store.select_spots(spots, spots[0].page_id)

    def _go_to_next(self) -> None:
        if self.hits.hits:
            self.list.setCurrentIndex(
                self.hits.index((self.list.currentIndex().row() + 1) % len(self.hits.hits))
            )

    def _replace(self) -> None:
        if self._is_current:
            self._replaced = self.query.text(), len(self.hits.ticked)
            self._store.edit(
                replace_hits(self._store.document, self.hits.ticked, self.new_text.text()), []
            )
