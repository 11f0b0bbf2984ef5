"""Offer the large language model once, and fetch it if the user agrees."""

from threading import Event

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from ...engine.core.errors import CancelledError, TengxieError
from ...engine.language.masked import large_model_path
from ..common.banner import Banner
from ..common.language import message_for, tr
from ..common.worker import Worker
from .reading import Reading

_OFFERED = "large_model_offered"


class LargeModel(QObject):
    failed = Signal(object)

    def __init__(self, reading: Reading, banner: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._reading, self._banner, self._window = reading, banner, window
        self.worker, self._cancelled = Worker(self), Event()

    @property
    def can_be_fetched(self) -> bool:
        return not self.worker.pending and not large_model_path().exists()

    def offer_once(self) -> None:
        if self.can_be_fetched and not self._banner.isVisible() and not QSettings().value(_OFFERED):
            QSettings().setValue(_OFFERED, True)
            message = tr(
                "Tengxie makes fewer errors with a large language model. It is downloaded once from "
                "Hugging Face (412 MB). Your papers never leave this computer."
            )
            self._banner.tell(message, (tr("Download"), self.fetch))

    def cancel(self) -> None:
        self._cancelled.set()

    def fetch(self) -> None:
        from ...engine.language.fetching import TOTAL_BYTES, fetch_large_model

        received = 0
        dialog = QProgressDialog(
            tr("Downloading the large language model…"),
            tr("Stop"),
            0,
            TOTAL_BYTES + 1,
            self._window,
        )
        dialog.setWindowTitle(tr("Tengxie"))
        dialog.canceled.connect(self.cancel)
        dialog.show()
        self._cancelled.clear()

        def show_progress() -> None:
            if not dialog.wasCanceled():  # or it would appear again
                dialog.setValue(received)

        def report(count: int) -> None:
            nonlocal received
            if self._cancelled.is_set():
                raise CancelledError
            received += count
            self.worker.post(show_progress)

        def job() -> None:
            fetch_large_model(large_model_path(), None, report)
            self._reading.pipeline.recogniser.use_large_model()

        def ended(error: BaseException | None) -> None:
            dialog.deleteLater()
            if not error:
                self._banner.tell(tr("From now on, pages are read with the large language model."))
            elif isinstance(error, TengxieError):
                self._banner.tell(f"⚠ {message_for(error)}", (tr("Try again"), self.fetch))
            elif not isinstance(error, CancelledError):
                self.failed.emit(error)

        self.worker.run(job, ended, ended)
