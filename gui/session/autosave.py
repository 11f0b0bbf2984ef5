"""Keep unsaved work on disk, so that it comes back after a crash or a power cut."""

from functools import partial
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from ...engine.core.files import make_folder
from ...engine.document.model import Document
from ...engine.document.storage.drafts import Draft
from ..common.worker import Worker
from .store import Store

_DELAY, _RETRY = 400, 1500  # milliseconds


def _lock(folder: Path) -> QLockFile | None:
    """None while the window that owns the folder is still running."""
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Autosave(QObject):
    failed = Signal(object)

    def __init__(self, store: Store, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._folder = store, folder
        self._worker = Worker(self)
        self._draft = Draft(folder / uuid4().hex)
        self._lock: QLockFile | None = None
        self._has_failed = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self._save)
        # Not restarted by later edits, or steady typing would put it off for ever.
        store.changed.connect(lambda: self._timer.isActive() or self._timer.start())

    def abandoned(self) -> Draft | None:
        """The newest work left by a window that did not close. Mere copies of saved work are cleared."""
        drafts = (
            Draft(path) for path in self._folder.glob("*") if path.is_dir() and not path.suffix
        )
        orphans = [draft for draft in drafts if _lock(draft.folder)]
        for draft in orphans:
            if not draft.exists:
                self._worker.run(draft.remove)
        unsaved = (draft for draft in orphans if draft.exists)
        return max(unsaved, key=lambda draft: draft.folder.stat().st_mtime, default=None)

    def recover(self, draft: Draft) -> None:
        if lock := _lock(draft.folder):
            document = draft.recover()
            self._worker.run(self._draft.remove)
            self._draft, self._lock = draft, lock
            self._store.start(document, saved=False)

    def _save(self) -> None:
        if self._worker.pending:  # a slow disk gets the newest state next, not a queue of old ones
            self._timer.start()
        else:
            job = partial(self._write, self._draft, self._store.document, self._store.is_saved)
            self._worker.run(job, self._succeeded, self._report)

    def _write(self, draft: Draft, document: Document, is_saved: bool) -> None:
        if not document.pages:
            draft.remove()
            return
        make_folder(self._folder)
        self._lock = self._lock or _lock(
            draft.folder
        )  # first, or another window might clear the folder
        make_folder(draft.folder, 0o700)
        draft.store(document, is_saved)

    def _succeeded(self, _: None) -> None:
        self._has_failed = False

    def _report(self, error: BaseException) -> None:
        if not self._has_failed:
            self.failed.emit(error)
        self._has_failed = True
        QTimer.singleShot(_RETRY, self, self._save)

    def close(self) -> None:
        """The user has saved their work, or chosen not to."""
        self._timer.stop()
        self._worker.stop()
        self._draft.remove()
        self._lock = None
