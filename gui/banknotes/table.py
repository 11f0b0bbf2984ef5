"""The rows of the table of banknotes."""

from functools import partial

import cv2
import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QImage

from ...engine.banknotes.designs import cut_out
from ...engine.banknotes.tally import Entry, cross_checked, entries_on
from ...engine.core.arrays import Picture
from ...engine.core.geometry import Box, transform_points
from ...engine.document.model import Banknote, Document
from ...engine.imaging.scans import Scan
from ..common.banknote_wording import kind_text, remarks_text, value_text
from ..common.language import tr
from ..common.theme import colour
from ..picture.images import image_of, to_image
from ..picture.small_pictures import SmallPictures

PICTURE_SIZE = (124, 60)
Index = QModelIndex | QPersistentModelIndex


def _straightened(banknote: Banknote, scan: Scan, size: tuple[int, int]) -> Picture:
    """With whatever covers the note faded out."""
    corners = np.array(banknote.corners, np.float32)
    picture = cut_out(scan, corners, size)
    if not banknote.shown:
        return picture
    to_small = cv2.getPerspectiveTransform(corners, np.float32(Box(0, 0, *size).corners))
    shown = np.rint(transform_points(np.array(banknote.shown), to_small)).astype(np.int32)
    mask = cv2.fillPoly(np.zeros_like(picture), [shown], (1, 1, 1))
    return np.where(mask, picture, 215 + picture // 8)


def _picture_of(entry: Entry, density: int) -> QImage:
    if entry.banknote:
        size = (PICTURE_SIZE[0] * density, PICTURE_SIZE[1] * density)
        image = to_image(_straightened(entry.banknote, Scan.of_page(entry.page), size))
    else:
        image = image_of(entry.page, PICTURE_SIZE[1] * density)
    image.setDevicePixelRatio(density)
    return image


class BanknoteTable(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []
        self.pictures = SmallPictures(self)
        self._on_pages: dict[str, list[Entry]] = {}

    def show(self, document: Document) -> None:
        earlier, self._on_pages = self._on_pages, {}
        for page in document.pages:
            known = earlier.get(page.id)
            self._on_pages[page.id] = known if known and known[0].page is page else entries_on(page)
        self.layoutAboutToBeChanged.emit()
        self.entries = cross_checked(
            [each for entries in self._on_pages.values() for each in entries]
        )
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.entries)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 4

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return (tr("Picture"), tr("Value"), tr("Serial number"), tr("Remarks"))[section]
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = 0) -> object:
        if index.row() >= len(self.entries):
            return None
        entry, column = self.entries[index.row()], index.column()
        if role == Qt.ItemDataRole.DecorationRole and column == 0:
            key = (entry.page.id, entry.banknote and entry.banknote.corners)
            return self.pictures.get(key, partial(_picture_of, entry, 2))
        if role == Qt.ItemDataRole.DisplayRole:
            banknote = entry.banknote
            value = (
                f"{value_text(banknote)}\n{kind_text(banknote)}".strip()
                if banknote
                else tr("Not recognised")
            )
            return ("", value, entry.serial, remarks_text(entry))[column]
        if role == Qt.ItemDataRole.ToolTipRole:
            return remarks_text(entry)
        is_flagged = role == Qt.ItemDataRole.BackgroundRole and column == 3 and entry.flags
        return colour("caution") if is_flagged else None
