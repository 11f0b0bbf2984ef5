"""The table of the document's banknotes, with their total."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QSize, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from ...engine.banknotes.designs import DESIGNS
from ...engine.document.model import Place
from ..common.banknote_wording import counts_text, kind_text, total_text, value_text
from ..common.dialogs import lay_out, named, plain_label
from ..common.language import tr
from ..session.store import Store
from .commands import BanknoteCommands
from .table import PICTURE_SIZE, BanknoteTable

_CHOICES = sorted(DESIGNS, key=lambda design: (-design.series, -design.value))


class BanknotePanel(QWidget):
    typed = Signal(str)

    def __init__(self, store: Store, commands: BanknoteCommands) -> None:
        super().__init__()
        self._store, self._is_following = store, False
        self.rows, self.table = BanknoteTable(self), QTableView()
        self.total, self.counts = named(plain_label(), "question"), plain_label()
        self.designs = QComboBox(placeholderText=tr("Choose the value"), maxVisibleItems=16)
        self.designs.addItems([f"{value_text(each)} ({kind_text(each)})" for each in _CHOICES])
        self.designs.setAccessibleName(tr("Value"))
        self.designs.wheelEvent = lambda event: event.ignore()  # type: ignore[method-assign]
        self.right, self.remove = (
            QPushButton(tr("✓ The value is right")),
            QPushButton(tr("Remove this note")),
        )
        self.tip, self.all_counted = QWidget(visible=False), QPushButton(tr("✓ None is missing"))
        advice = plain_label(
            "⚠ "
            + tr(
                "Some notes may be hidden where the picture is shaded. Spread them out and "
                "take another photo, or use “Add a note”."
            )
        )
        lay_out(QHBoxLayout(self.tip), advice, self.all_counted, stretched=advice)
        self._set_up_table()
        buttons, layout = QHBoxLayout(), QVBoxLayout(self)
        buttons.addWidget(self.designs, 1)
        buttons.addWidget(self.right)
        buttons.addWidget(self.remove)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.total, self.counts, self.tip, self.table):
            layout.addWidget(widget)
        layout.addLayout(buttons)

        self.designs.activated.connect(lambda index: commands.set_design(_CHOICES[index]))
        self.right.clicked.connect(commands.confirm)
        self.all_counted.clicked.connect(commands.confirm_count)
        self.remove.clicked.connect(commands.remove)
        self.table.selectionModel().currentRowChanged.connect(self._show_entry)
        self.table.clicked.connect(self._show_entry)
        self.rows.pictures.arrived.connect(self.table.viewport().update)
        store.changed.connect(self._refresh)
        store.selected.connect(self._follow_selection)

    def _set_up_table(self) -> None:
        table = self.table
        table.setModel(self.rows)
        table.setAccessibleName(tr("Banknotes"))
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setIconSize(QSize(*PICTURE_SIZE))
        table.setTabKeyNavigation(False)
        table.installEventFilter(self)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setDefaultSectionSize(PICTURE_SIZE[1] + 6)
        table.horizontalHeader().setStretchLastSection(True)
        digit = self.fontMetrics().horizontalAdvance("0")
        for column, width in enumerate((PICTURE_SIZE[0] + 10, 14 * digit, 14 * digit)):
            table.setColumnWidth(column, width)

    def _refresh(self) -> None:
        if any(page.shows_banknotes for page in self._store.document.pages) or self.rows.entries:
            self.rows.show(self._store.document)
            self.total.setText(total_text(self.rows.entries))
            self.counts.setText(counts_text(self.rows.entries))

    def _show_entry(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_following:
            entry = self.rows.entries[index.row()]
            self._store.select([Place(line) for line in entry.lines], entry.page.id, entry.index)

    def _follow_selection(self) -> None:
        page, index = self._store.page, self._store.banknote
        banknote = page.banknotes[index] if page and index is not None else None
        self.tip.setVisible(bool(page and page.uncounted))
        design = banknote and (banknote.series, banknote.value, banknote.side)
        self.designs.setCurrentIndex(_CHOICES.index(design) if design in _CHOICES else -1)
        self.designs.setEnabled(banknote is not None)
        self.remove.setEnabled(banknote is not None)
        self.right.setVisible(bool(banknote and banknote.value and banknote.needs_a_look))
        rows = (
            at
            for at, each in enumerate(self.rows.entries)
            if each.page is page and each.index == index
        )
        if (row := next(rows, None)) is None:
            self.table.clearSelection()
        elif not self.table.selectionModel().isRowSelected(row):
            self._is_following = True
            self.table.selectRow(row)
            self._is_following = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Typing on a row starts its serial, where the table would search for a row."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.text().isalnum():
                self.typed.emit(event.text())
            return event.text().isalnum()
        return False
