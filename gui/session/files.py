"""Opening, pasting and saving."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QBuffer, QMimeData, QObject, QSettings, QStandardPaths, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLineEdit, QMessageBox, QWidget

from ...engine.core.errors import CancelledError
from ...engine.core.files import refuse_to_overwrite
from ...engine.core.progress import Progress
from ...engine.core.spool import PictureFile
from ...engine.document.model import Document
from ...engine.document.storage.document_file import SUFFIX, is_document_file, save_document
from ...engine.export.naming import title_of
from ...engine.inputs import (
    HeldFile,
    Input,
    hold_temporary_files,
    load_document,
    natural_order,
    path_of,
)
from ...engine.pictures import SUFFIXES
from ..common.dialogs import ask
from ..common.language import tr
from ..common.worker import Worker
from .reading import Reading
from .store import Store

_RECENT_COUNT = 6


def recent_documents() -> list[Path]:
    stored = str(QSettings().value("recent", "")).splitlines()
    return [path for path in map(Path, stored) if path.exists()]


def can_take(data: QMimeData) -> bool:
    return data.hasImage() or any(url.isLocalFile() for url in data.urls())


def is_for_typing(data: QMimeData) -> bool:
    """Excel and Word copy a picture along with their text; a browser, an address with its picture."""
    has_words = data.text().strip() and not data.text().startswith(("http:", "https:", "data:"))
    return not can_take(data) or bool(has_words and not data.hasUrls())


class Files(QObject):
    leaving = Signal()  # the document is about to be saved, replaced or closed
    stopped = Signal()  # by the user, before anything was written

    def __init__(self, store: Store, reading: Reading, window: QWidget) -> None:
        super().__init__(window)
        self._store, self._reading, self._window = store, reading, window
        self.worker, self._stopped = Worker(self), Event()
        self.share = 0.0  # of what is being written
        self.path: Path | None = None
        self._stamp = 0  # when the file at `path` was last written by us, or opened
        reading.loading.locked.connect(self._ask_password)

    def _folder(self) -> Path:
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        return Path(str(QSettings().value("folder", documents)))

    def run(self, job: Callable[[Progress], object], done: Callable[[], object]) -> None:
        """Write something in the background, with progress, unless the user stops it."""
        stopped = self._stopped

        def report(share: float) -> None:
            if stopped.is_set():
                raise CancelledError
            self.share = share

        def failed(error: BaseException) -> None:
            if not isinstance(error, CancelledError):
                raise error
            self.stopped.emit()

        self.share = 0.0
        self.worker.run(partial(job, report), lambda _: done(), failed)

    def stop_writing(self) -> None:
        self._stopped.set()
        self._stopped = Event()

    def choose(self) -> bool:
        patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, SUFFIX))
        kinds = f"{tr('Photos, scans and documents')} ({patterns});;{tr('All files')} (*)"
        names, _ = QFileDialog.getOpenFileNames(
            self._window, tr("Open"), str(self._folder()), kinds
        )
        if names:
            QSettings().setValue("folder", str(Path(names[0]).parent))
            paths = sorted(map(Path, names), key=natural_order)
            self.open(paths)
        return bool(names)

    def ask_for_folder(self, title: str) -> Path | None:
        name = QFileDialog.getExistingDirectory(self._window, title, str(self._folder()))
        return Path(name) if name else None

    def choose_folder(self) -> None:
        if folder := self.ask_for_folder(tr("Open a folder…")):
            self.open([folder])

    def take(self, data: QMimeData) -> None:
        """What was dropped or pasted."""
        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open(hold_temporary_files(sorted(paths, key=natural_order)))
        elif data.hasImage():
            file = QBuffer()
            QImage(data.imageData()).save(file, "PNG", 85)  # type: ignore[call-overload]
            self.open(
                [HeldFile(Path(tr("Pasted picture")), PictureFile(bytes(file.data().data())))]
            )

    def open(self, sources: Sequence[Input]) -> None:
        """A saved document takes the open one's place. Pictures, and further documents, join it."""
        others = list(sources)
        if saved := next((each for each in others if is_document_file(path_of(each))), None):
            others.remove(saved)
            switch = partial(self._switch, path=path_of(saved), others=others)
            self.worker.run(partial(load_document, saved), switch)
        elif others:
            self._reading.add_files(others)

    def new(self) -> None:
        self._switch(Document(), None, [])

    def _switch(self, document: Document, path: Path | None, others: list[Input]) -> None:
        def start() -> None:
            self._reading.cancel(forget=True)
            self._belongs_to(path if path and path.exists() else None)
            self._store.start(document)
            self._reading.add_files(others)

        self.after_saving(start)

    def recover(self, bring_back: Callable[[], None]) -> None:
        self._belongs_to(None)
        bring_back()
        self._reading.resume()

    def _belongs_to(self, path: Path | None) -> None:
        self.path, self._stamp = path, path.stat().st_mtime_ns if path else 0
        if path:
            recent = dict.fromkeys([path.resolve(), *recent_documents()])
            QSettings().setValue("recent", "\n".join(map(str, list(recent)[:_RECENT_COUNT])))

    def _ask_password(self, source: Input) -> None:
        name = path_of(source).name.replace("<", "‹")
        prompt = tr("{name} is locked. Type its password:").format(name=name)
        password, given = QInputDialog.getText(
            self._window, tr("Password"), prompt, QLineEdit.EchoMode.Password
        )
        if given:
            self._reading.add_files([source], password)

    def after_saving(self, proceed: Callable[[], object]) -> None:
        """Go on only once the work is saved, or the user has let it go."""
        self.leaving.emit()
        if self._store.is_saved:
            proceed()
            return
        buttons = QMessageBox.StandardButton
        question = tr("Save this work so that you can open it again?")
        if self._reading.loading.has_more:
            question += "\n" + tr("Files that are still waiting to be opened will be left out.")
        answer = ask(self._window, question, buttons.Save | buttons.Discard)
        if answer == buttons.Save:
            self._reading.cancel()  # or every page that is read meanwhile would need saving again
            self.save(then=partial(self.after_saving, proceed))
        elif answer == buttons.Discard:
            proceed()

    def choose_target(
        self, title: str, description: str, suffix: str, name: str = ""
    ) -> Path | None:
        pages = self._store.document.pages
        heading = pages and (
            tr("Banknotes") if pages[0].shows_banknotes else title_of(Document(pages))
        )
        suggestion = (name or (self.path.stem if self.path else heading or tr("Untitled"))) + suffix
        dialog = QFileDialog(self._window, title, str(self._folder()), f"{description} (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile(suggestion)
        if not dialog.exec():
            return None
        target = Path(dialog.selectedFiles()[0])
        if (
            target.suffix.lower() != suffix
        ):  # as in "3.8" or "a.jpg"; the ending must tell the truth
            target = target.with_name(target.name + suffix)
            question = tr("{name} is there already. Replace it?").format(name=target.name)
            yes = QMessageBox.StandardButton.Yes
            if target.exists() and ask(self._window, question, yes) != yes:
                return None
        QSettings().setValue("folder", str(target.parent))
        own = [self.path] if self.path and suffix != SUFFIX else []
        refuse_to_overwrite(target, [Path(page.source) for page in pages] + own)
        return target

    def save(self, then: Callable[[], object] = lambda: None, anew: bool = False) -> None:
        # A file that another window has written meanwhile is not ours to replace unasked.
        ours = self.path and self.path.exists() and self.path.stat().st_mtime_ns == self._stamp
        path = (
            self.path
            if ours and not anew
            else self.choose_target(tr("Save"), tr("Tengxie document"), SUFFIX)
        )
        document = self._store.document

        def done() -> None:
            self._belongs_to(path)
            self._store.mark_saved(document)
            then()

        if path:
            self.leaving.emit()
            self.run(partial(save_document, document, path), done)
