"""Turn what the user does to a banknote into edits."""

from dataclasses import replace

from ...engine.banknotes.designs import Design
from ...engine.banknotes.edits import confirm_banknote, confirm_count, put_banknote, remove_banknote
from ...engine.document.model import Corners, Framing, Page
from ..session.reading import Reading
from ..session.store import Store


class BanknoteCommands:
    def __init__(self, store: Store, reading: Reading) -> None:
        self._store, self._reading = store, reading

    @property
    def _chosen(self) -> tuple[Page, int]:
        assert self._store.page is not None and self._store.banknote is not None
        return self._store.page, self._store.banknote

    def _apply(self, page: Page, index: int | None) -> None:
        # The page stays one of notes, even once the last of them is removed.
        self._store.edit_page(replace(page, framing=replace(page.framing, banknotes=True)), [])
        self._store.select([], banknote=index)

    def outline(self, index: int, corners: Corners) -> None:
        """One past the last note adds a new one."""
        if page := self._store.page:
            pipeline = self._reading.pipeline
            reader, scan = pipeline.banknote_reader, pipeline.scan_of(page)
            old = page.banknotes[index] if index < len(page.banknotes) else None
            others = [each for each in page.banknotes if each is not old]
            read = reader.read_outlined(scan, corners, old, others)
            self._apply(put_banknote(page, index, *read), index)

    def set_design(self, design: Design) -> None:
        (page, index), pipeline = self._chosen, self._reading.pipeline
        read = pipeline.banknote_reader.read_as(
            pipeline.scan_of(page), page.banknotes[index], design
        )
        self._apply(put_banknote(page, index, *read), index)

    def confirm(self) -> None:
        page, index = self._chosen
        self._apply(confirm_banknote(page, index), index)

    def confirm_count(self) -> None:
        if page := self._store.page:
            self._apply(confirm_count(page), None)

    def remove(self) -> None:
        self._apply(remove_banknote(*self._chosen), None)

    def toggle(self) -> None:
        """Overrule the guess at whether the picture shows banknotes or writing."""
        if page := self._store.page:
            framing = Framing(banknotes=not page.shows_banknotes)
            blank = replace(page, lines=(), banknotes=(), uncounted=(), set_aside=())
            self._store.edit_page(replace(blank, framing=framing, unread=True), [])
            self._reading.resume()
