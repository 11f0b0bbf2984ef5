"""The ledger with its search and totals. A click on a cell shows its ink."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableView,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ...engine.document.model import Document, Place, Spot
from ...engine.fields.edits import pointed_at
from ...engine.fields.ledger import Ledger
from ..common.dialogs import lay_out
from ..common.icons import set_icon
from ..common.language import tr
from ..picture.canvas import Canvas, Tool
from ..proofing.guide import Guide
from ..session.store import Store
from .tables import PaperRows, TotalRows

_WIDEST_COLUMN = 14  # characters


class LedgerPanel(QWidget):
    def __init__(self, store: Store, guide: Guide, canvas: Canvas) -> None:
        super().__init__()
        self._store, self._guide, self._canvas = store, guide, canvas
        self._following = False
        self.rows, self.table, self.tabs = PaperRows(self), QTableView(), QTabWidget()
        self.by_kind, self.by_person = (
            TotalRows([tr("Kind")], self),
            TotalRows([tr("Name"), tr("Role")], self),
        )
        self.search = QLineEdit(placeholderText=tr("Search the papers"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the papers"))
        self.point = QPushButton(tr("Point at the text"))
        self.point.setCheckable(True)
        set_icon(self.point, "point")
        self._set_up_tables()
        top = lay_out(QHBoxLayout(), self.search, self.point, stretched=self.search)
        lay_out(QVBoxLayout(self), top, self.tabs, stretched=self.tabs).setSpacing(2)

        guide.updated.connect(self._refresh)
        self.search.textChanged.connect(self._search)
        self.tabs.currentChanged.connect(self._change_tab)
        self.rows.retyped.connect(self._retype, Qt.ConnectionType.QueuedConnection)
        self.table.selectionModel().currentChanged.connect(self._show_cell)
        self.table.clicked.connect(self._show_cell)
        self.point.clicked.connect(lambda on: canvas.use(Tool.POINT if on else Tool.SELECT))
        canvas.tool_changed.connect(lambda: self.point.setChecked(canvas.tool is Tool.POINT))
        canvas.pointed.connect(self._use_text)

    def _set_up_tables(self) -> None:
        for title, rows in (
            (tr("Papers"), self.rows),
            (tr("Totals by kind"), self.by_kind),
            (tr("Totals by person"), self.by_person),
        ):
            table = self.table if rows is self.rows else QTableView()
            table.setModel(rows)
            table.setAccessibleName(title)
            table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
            table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
            table.setWordWrap(False)
            table.verticalHeader().setVisible(rows is self.rows)
            table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
            if rows is not self.rows:
                table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            self.tabs.addTab(table, title)
        header = self.table.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.setResizeContentsPrecision(40)
        header.setMaximumSectionSize(_WIDEST_COLUMN * self.fontMetrics().horizontalAdvance("借"))
        self.table.setSortingEnabled(True)
        self.rows.modelReset.connect(self._fit_columns)

    def _fit_columns(self) -> None:
        self.table.resizeColumnsToContents()
        for column in range(self.rows.columnCount()):
            self.table.setColumnWidth(column, self.table.columnWidth(column) + 14)

    def shown_document(self) -> Document:
        """The papers that the search leaves, in the order shown."""
        self._guide.current_queue()
        self._show_ledger()
        pages = (enumerate(record.paper.pages) for record in self.rows.records)
        return Document(
            tuple(replace(page, begins_paper=not at) for each in pages for at, page in each)
        )

    def _search(self) -> None:
        self._show_ledger()
        page = self._store.page
        if self.rows.records and page and not self.rows.index_of(page.id, None).isValid():
            self._store.select([], self.rows.records[0].paper.pages[0].id)

    def _change_tab(self) -> None:
        self._guide.finding = None
        self._store.select([])
        self._show_totals()

    def _show_ledger(self) -> None:
        self.rows.show(self._guide.ledger, self.search.text())
        self._show_totals()

    def _show_totals(self) -> None:
        """Of the papers that the search leaves."""
        if self.tabs.currentIndex():
            found = Ledger(self.rows.records)
            self.by_kind.show(found.by_kind)
            self.by_person.show(found.by_person)

    def _refresh(self) -> None:
        is_typing = self.table.state() is QAbstractItemView.State.EditingState
        if self._guide.ledger is not self.rows.ledger and not is_typing:
            self._show_ledger()
        page, finding = self._store.page, self._guide.finding
        if page and self.isVisible() and not is_typing:
            index = self.rows.index_of(page.id, finding.column if finding else None)
            if (finding and finding.column) or index.row() != self.table.currentIndex().row():
                self._following = True
                self.table.setCurrentIndex(index)
                self._following = False
        self.point.setEnabled(self._cell is not None)

    @property
    def _cell(self) -> tuple[str, str] | None:
        """The id of its paper's first page, and its column."""
        if not (index := self.table.currentIndex()).isValid():
            return None
        record, column = self.rows.cell_at(index)
        return (record.paper.pages[0].id, column) if column else None

    def _show_cell(self, index: QModelIndex) -> None:
        if self._following or not index.isValid():
            return
        if self._cell:
            self._guide.show_field(*self._cell)
        else:
            self._store.select([], self.rows.cell_at(index)[0].paper.pages[0].id)

    def _retype(self, page_id: str, column: str, text: str) -> None:
        if document := self._guide.with_value(page_id, column, text):
            self._store.edit(document, [])
            self._guide.learn()

    def _use_text(self, places: list[Place]) -> None:
        page, paper = self._store.page, self._store.paper
        if places and page and paper and (cell := self._cell):
            self._canvas.use(Tool.SELECT)
            self._store.edit_pages(
                pointed_at(paper.pages, cell[1], (Spot(page.id, at) for at in places))
            )
            self._guide.show_field(*cell)
