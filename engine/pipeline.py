"""The one way from an unread page to a read one, for the window, the commands and Python.

It decides between writing and banknotes, brings in what other pages know, and keeps corrections.
"""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from pathlib import Path
from uuid import uuid4

from .banknotes.beside_writing import may_hold_writing, painted_out
from .banknotes.edits import merge_banknotes
from .banknotes.finder import may_hold_banknotes
from .banknotes.reader import BanknoteReader, SerialBoxReader
from .characters.own_model import load_own_model
from .core.alphabet import is_chinese
from .core.geometry import Box
from .core.progress import Progress, quietly
from .core.spool import PictureFile
from .decoding.relearning import confirmed_chars
from .document.edits.boxes import BoxEditor
from .document.edits.merging import merge_corrections
from .document.model import Banknote, Char, Corners, Document, Framing, Page
from .imaging.scans import Scan
from .recogniser import (
    EXAMPLES_FROM_OTHER_PAGES,
    Draft,
    PageLattices,
    Recogniser,
    WritingReader,
)
from .segmentation.parts import NormalisedPages

_PAGES_KEPT = 3
_USERS_CHOICES = ("signatures", "writer", "begins_paper", "runs_on", "entries")
_FEWEST_ON_A_PAPER = 15  # sure characters; foreign money has fewer
_FEWEST_BESIDE_NOTES = 6  # likewise; a patterned cloth or a website's mark has fewer


class Content(Enum):
    """What a picture is taken for, if it has never been read and the user has not said."""

    WRITING = auto()
    BANKNOTES = auto()
    EITHER = auto()
    LIKELY_BANKNOTES = auto()  # either, but a picture with next to no writing is of notes


@dataclass(frozen=True)
class Started:
    """A page after the slow half of reading."""

    page: Page  # already read, unless there are lattices
    lattices: PageLattices = ()
    confirmed: Sequence[Char] = ()
    may_be_foreign_money: bool = False
    money: Page | None = None  # the notes that lie beside the writing, if there turns out to be any


def with_corrections(old: Page, fresh: Page) -> Page:
    """A fresh reading, with all that the user has done to the page."""
    fresh = replace(fresh, **{name: getattr(old, name) for name in _USERS_CHOICES})
    return (merge_banknotes if fresh.shows_banknotes else merge_corrections)(old, fresh)


def lending_pages(page: Page, before: Sequence[Page]) -> list[Page]:
    """Those of the pages `before` that lend it examples. Another file may be in another hand."""
    pages, count = [page], 0
    for earlier in reversed(before):
        if (
            pages[0].number == 1
            or earlier.source != page.source
            or count >= EXAMPLES_FROM_OTHER_PAGES
        ):
            break
        pages.insert(0, earlier)
        count += sum(len(line.chars) for line in earlier.lines)
    return pages[:-1]


