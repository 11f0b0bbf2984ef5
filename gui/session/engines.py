"""The models, loaded when first needed, and the decoded pictures of the last few pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from ...engine.characters.alphabet import is_chinese
from ...engine.characters.own_model import load_own_model
from ...engine.document import Char, Framing, Note, Page
from ...engine.editing.boxes import BoxEditor, WritingReader
from ...engine.editing.keeping import keep_corrections
from ...engine.editing.notes import keep_notes
from ...engine.notes.finder import may_hold_notes
from ...engine.notes.reader import NoteReader, SerialBoxReader
from ...engine.prepare.parts import Sheets
from ...engine.recogniser import Progress, Recogniser
from ...engine.scans import Scan
from ...engine.spool import PictureFile

_PAGES_KEPT, _FEWEST_ON_A_PAPER = 3, 15


def with_corrections(old: Page, fresh: Page) -> Page:
    fresh = replace(fresh, signatures=old.signatures)
    return (keep_notes if fresh.shows_notes else keep_corrections)(old, fresh)


class Engines:
    """May be used from any thread."""

    def __init__(self) -> None:
        self._scan = lru_cache(_PAGES_KEPT)(self._open)
        self._sheets = lru_cache(_PAGES_KEPT)(self._prepare)

    def use_model(self, path: Path | None) -> None:
        self.recogniser.listen_to(load_own_model(path) if path else None)

    @cached_property
    def recogniser(self) -> Recogniser:
        return Recogniser()

    @cached_property
    def note_reader(self) -> NoteReader:
        return NoteReader()

    def _open(self, bare_page: Page, picture: PictureFile) -> Scan:
        return Scan.of_page(replace(bare_page, picture=picture))

    def scan_of(self, page: Page) -> Scan:
        return self._scan(
            Page(page.source, page.number, page.width, page.height, id=page.id), page.picture
        )

    def _prepare(self, scan: Scan, framing: Framing) -> Sheets:
        return self.recogniser.sheets(scan, framing)

    def box_editor(self, page: Page) -> BoxEditor:
        if page.shows_notes:
            return BoxEditor(SerialBoxReader(self.note_reader.serials, self.scan_of(page)))
        return BoxEditor(
            WritingReader(self.recogniser, self._sheets(self.scan_of(page), page.framing))
        )

    def make_ready(self, page: Page) -> None:
        """Do now what the first edit of a box would have to wait for."""
        self.box_editor(page).reader.ink_within(
            page.lines[0].box if page.lines else self.scan_of(page).box
        )

    def read(
        self, page: Page, known: Sequence[Char], progress: Progress, among_notes: bool
    ) -> Page:
        """As banknotes, if any are found, unless the user has said what the picture is."""
        scan, is_new = self.scan_of(page), page.framing == Framing() and not page.lines
        may_be_notes = page.shows_notes or (is_new and may_hold_notes(scan))
        if may_be_notes:
            as_notes = self.note_reader.read_page(page, scan)
            progress(0)
            if as_notes.shows_notes:
                return as_notes
        written = self.recogniser.read_page(page, self._sheets(scan, page.framing), known, progress)
        sure = sum(is_chinese(char.text) and not char.doubtful for _, char in written.places())
        if may_be_notes and among_notes and sure < _FEWEST_ON_A_PAPER:  # foreign money, most likely
            return replace(as_notes, notes=(Note(scan.box.whole_corners),))
        return written
