"""Load dropped files and read their pages in the background."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal

from ...engine.document import Char, Document, Framing, Page
from ...engine.editing.boxes import BoxEditor
from ...engine.editing.keeping import keep_corrections
from ...engine.errors import CancelledError, PasswordError
from ...engine.pictures import decode, expand_folders, load_pages, pages_in
from ...engine.prepare.sheet import Sheet
from ...engine.recogniser import Recogniser
from .store import Store
from .worker import Worker


class Reading(QObject):
    progressed = Signal()
    failed = Signal(object)  # an exception
    locked = Signal(object)  # the path of a PDF that needs a password
    found_nothing = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._loader, self._reader = Worker(self), Worker(self)
        self._models = ThreadPoolExecutor(1).submit(Recogniser)
        self._sheet = lru_cache(maxsize=4)(self._prepare)
        self._cancelled = Event()
        self._passed_over: set[tuple[str, Framing]] = set()  # pages that failed, so as not to loop
        self._shown: tuple[str, Framing] | None = None
        self._show_next = False  # so that the user sees what they just dropped
        self.remembered: list[Char] = []
        self.finished, self.share = 0, 0.0
        store.changed.connect(self._carry_on)

    @property
    def recogniser(self) -> Recogniser:
        return self._models.result()

    @property
    def is_busy(self) -> bool:
        return not self._cancelled.is_set() and bool(self._loader.pending or self.waiting)

    @property
    def waiting(self) -> list[Page]:
        pages = self._store.document.pages
        return [
            page
            for page in pages
            if page.unread and (page.id, page.framing) not in self._passed_over
        ]

    def _prepare(self, picture: bytes, source: str, framing: Framing) -> Sheet:
        return self.recogniser.prepare(decode(picture, source), framing)

    def box_editor(self, page: Page) -> BoxEditor:
        return BoxEditor(self.recogniser, self._sheet(page.picture, page.source, page.framing))

    def add_files(self, paths: Iterable[Path], password: str | None = None) -> None:
        def load(cancelled: Event) -> None:
            for path in expand_folders(paths):
                try:
                    self._hand_over((page for page, _ in load_pages(path, password)), cancelled)
                except PasswordError:
                    self._loader.post(partial(self.locked.emit, path))
                except CancelledError:
                    return
                except Exception as error:  # one bad file must not stop the others
                    self._loader.post(partial(self.failed.emit, error))

        self._show_next = not self.is_busy
        self.resume()
        self._loader.run(partial(load, self._cancelled), lambda _: self._carry_on())
        self.progressed.emit()

    def add_picture(self, file: bytes, name: str) -> None:
        self._show_next = True
        self.resume()
        pages = (page for page, _ in pages_in(file, name))
        self._loader.run(
            partial(self._hand_over, pages, self._cancelled),
            lambda _: self._carry_on(),
            self._stopped_by,
        )

    def _hand_over(self, pages: Iterable[Page], cancelled: Event) -> None:
        def append(page: Page) -> None:
            if not cancelled.is_set():
                self._store.rewrite(lambda document: Document((*document.pages, page)))
                if self._show_next:
                    self._show_next = False
                    self._store.select([], page.id)

        for page in pages:
            if cancelled.is_set():
                raise CancelledError
            self._loader.post(partial(append, page))

    def cancel(self) -> None:
        self._cancelled.set()
        self.progressed.emit()

    def resume(self) -> None:
        self._passed_over.clear()
        if self._cancelled.is_set():
            self._cancelled = Event()
        self._carry_on()

    def _carry_on(self) -> None:
        shown = self._store.page
        if not self.is_busy:
            self.finished, self.share = 0, 0.0
        if self._reader.pending:
            pass
        elif shown and not shown.unread and self._shown != (shown.id, shown.framing):
            self._shown = shown.id, shown.framing  # have its ink ready before a box is edited
            self._reader.run(
                partial(self.box_editor, shown), lambda _: self._carry_on(), self._stopped_by
            )
        elif self.is_busy and (waiting := self.waiting):
            page = shown if shown and any(each is shown for each in waiting) else waiting[0]
            job = partial(self._read, page, self._store.document, self._cancelled)
            self._reader.run(job, self._fill_in, partial(self._stopped_by, page=page))
        self.progressed.emit()

    def _read(self, page: Page, document: Document, cancelled: Event) -> Page:
        def report(share: float) -> None:
            if cancelled.is_set():
                raise CancelledError
            self.share = share
            self._reader.post(self.progressed.emit)

        chars = [
            char
            for each in document.pages
            for _, char in each.places()
            if char.confirmed or each is not page
        ]
        return self.recogniser.read_page(
            page,
            self._sheet(page.picture, page.source, page.framing),
            self.remembered + chars,
            report,
        )

    def _fill_in(self, fresh: Page) -> None:
        def fill(document: Document) -> Document:
            page = document.page(fresh.id)
            awaited = page is not None and page.unread and page.framing == fresh.framing
            return (
                document.with_page(keep_corrections(page, fresh)) if page and awaited else document
            )

        self.finished, self.share = self.finished + 1, 0.0
        self._store.rewrite(fill)
        if not fresh.text:
            self.found_nothing.emit()

    def _stopped_by(self, error: BaseException, page: Page | None = None) -> None:
        if not isinstance(error, CancelledError):
            if page:
                self._passed_over.add((page.id, page.framing))
            self.failed.emit(error)
        self._carry_on()
