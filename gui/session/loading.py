"""Turn dropped files into unread pages, in the background."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from ...engine.core.errors import PasswordError, explained
from ...engine.document.model import Page
from ...engine.inputs import HeldFile, Input, expand_folders, load_pages, path_of
from ..common.worker import Worker

Outcome = Page | Exception | Input  # an input is a PDF that needs a password


def _outcomes(sources: Iterable[Input], password: str | None) -> Iterator[Outcome]:
    for given in sources:
        for source in [given] if isinstance(given, HeldFile) else expand_folders([given]):
            try:
                yield from (page for page, _ in load_pages(source, password))
            except PasswordError:
                yield source
            except Exception as error:  # one bad file must not stop the others
                yield explained(error, path_of(source))


class Loading(QObject):
    """One page at a time, so that it can be paused anywhere and carried on from there."""

    loaded = Signal(object)  # a Page
    failed = Signal(object)  # an exception
    locked = Signal(object)  # an Input
    stepped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._queue: deque[Iterator[Outcome]] = deque()
        self._is_paused = False

    @property
    def has_more(self) -> bool:
        return bool(self._queue)

    def add_files(self, sources: Iterable[Input], password: str | None = None) -> None:
        self._queue.append(_outcomes(sources, password))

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
        elif is_wanted and isinstance(outcome, Input):
            self.locked.emit(outcome)
        elif is_wanted and outcome is not None:
            self.failed.emit(outcome)
        self.stepped.emit()
