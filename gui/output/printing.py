"""Print the typeset PDF, after a preview of exactly those pages."""

from functools import partial
from threading import Event

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPixmap
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ...engine.core.errors import CancelledError, CannotPrintError, TengxieError
from ...engine.core.progress import Progress, reported
from ...engine.document.model import Document
from ...engine.export.formats import export
from ...engine.imaging.pdf_pages import count_pages, render_page
from ..common.dialogs import lay_out, named, plain_label
from ..common.language import chosen_language, message_for, tr
from ..common.theme import colour
from ..common.worker import Worker
from ..picture.images import to_image
from ..session.preferences import Preferences
from .wording import signature_choices, size_choices

_PRINT_DPI, _SHEET_INCHES = 400, 11.69


def print_pdf(pdf: bytes, printer: QPrinter, progress: Progress) -> None:
    """May run off the window's thread."""
    printer.setFullPage(True)  # the PDF has its own margins
    count = count_pages(pdf)
    indices = range(max(1, printer.fromPage()) - 1, min(count, printer.toPage() or count))
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    painter = QPainter()
    if not painter.begin(printer):
        raise CannotPrintError(printer.printerName())
    try:
        for number, index in enumerate(reported([*indices] * copies, progress)):
            if number:
                printer.newPage()
            image = to_image(render_page(pdf, index, _PRINT_DPI))
            paper = printer.paperRect(QPrinter.Unit.DevicePixel)
            size = image.size().toSizeF().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(QRectF(paper.topLeft(), size), image)
    except CancelledError:
        printer.abort()
        raise
    finally:
        painter.end()


class PrintDialog(QDialog):
    check_wanted = Signal()
    signatures_chosen = Signal(object)

    def __init__(
        self, document: Document, preferences: Preferences, reminder: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Print"))
        self._document, self._preferences = document, preferences
        self._worker, self._closed = Worker(self), Event()
        self._pdf, self._index, self._count = b"", 0, 1
        self.preview, self._position, self.message = (
            QLabel(),
            QLabel(),
            plain_label("⚠ " * bool(reminder) + reminder),
        )
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.sizes, self.signatures = QComboBox(), QComboBox()
        for size, label in size_choices().items():
            self.sizes.addItem(label, size)
        self.signatures.addItems(list(signature_choices().values()))
        self.sizes.setCurrentIndex(max(0, self.sizes.findData(preferences.text_size)))
        for page in document.pages[-1:]:
            self.signatures.setCurrentIndex(list(signature_choices()).index(page.signatures))
        self.go, check, close = (
            named(QPushButton(tr("Print"), default=True), "primary"),
            QPushButton(tr("Check them first")),
            QPushButton(tr("Close")),
        )
        back, forward = QPushButton(tr("Previous page")), QPushButton(tr("Next page"))

        scroll, self._leafing = QScrollArea(widgetResizable=True), QWidget(visible=False)
        scroll.setWidget(self.preview)
        scroll.setStyleSheet(f"QLabel {{ background: {colour('backdrop').name()}; }}")
        lay_out(QHBoxLayout(self._leafing), back, forward)
        side = lay_out(
            QVBoxLayout(), self.sizes, self.signatures, self._position, self._leafing, None
        )
        lay_out(side, self.message, check, self.go, close)
        lay_out(QHBoxLayout(self), scroll, side, stretched=scroll, margin=12).setSpacing(12)
        check.setVisible(bool(reminder))
        self.sizes.setVisible(not preferences.ledger)
        self.signatures.setVisible(
            not preferences.ledger and not all(page.shows_banknotes for page in document.pages)
        )
        height = min(1000, parent.height() - 20)
        self._preview_dpi = max(50, (height - 50) / _SHEET_INCHES)
        self.resize(round(8.3 * self._preview_dpi) + side.sizeHint().width() + 110, height)

        self.sizes.currentIndexChanged.connect(self._choose_size)
        self.signatures.currentIndexChanged.connect(self._choose_signatures)
        back.clicked.connect(lambda: self._show_page(self._index - 1))
        forward.clicked.connect(lambda: self._show_page(self._index + 1))
        check.clicked.connect(self.reject)
        check.clicked.connect(self.check_wanted)
        close.clicked.connect(self.reject)
        self.go.clicked.connect(self._print)
        self.finished.connect(lambda: self._closed.set())
        self.finished.connect(lambda: self._worker.stop())
        self._typeset()

    def _unless_closed(self, share: float) -> None:
        if self._closed.is_set():
            raise CancelledError

    def _choose_size(self) -> None:
        self._preferences.set("text_size", self.sizes.currentData())
        self._typeset()

    def _choose_signatures(self, index: int) -> None:
        signatures = list(signature_choices())[index]
        self._document = self._document.with_signatures(signatures)
        self.signatures_chosen.emit(signatures)
        self._typeset()

    def _typeset(self) -> None:
        def done(pdf: bytes) -> None:
            self._pdf, self._count = pdf, count_pages(pdf)
            self.go.setEnabled(not self._worker.pending)
            self.go.setFocus()
            self._leafing.setVisible(self._count > 1)
            self._show_page(0)

        self.go.setEnabled(False)
        kind, size = (
            "ledger-pdf" if self._preferences.ledger else "pdf",
            self._preferences.text_size,
        )
        job = partial(export, self._document, kind, size, self._unless_closed, chosen_language())
        self._worker.run(job, done, self._fail)

    def _show_page(self, index: int) -> None:
        if self._pdf:
            self._index = index % self._count
            image = to_image(
                render_page(self._pdf, self._index, self._preview_dpi * self.devicePixelRatio())
            )
            image.setDevicePixelRatio(self.devicePixelRatio())
            self.preview.setPixmap(QPixmap.fromImage(image))
            self._position.setText(tr("Page {0} of {1}").format(self._index + 1, self._count))

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        printer.setPageOrientation(QPageLayout.Orientation.Portrait)
        if QPrintDialog(printer, self).exec():
            self.go.setEnabled(False)
            self.message.setText(tr("Printing…"))
            self._worker.run(
                partial(print_pdf, self._pdf, printer, self._unless_closed),
                lambda _: self.accept(),
                self._fail,
            )

    def _fail(self, error: BaseException) -> None:
        if not isinstance(error, TengxieError):
            raise error
        self.message.setText(f"⚠ {message_for(error)}")
        self.go.setEnabled(isinstance(error, CannotPrintError))
