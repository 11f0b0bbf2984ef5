"""Train a model from a folder. The solver cannot be interrupted, so it gets its own process."""

from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from ...engine.core.errors import TengxieError, UnexpectedError
from ...training.background import train_and_tell
from ...training.recipe import Stage
from ..common.language import tr


class TrainingDialog(QProgressDialog):
    failed = Signal(object)  # a TengxieError; training goes on if it is about one picture

    def __init__(
        self, folder: Path, target: Path, done: Callable[[], object], parent: QWidget
    ) -> None:
        super().__init__(tr("Reading the pictures…"), tr("Stop"), 0, 0, parent)
        self.setWindowTitle(tr("Training"))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAutoClose(False)
        self.setAutoReset(False)
        self._folder, self._done, context = folder, done, get_context("spawn")
        self._messages, sender = context.Pipe(duplex=False)
        self._process = context.Process(
            target=train_and_tell, args=(folder, target, sender), daemon=True
        )
        self._process.start()
        sender.close()  # so that the pipe ends if the process dies
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._listen)
        self._timer.start()
        self.canceled.connect(self._finish)

    def _listen(self) -> None:
        try:
            while self._timer.isActive() and self._messages.poll():
                self._take(self._messages.recv())
        except EOFError, OSError:
            self.failed.emit(UnexpectedError(self._folder, cause=self._process.exitcode))
            self._finish()

    def _take(self, message: object) -> None:
        match message:
            case TengxieError():
                self.failed.emit(message)
            case (Stage() as stage, int(done), int() | None as total):
                reading = tr("Reading the pictures…") + f" {done}"
                self.setLabelText(
                    reading if stage is Stage.READING else tr("Learning the characters…")
                )
                self.setMaximum(total or 0)
                self.setValue(done if total else 0)
            case bool(has_succeeded):
                self._finish()
                if has_succeeded:
                    self._done()

    def _finish(self) -> None:
        self._timer.stop()
        self._process.kill()
        self._process.join()
        self.hide()
        self.deleteLater()
