"""Read the document's unread pages in the background."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from threading import Event

from PySide6.QtCore import QObject, Signal

from ...engine.core.errors import CancelledError, DamagedPictureError, explained
from ...engine.document.model import Char, Document, Framing, Page
from ...engine.inputs import Input
from ...engine.pipeline import Content, Pipeline, Started, with_corrections
from ..common.worker import Worker
from .loading import Loading
from .store import Store

_AT_ONCE = 2  # one page is prepared while another's rows are read
_Task = tuple[str, Framing]


class Reading(QObject):
    progressed = Signal()
    failed = Signal(object)  # an exception
    found_nothing = Signal(object)  # a Page
    drafted = Signal(str, str)  # the id of the page in view, and its lines so far

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.pipeline, self.loading = Pipeline(), Loading(self)
        self._readers, self._preparer = Worker(self, _AT_ONCE), Worker(self)
        self._cancelled = Event()
        self._shares: dict[_Task, float] = {}  # of the pages that are being read, oldest first
        self._started: dict[_Task, tuple[Page, Started]] = {}  # those waiting for their turn
        self._passed_over: set[_Task] = set()  # pages that failed, so as not to loop
        self._ready: _Task | None = None
        self._show_next = False  # so that the user sees what they just dropped
        self.writer: str | None = None  # of new pages, and of the `remembered` characters
        self.remembered: list[Char] = []
        self.finished = 0
        self.expects_banknotes = False  # in new pictures, since the user said so
        store.started.connect(lambda: setattr(self, "expects_banknotes", False))
        store.changed.connect(self._carry_on)
        store.started.connect(self.pipeline.forget_pictures)
        self.loading.loaded.connect(self._append)
        self.loading.failed.connect(self.failed)
        self.loading.stepped.connect(self._carry_on)

    @property
    def share(self) -> float:
        return sum(list(self._shares.values()))

    @property
    def is_busy(self) -> bool:
        return not self._cancelled.is_set() and bool(self.loading.has_more or self._waiting())

    def _waiting(self) -> list[Page]:
        unread = (page for page in self._store.document.pages if page.unread)
        return [
            page
            for page in unread
            if not self._passed_over or (page.id, page.framing) not in self._passed_over
        ]

    def warm_up(self) -> None:
        """Load the models while the user is still looking for a photo."""
        self._preparer.run(lambda: self.pipeline.recogniser, failed=self.failed.emit)

    def add_files(self, sources: Iterable[Input], password: str | None = None) -> None:
        self._show_next = not self.is_busy
        self.loading.add_files(sources, password)
        self.resume()

    def _append(self, page: Page) -> None:
        def append(document: Document) -> Document:
            # A new page follows its document's choice of signatures; a saved one brings its own.
            model = document.pages[-1] if document.pages and page.unread else page
            writer = self.writer if page.unread else page.writer
            return Document(
                (*document.pages, replace(page, signatures=model.signatures, writer=writer))
            )

        self._store.rewrite(append)
        if self._show_next:
            self._show_next = False
            self._store.select([], page.id)

    def cancel(self, forget: bool = False) -> None:
        """With `forget`, files that are not loaded yet never will be."""
        self._cancelled.set()
        self.loading.pause(forget)
        self.progressed.emit()

    def resume(self) -> None:
        self._passed_over.clear()
        if self._cancelled.is_set():
            self._cancelled = Event()
        self.loading.resume()
        self._carry_on()

    def _carry_on(self) -> None:
        shown = self._store.page
        if (
            shown
            and not shown.unread
            and self._ready != (shown.id, shown.framing)
            and not self._preparer.pending
        ):
            self._ready = shown.id, shown.framing
            self._preparer.run(
                partial(self.pipeline.make_ready, shown),
                lambda _: self._carry_on(),
                self.failed.emit,
            )
        if not self.is_busy:
            self.finished = 0
        elif len(self._shares) < _AT_ONCE:
            busy = {page_id for page_id, _ in self._shares}
            waiting = sorted(
                (page for page in self._waiting() if page.id not in busy),
                key=lambda page: page is not shown,
            )
            for page in waiting[: _AT_ONCE - len(self._shares)]:
                self._shares[page.id, page.framing] = 0.0
                job = partial(
                    self._start, page, self._store.document, self._cancelled, page is shown
                )
                self._readers.run(
                    job, partial(self._await_turn, page), partial(self._stopped_by, page)
                )
        self._finish_oldest()
        self.progressed.emit()

    def _start(self, page: Page, document: Document, cancelled: Event, is_shown: bool) -> Started:
        def report(share: float) -> None:
            if cancelled.is_set():
                raise CancelledError
            self._shares[page.id, page.framing] = share
            self._readers.post(self.progressed.emit)

        def draft(line: str) -> None:
            lines.append(line)
            self._readers.post(partial(self.drafted.emit, page.id, "\n".join(lines)))

        lines: list[str] = []
        content = Content.LIKELY_BANKNOTES if self.expects_banknotes else Content.EITHER
        return self.pipeline.start(
            page, document, content, None, self.remembered, report, draft if is_shown else None
        )

    def _await_turn(self, page: Page, started: Started) -> None:
        self._started[page.id, page.framing] = page, started
        self._finish_oldest()

    def _finish_oldest(self) -> None:
        """In turn, so that each page learns from the one before it, as on the command line."""
        if (oldest := next(iter(self._shares), None)) in self._started:
            page, started = self._started.pop(oldest)
            before = list(takewhile(lambda each: each.id != page.id, self._store.document.pages))
            job = partial(self.pipeline.finish, started, before)
            self._readers.run(job, self._fill_in, partial(self._stopped_by, page))

    def _fill_in(self, read: list[Page]) -> None:
        fresh, *more = read

        def fill(document: Document) -> Document:
            page = document.page(fresh.id)
            if not page or not page.unread or page.framing != fresh.framing:
                return document
            pages, at = document.pages, document.number_of(page.id)
            return Document((*pages[: at - 1], with_corrections(page, fresh), *more, *pages[at:]))

        del self._shares[fresh.id, fresh.framing]
        self.finished += 1
        if not (fresh.text or fresh.banknotes or fresh.dismissed) and self._store.document.page(
            fresh.id
        ):
            self.found_nothing.emit(fresh)
        self._store.rewrite(fill)

    def _stopped_by(self, page: Page, error: BaseException) -> None:
        del self._shares[page.id, page.framing]
        if isinstance(error, Exception) and not isinstance(error, CancelledError):
            self._passed_over.add((page.id, page.framing))
            self.failed.emit(explained(error, page.source))
        if (
            isinstance(error, DamagedPictureError) and not page.lines
        ):  # there is nothing to show or to keep
            self._store.rewrite(lambda document: document.without_page(page.id))
        self._carry_on()
