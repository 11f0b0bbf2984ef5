"""Turn dropped files into unread pages, in the background."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ...engine.document import Page
from ...engine.errors import PasswordError, explained
from ...engine.pictures import expand_folders, load_scans, scans_of_bytes
from ...engine.scans import Scan
from .worker import Worker

Outcome = Page | Exception | Path  # a path is that of a PDF that needs a password


def _outcomes(scans: Callable[[], Iterator[Scan]], name: Path | str) -> Iterator[Outcome]:
    try:
        yield from (scan.page() for scan in scans())
    except Exception as error:  # one bad file must not stop the others
        is_locked = isinstance(error, PasswordError) and isinstance(name, Path)
        yield Path(name) if is_locked else explained(error, name)


class Loading(QObject):
    """One page at a time, so that it can be paused anywhere and carried on from there."""

    loaded = Signal(object)  # a Page
    failed = Signal(object)  # an exception
    locked = Signal(object)  # a path
    stepped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._queue: deque[Iterator[Outcome]] = deque()
        self._is_paused = False

    @property
    def has_more(self) -> bool:
        return bool(self._queue)

    def add_files(self, paths: Iterable[Path], password: str | None = None) -> None:
        def outcomes() -> Iterator[Outcome]:
            for path in expand_folders(paths):
                yield from _outcomes(partial(load_scans, path, password), path)

        self._queue.append(outcomes())

    def add_picture(self, file: bytes, name: str) -> None:
        self._queue.append(_outcomes(partial(scans_of_bytes, file, name), name))

    def pause(self, forget: bool = False) -> None:
        self._is_paused = True
        if forget:
            self._queue.clear()

    def resume(self) -> None:
        self._is_paused = False
        self._step()

    def _step(self) -> None:
        if self._queue and not self._is_paused and not self._worker.pending:
            source = self._queue[0]
            take = partial(self._take, source)
            self._worker.run(lambda: next(source, None), take, lambda error: take(error))  # type: ignore[arg-type]

    def _take(self, source: Iterator[Outcome], outcome: Outcome | None) -> None:
        is_wanted = bool(self._queue) and self._queue[0] is source
        if is_wanted and outcome is None:
            self._queue.popleft()
        self._step()
        if is_wanted and isinstance(outcome, Page):
            self.loaded.emit(outcome)
        elif is_wanted and isinstance(outcome, Path):
            self.locked.emit(outcome)
        elif is_wanted and outcome is not None:
            self.failed.emit(outcome)
        self.stepped.emit()
