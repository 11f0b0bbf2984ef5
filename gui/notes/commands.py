"""Turn what the user does to a banknote into edits."""

from dataclasses import replace

from ...engine.document import Corners, Framing, Page
from ...engine.editing.notes import confirm_note, put_note, remove_note
from ...engine.notes.designs import Design
from ..session.reading import Reading
from ..session.store import Store


class NoteCommands:
    def __init__(self, store: Store, reading: Reading) -> None:
        self._store, self._reading = store, reading

    @property
    def _chosen(self) -> tuple[Page, int]:
        assert self._store.page is not None and self._store.note is not None
        return self._store.page, self._store.note

    def _apply(self, page: Page, index: int | None) -> None:
        # The page stays one of notes, even once the last of them is removed.
        self._store.edit_page(replace(page, framing=replace(page.framing, banknotes=True)), [])
        self._store.select([], note=index)

    def outline(self, index: int, corners: Corners) -> None:
        """One past the last note adds a new one."""
        if page := self._store.page:
            engines = self._reading.engines
            reader, scan = engines.note_reader, engines.scan_of(page)
            old = page.notes[index] if index < len(page.notes) else None
            self._apply(put_note(page, index, *reader.read_outlined(scan, corners, old)), index)

    def set_design(self, design: Design) -> None:
        (page, index), engines = self._chosen, self._reading.engines
        read = engines.note_reader.read_as(engines.scan_of(page), page.notes[index], design)
        self._apply(put_note(page, index, *read), index)

    def confirm(self) -> None:
        page, index = self._chosen
        self._apply(confirm_note(page, index), index)

    def remove(self) -> None:
        self._apply(remove_note(*self._chosen), None)

    def toggle(self) -> None:
        """Overrule the guess at whether the picture shows banknotes or writing."""
        if page := self._store.page:
            framing = Framing(banknotes=not page.shows_notes)
            self._store.edit_page(
                replace(page, framing=framing, unread=True, lines=(), notes=()), []
            )
            self._reading.resume()
