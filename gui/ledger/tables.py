"""The rows of the ledger, and of its totals."""

from collections.abc import Sequence
from operator import itemgetter
from pathlib import PurePath
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from ...engine.fields.columns import AMOUNT, TITLE, Value, label_of
from ...engine.fields.ledger import Ledger, Total, is_any_party
from ...engine.fields.records import Record
from ..common.language import tr
from ..common.ledger_wording import column_title, shown_value
from ..common.theme import colour

Index = QModelIndex | QPersistentModelIndex
_Role, _FILE = Qt.ItemDataRole, "\0"  # no label has that name
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PaperRows(QAbstractTableModel):
    """The last column is the file's name."""

    retyped = Signal(str, str, str)  # the id of a paper's first page, the column, and the text

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ledger, self.records = Ledger([]), list[Record]()
        self._query, self._sorted_by, self._descending = "", "", False

    def show(self, ledger: Ledger, query: str) -> None:
        old_shape = self.ledger.columns, len(self.records)
        records = [each for each in ledger.records if self._matches(each, query)]
        is_same_shape = old_shape == (ledger.columns, len(records))
        self.layoutAboutToBeChanged.emit() if is_same_shape else self.beginResetModel()
        self.ledger, self._query = ledger, query
        keyed: list[tuple[Any, Record]] = [
            (self._value(each, self._sorted_by), each) for each in records
        ]
        known = sorted(
            (each for each in keyed if each[0] is not None),
            key=itemgetter(0),
            reverse=self._descending,
        )
        self.records = [each for _, each in (*known, *(each for each in keyed if each[0] is None))]
        self.layoutChanged.emit() if is_same_shape else self.endResetModel()

    def _matches(self, record: Record, query: str) -> bool:
        def values() -> str:
            return " ".join(
                f"{each.value} {shown_value(each.value)}"
                for each in record.fields.values()
                if each.value
            )

        return all(word in record.mentions.text or word in values() for word in query.split())

    def _value(self, record: Record, column: str) -> Value:
        if column == _FILE:
            return PurePath(record.paper.pages[0].source).name
        return record.value(self.ledger.own_column(record, column))

    def _column(self, section: int) -> str:
        return (*self.ledger.columns, _FILE)[section]

    def cell_at(self, index: Index) -> tuple[Record, str | None]:
        """With the column by the record's own name for it; none for the file's."""
        record, column = self.records[index.row()], self._column(index.column())
        return record, None if column == _FILE else self.ledger.own_column(record, column)

    def index_of(self, page_id: str, column: str | None) -> QModelIndex:
        for row, record in enumerate(self.records):
            if any(page.id == page_id for page in record.paper.pages):
                own = [self.ledger.own_column(record, each) for each in self.ledger.columns]
                return self.index(row, own.index(column) if column in own else 0)
        return QModelIndex()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = self._column(column) if column >= 0 else ""
        self._descending = order == Qt.SortOrder.DescendingOrder
        self.show(self.ledger, self._query)

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.records)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.ledger.columns) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return (
                tr("File")
                if self._column(section) == _FILE
                else column_title(self._column(section))
            )
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_field = index.column() < len(self.ledger.columns)
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if is_field else Qt.ItemFlag.NoItemFlags
        )

    def data(self, index: Index, role: int = 0) -> object:
        if role not in (
            _Role.DisplayRole,
            _Role.EditRole,
            _Role.BackgroundRole,
            _Role.TextAlignmentRole,
        ):
            return None
        record, column = self.cell_at(index)
        field = record.fields.get(column or "")
        is_doubtful, text = (
            bool(field and field.doubtful),
            shown_value(self._value(record, column or _FILE)),
        )
        if role == _Role.BackgroundRole:
            return colour("caution") if is_doubtful else None
        if role == _Role.TextAlignmentRole:
            return _RIGHT if column == AMOUNT else None
        if role == _Role.DisplayRole and field and is_any_party(self._column(index.column())):
            text = f"{label_of(column or '')} {text}"
        if role == _Role.DisplayRole and column == TITLE and len(record.paper.pages) > 1:
            text += " " + tr("({0} pages)").format(len(record.paper.pages))
        return f"{text} ?" if is_doubtful and role == _Role.DisplayRole else text

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        record, column = self.cell_at(index)
        if column and value != self.data(index, _Role.EditRole):
            self.retyped.emit(record.paper.pages[0].id, column, str(value).strip())
        return True


class TotalRows(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], parent: QObject) -> None:
        """The titles are of the name, and of the role if there is one."""
        super().__init__(parent)
        self._titles = (*titles, tr("Papers"), tr("Total"), tr("Unchecked"))
        self.rows: list[tuple[str, ...]] = []

    def show(self, totals: Sequence[Total]) -> None:
        self.beginResetModel()
        self.rows = [
            (
                *(name or tr("Untitled"), role)[: len(self._titles) - 3],
                str(count),
                shown_value(amount),
                str(unchecked or ""),
            )
            for name, role, count, amount, unchecked in totals
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        is_title = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._titles[section] if is_title else None

    def data(self, index: Index, role: int = 0) -> object:
        row, from_end = self.rows[index.row()], len(self._titles) - index.column()
        if role == _Role.BackgroundRole and from_end <= 2 and row[-1]:
            return colour("caution")
        if role == _Role.TextAlignmentRole and from_end <= 3:
            return _RIGHT
        return row[index.column()] if role == _Role.DisplayRole else None
