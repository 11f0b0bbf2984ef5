"""The open document with its one undo history, and what is selected in it."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Signal

from ...engine.banknotes.tally import serial_lines
from ...engine.document.model import Document, Page, Place, Spot
from ...engine.layout.papers import Paper, papers_of


class Store(QObject):
    """Lives on the window's thread. Views redraw from it, and change it only through its methods."""

    changed = Signal()  # the document, or the page that is shown
    selected = Signal()
    started = Signal()  # another document has taken the place of the last

    def __init__(self) -> None:
        super().__init__()
        self._history, self._at = [Document()], 0
        self._edited_pages: list[str | None] = [None]  # the page on which each step was made
        self._saved = self.document
        self._page_id: str | None = None
        self.selection: tuple[Place, ...] = ()
        self._banknote: int | None = None
        self._papers = self.document, list[Paper]()

    @property
    def document(self) -> Document:
        return self._history[self._at]

    @property
    def page(self) -> Page | None:
        return self.document.page(self._page_id or "") or next(iter(self.document.pages), None)

    @property
    def papers(self) -> list[Paper]:
        if self._papers[0] is not self.document:
            self._papers = self.document, papers_of(self.document)
        return self._papers[1]

    def paper_of(self, page_id: str | None) -> Paper | None:
        return next(
            (each for each in self.papers for page in each.pages if page.id == page_id), None
        )

    @property
    def paper(self) -> Paper | None:
        return self.paper_of(self.page.id) if self.page else None

    @property
    def banknote(self) -> int | None:
        """The index of the banknote in hand: the one whose serial is selected, if any is."""
        if not (page := self.page) or not page.banknotes:
            return None
        selected = {place.line for place in self.selection}
        owners = (at for at, lines in enumerate(serial_lines(page)) if selected.intersection(lines))
        return next(owners, min(self._banknote or 0, len(page.banknotes) - 1))

    @property
    def is_saved(self) -> bool:
        return self.document is self._saved or not self.document.pages

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._history) - 1

    def mark_saved(self, document: Document) -> None:
        self._saved = document
        self.changed.emit()

    def start(self, document: Document, saved: bool = True) -> None:
        self._history, self._at, self._edited_pages = [document], 0, [None]
        self._saved = document if saved else Document()
        self._announce(None, ())
        self.started.emit()

    def edit(self, document: Document, selection: Iterable[Place] | None = None) -> None:
        if document != self.document:
            self._at += 1
            self._history[self._at :] = [document]
            self._edited_pages[self._at :] = [self._page_id]
        self._announce(self._page_id, self.selection if selection is None else selection)

    def edit_page(self, page: Page, selection: Iterable[Place] | None = None) -> None:
        self.edit_pages([page], selection)

    def edit_pages(self, pages: Iterable[Page], selection: Iterable[Place] | None = None) -> None:
        self.edit(self.document.with_pages(pages), selection)

    def amend(self, document: Document) -> None:
        """Fold a late consequence of the last edit into that edit's step."""
        self._saved = document if self.is_saved else self._saved
        self._history[self._at] = document
        self._announce(self._page_id, self.selection)

    def rewrite(self, change: Callable[[Document], Document]) -> None:
        """Apply background work to every step, so that undo takes back only what the user did."""
        self._history = [change(document) for document in self._history]
        self._announce(self._page_id, self.selection)

    def undo(self) -> None:
        if self.can_undo:
            self._at -= 1
            self._announce(self._edited_pages[self._at + 1], ())

    def redo(self) -> None:
        if self.can_redo:
            self._at += 1
            self._announce(self._edited_pages[self._at], ())

    def select(
        self, places: Iterable[Place], page_id: str | None = None, banknote: int | None = None
    ) -> None:
        self._banknote = (
            self.banknote if banknote is None and page_id in (None, self._page_id) else banknote
        )
        if page_id not in (None, self._page_id):
            self._announce(page_id, places)
        else:
            self.selection = tuple(places)
            self.selected.emit()

    def select_spots(self, spots: Iterable[Spot], page_id: str) -> None:
        """Those that are on that page."""
        self.select((place for each, place in spots if each == page_id), page_id)

    def _announce(self, page_id: str | None, selection: Iterable[Place]) -> None:
        self._page_id = page_id
        page = self.page
        self._page_id, lines = (page.id, page.lines) if page else (None, ())
        self.selection = tuple(
            place
            for place in selection
            if place.line < len(lines)
            and (place.char is None or place.char < len(lines[place.line].chars))
        )
        self.changed.emit()
        self.selected.emit()
