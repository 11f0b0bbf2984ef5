"""Train, choose and put away a model of the user's own characters."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from ..common.banner import Banner
from ..common.language import tr
from ..session.files import Files
from ..session.reading import Reading

_SUFFIX = ".npz"


class OwnModels(QObject):
    failed = Signal(object)

    def __init__(self, files: Files, reading: Reading, banner: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._files, self._reading, self._banner, self._window = files, reading, banner, window
        self.in_use: Path | None = None

    def restore(self) -> None:
        """The choice of last time. One that no longer opens is reported once, and dropped."""
        if stored := str(QSettings().value("own_model", "")):
            self.use(Path(stored), quietly=True)

    def use(self, path: Path | None, quietly: bool = False) -> None:
        def done(_: None) -> None:
            self.in_use = path
            QSettings().setValue("own_model", str(path or ""))
            if path and not quietly:
                self._banner.tell(tr("Pages are now read with the help of {0}.").format(path.name))

        QSettings().setValue("own_model", str(self.in_use or ""))
        self._files.worker.run(
            self._reading.pipeline.use_model(path).result, done, self.failed.emit
        )

    def choose(self) -> None:
        kinds = f"{tr('Trained model')} (*{_SUFFIX});;{tr('All files')} (*)"
        if name := QFileDialog.getOpenFileName(self._window, tr("Open"), "", kinds)[0]:
            self.use(Path(name))

    def train(self) -> None:
        from .dialog import TrainingDialog

        folder = self._files.ask_for_folder(
            tr("Choose a folder that has a folder of pictures for each character")
        )
        target = folder and self._files.choose_target(
            tr("Save"), tr("Trained model"), _SUFFIX, folder.name
        )
        if folder and target:
            dialog = TrainingDialog(folder, target, partial(self.use, target), self._window)
            dialog.failed.connect(self.failed)
            dialog.show()