class Pipeline:
    """May be used from any thread. Models load when they are first needed."""

    def __init__(
        self, engine: str = "best", reader_model: Path | None = None, large_model: bool = True
    ) -> None:
        self._engine, self._reader_model, self._large_model = engine, reader_model, large_model
        # Models are made and changed on this one thread, so each is made once and in the order asked.
        self._loader = ThreadPoolExecutor(1, "loader")
        self._scans = lru_cache(_PAGES_KEPT)(_open_scan)
        self._parts = lru_cache(_PAGES_KEPT)(_parts_of)

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser(self._engine, self._reader_model, self._large_model)

    @cached_property
    def _banknote_reader(self) -> BanknoteReader:
        return BanknoteReader()

    @property
    def recogniser(self) -> Recogniser:
        return self._loader.submit(lambda: self._recogniser).result()

    @property
    def banknote_reader(self) -> BanknoteReader:
        return self._loader.submit(lambda: self._banknote_reader).result()

    def use_model(self, path: Path | None) -> Future[None]:
        """Add a user's own model, or none. Every page that is started from now on waits for it."""
        return self._loader.submit(
            lambda: self._recogniser.use_model(load_own_model(path) if path else None)
        )

    def start(
        self,
        page: Page,
        document: Document = Document(),
        content: Content = Content.EITHER,
        scan: Scan | None = None,
        remembered: Sequence[Char] = (),
        progress: Progress = quietly,
        draft: Draft | None = None,
    ) -> Started:
        """The slow half. It uses only what the user confirmed, so pages need not take turns."""
        is_held, scan = scan is None, scan or self.scan_of(page)
        is_new = page.framing == Framing() and not page.lines and not page.banknotes
        if is_new and content is Content.BANKNOTES:
            page = replace(page, framing=Framing(banknotes=True))
        expected, money = content is Content.LIKELY_BANKNOTES, None
        tries_banknotes = page.shows_banknotes or (
            is_new and (expected or may_hold_banknotes(scan))
        )
        if tries_banknotes:
            counted = merge_banknotes(page, self.banknote_reader.read_page(page, scan))
            progress(0)
            notes = tuple(each.shown or each.corners for each in counted.banknotes)
            wanted = page.shows_banknotes or content is not Content.WRITING
            if (
                notes
                and not page.shows_banknotes
                and may_hold_writing(scan, notes + counted.uncounted)
            ):
                page, money = replace(page, set_aside=notes), counted if wanted else None
            elif counted.shows_banknotes and wanted:
                return Started(counted)
        recogniser, confirmed = self.recogniser, [*remembered, *confirmed_chars(document)]
        # The boxes of a page that a document holds may be edited next, which needs its ink again.
        prepare = self._parts if is_held else _parts_of
        parts = prepare(recogniser, scan, page.framing, page.set_aside)
        lattices = recogniser.build_lattices(page, parts, confirmed, progress, draft)
        among_banknotes = expected or any(each.banknotes for each in document.pages)
        return Started(page, lattices, confirmed, tries_banknotes and among_banknotes, money)

    def finish(self, started: Started, before: Sequence[Page] = ()) -> list[Page]:
        """The quick half, which learns from the pages `before`.

        Follow it by `with_corrections` on the first page. A second holds the money beside a paper.
        """
        if not started.lattices:
            return [started.page]
        lent = (char for each in lending_pages(started.page, before) for _, char in each.places())
        known = [*started.confirmed, *(char for char in lent if not char.confirmed)]
        page = self.recogniser.decode(started.page, started.lattices, known)
        sure = sum(is_chinese(char.text) and not char.doubtful for _, char in page.places())
        if started.money:
            is_paper = sure >= _FEWEST_BESIDE_NOTES
            return [page, replace(started.money, id=uuid4().hex)] if is_paper else [started.money]
        if started.may_be_foreign_money and sure < _FEWEST_ON_A_PAPER:
            outline = Banknote(Box(0, 0, page.width, page.height).whole_corners)
            page = replace(
                page, lines=(), seals=(), sheet=None, turns=0, direction=0, banknotes=(outline,)
            )
        return [page]

    def scan_of(self, page: Page) -> Scan:
        return self._scans(page.picture, page.source, page.width, page.height)

    def box_editor(self, page: Page) -> BoxEditor:
        scan = self.scan_of(page)
        if page.shows_banknotes:
            return BoxEditor(SerialBoxReader(self.banknote_reader.serials, scan))
        recogniser = self.recogniser
        parts = self._parts(recogniser, scan, page.framing, page.set_aside)
        return BoxEditor(WritingReader(recogniser, parts))

    def make_ready(self, page: Page) -> None:
        """Do now what the first edit of a box would have to wait for."""
        box = page.lines[0].box if page.lines else self.scan_of(page).box
        self.box_editor(page).reader.ink_within(box)

    def forget_pictures(self) -> None:
        self._scans.cache_clear()
        self._parts.cache_clear()


def _parts_of(
    recogniser: Recogniser, scan: Scan, framing: Framing, set_aside: Sequence[Corners]
) -> NormalisedPages:
    return recogniser.parts(painted_out(scan, set_aside) if set_aside else scan, framing)


def _open_scan(picture: PictureFile, name: str, width: int, height: int) -> Scan:
    return Scan.of_page(Page(name, 1, width, height, picture))
