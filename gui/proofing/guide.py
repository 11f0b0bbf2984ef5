"""The guided check: what is left to look at, and what the user's answers do."""

import time
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine.decoding.relearning import learn, look_alikes
from ...engine.document.edits import chars
from ...engine.document.edits.boxes import places_to_teach
from ...engine.document.edits.text import retype
from ...engine.document.model import Document, Place, Spot
from ...engine.document.running_text import RunningText, Span
from ...engine.fields import edits as fields
from ...engine.fields.findings import Finding, Remedy
from ...engine.fields.ledger import Ledger
from ...engine.fields.review_queue import Review, ReviewQueue, patched, review_queue_of
from ...engine.layout.papers import ForEachPaper, Paper, papers_of
from ..common.worker import Worker
from ..session.preferences import Preferences
from ..session.reading import Reading
from ..session.store import Store

MOST_OFFERED = 8
_PAGES_AHEAD = 3
_TYPING_PAUSE = 1200  # milliseconds, after which what was typed in the text is learnt from
_TIME_TO_PAINT = 0.05  # seconds; a busy Python thread would hold up the answer's showing


class _Checked(NamedTuple):
    document: Document = Document()
    only_fields: bool = False
    queue: ReviewQueue = ReviewQueue()
    ledger: Ledger = Ledger([])  # only with `only_fields`
    is_exact: bool = True


class Guide(QObject):
    updated = Signal()
    rewrote = Signal(str)  # the paper's own text, as it stands once a cell was retyped
    refused = Signal(str)  # what was typed for an amount or a date, and is none

    def __init__(
        self, store: Store, reading: Reading, preferences: Preferences, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._store, self._reading, self._preferences = store, reading, preferences
        self.checker, self.learner = Worker(self), Worker(self)
        self._checked, self._reviews = _Checked(), ForEachPaper(Review)
        self.finding: Finding | None = None  # the one that is being shown
        self.offer: tuple[str, list[Spot]] | None = None  # a correction, and its look-alikes
        self._offered_in = Document()
        self.typing_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self.typing_pause.timeout.connect(self.learn)
        store.changed.connect(self._check_in_background)
        preferences.changed.connect(self._check_in_background)
        store.selected.connect(self._follow_selection)

    @property
    def review_queue(self) -> ReviewQueue:
        """Possibly a moment behind the document."""
        return self._checked.queue

    @property
    def ledger(self) -> Ledger:
        """Likewise."""
        return self._checked.ledger

    def _check(self, document: Document, only_fields: bool) -> _Checked:
        reviews = self._reviews(papers_of(document))
        records = [each.record for each in reviews if only_fields and each.paper.is_read]
        queue = review_queue_of(document, reviews, only_fields)
        return _Checked(document, only_fields, queue, Ledger(records))

    @property
    def _is_current(self) -> bool:
        checked = self._checked
        return (
            checked.document is self._store.document
            and checked.only_fields == self._preferences.ledger
        )

    def current_queue(self) -> ReviewQueue:
        if not self._is_current:
            self._checked = self._check(self._store.document, self._preferences.ledger)
        return self._checked.queue

    def review_of(self, page_id: str) -> Review | None:
        paper = self._store.paper_of(page_id)
        return Review(paper) if paper else None

    def _check_in_background(self) -> None:
        document, only_fields = self._store.document, self._preferences.ledger
        if self.offer and document is not self._offered_in:
            self.offer = None
        self._offered_in = document  # so that a closed document is let go

        def job() -> _Checked:
            time.sleep(_TIME_TO_PAINT)
            return self._check(document, only_fields)

        def done(checked: _Checked) -> None:
            is_newer = self._is_current and (
                self._checked.is_exact or checked.document is not self._store.document
            )
            self._checked = self._checked if is_newer else checked
            self.updated.emit()
            self._check_in_background()

        if not (self._is_current and self._checked.is_exact) and not self.checker.pending:
            self.checker.run(job, done)

    def _places_here(self, finding: Finding) -> tuple[Place, ...]:
        page = self._store.page
        return tuple(place for page_id, place in finding.spots if page and page_id == page.id)

    def _follow_selection(self) -> None:
        finding, page = self.finding, self._store.page
        is_here = finding and page and page.id == finding.page_id
        if finding and (not is_here or self._places_here(finding) != self._store.selection):
            self.finding = None
        self.updated.emit()

    def show(self, finding: Finding) -> None:
        if finding in self.current_queue().waiting + self.review_queue.problems:
            self._show(finding)

    def show_field(self, page_id: str, column: str) -> None:
        if review := self.review_of(page_id):
            self._show(review.finding_for(column))

    def _show(self, finding: Finding) -> None:
        self.finding = finding
        self._store.select_spots(finding.spots, finding.page_id)

    def next(self) -> None:
        """The next thing after the selection, starting over at the end."""
        waiting, page, paper = self.current_queue().waiting, self._store.page, self._store.paper
        if not waiting or not page:
            self.finding = None
            self._store.select([])
            return
        if self.finding in waiting:
            self._show(waiting[(waiting.index(self.finding) + 1) % len(waiting)])
            return
        order = {each.id: index for index, each in enumerate(self._store.document.pages)}
        here = order[page.id], min(chars.chars_within(page, self._store.selection), default=(0, 0))
        if paper and self._preferences.ledger:  # fields come in the order of their columns
            later = (each for each in waiting if order[each.page_id] >= order[paper.pages[0].id])
        else:
            later = (
                each
                for each in waiting
                if max((order[at], place) for at, place in each.spots) >= here
            )
        self._show(next(later, waiting[0]))

    def accept(self) -> None:
        """What is shown is right as it stands."""
        document, page, finding = self._store.document, self._store.page, self.finding
        if finding and finding.column and (review := self.review_of(finding.page_id)):
            self._settle(
                document.with_pages(fields.accepted(review.record, finding.column, finding.spots))
            )
            return
        places = chars.chars_within(page, self._store.selection) if page else []
        spots = finding.spots if finding else [Spot(page.id, place) for place in places if page]
        for each in filter(None, map(document.page, {spot.page_id for spot in spots})):
            own = [place for page_id, place in spots if page_id == each.id]
            document = document.with_page(chars.confirm(each, own))
        self._settle(document)

    def with_value(self, page_id: str, column: str, text: str) -> Document | None:
        """The document with a cell of its ledger retyped, if the text will do."""
        review = self.review_of(page_id)
        pages = fields.with_value(review.record, column, text) if review else None
        if pages is None or not review:
            self.refused.emit(text)
            return None
        if [each.text for each in pages] != [each.text for each in review.paper.pages]:
            self.rewrote.emit(Review(Paper(tuple(pages))).record.written(column))
        return self._store.document.with_pages(pages)

    def answer(self, text: str) -> None:
        """Replace what is selected."""
        page, finding = self._store.page, self.finding
        places = chars.chars_within(page, self._store.selection) if page else []
        if finding and finding.column:
            if document := self.with_value(finding.page_id, finding.column, text):
                self._settle(document)
        elif page and len(places) == 1:
            corrected = chars.correct(page, places[0], text)
            document = self._store.document.with_page(corrected)
            alike = look_alikes(document, corrected.char_at(places[0])) if len(text) == 1 else []
            spots = [Spot(each.id, place) for each, place in alike[:MOST_OFFERED]]
            self._settle(document, (text, spots) if spots else None)
        elif page and (span := self._selected_span()):
            self._settle(self._store.document.with_pages(retype(RunningText([page]), span, text)))

    def _selected_span(self) -> Span | None:
        """Typing can replace one stretch of a paragraph, but not scattered boxes."""
        page = self._store.page
        if not page or not (places := chars.chars_within(page, self._store.selection)):
            return None
        running, written = RunningText([page]), [at for at in places if page.char_at(at).written]
        start, last = running.offsets_on(page, [places[0], places[-1]])
        end = last + len(page.char_at(places[-1]).written)
        return (start, end) if end - start == len(written) else None

    @property
    def can_answer(self) -> bool:
        return bool(self.finding and self.finding.column) or self._selected_span() is not None

    @property
    def remedy(self) -> Remedy | None:
        """For the problem that is shown, or for one that the selected character is part of."""
        if self.finding and len(self.finding.spots) > 1:
            return self.finding.remedy
        page, queue = self._store.page, self.review_queue
        spots = [Spot(page.id, place) for place in self._store.selection if page]
        remedies = (each.remedy for each in queue.problems or queue.waiting if each.remedy)
        return next((each for each in remedies if [each.spot] == spots and self._is_current), None)

    def apply_remedy(self) -> None:
        if (remedy := self.remedy) and (page := self._store.document.page(remedy.spot.page_id)):
            self._settle(
                self._store.document.with_page(chars.correct(page, remedy.spot.place, remedy.text))
            )

    def apply_offer(self, spots: list[Spot]) -> None:
        document = self._store.document
        for page_id, place in spots:
            if self.offer and (page := document.page(page_id)):
                document = document.with_page(chars.correct(page, place, self.offer[0]))
        self._settle(document)

    def decline_offer(self) -> None:
        self.offer = None
        self.updated.emit()

    def _settle(self, document: Document, offer: tuple[str, list[Spot]] | None = None) -> None:
        self.offer, self._offered_in, self.finding = offer, document, None
        # `next` needs the queue at once, so the edit must not start a second run in the background.
        old, only_fields = self._checked, self._preferences.ledger
        quick = (
            None if only_fields or old.only_fields else patched(old.queue, old.document, document)
        )
        self._checked = (
            _Checked(document, queue=quick, is_exact=False)
            if quick
            else self._check(document, only_fields)
        )
        self._store.edit(document)
        self.next()
        self.learn()

    def learn(self) -> None:
        """In the background, update the doubts and alternatives from what is confirmed so far."""
        document, page = self._store.document, self._store.page

        def done(learnt: Document) -> None:
            if self._store.document is document:
                self._offered_in = learnt
                self._store.amend(learnt)
            elif not self._store.can_redo:
                self.learn()

        # Later pages get their turn when the user reaches them, so a long document costs no more.
        first = next((at for at, each in enumerate(document.pages) if each is page), 0)
        which, reading = slice(first, first + _PAGES_AHEAD), self._reading

        def job() -> Document:
            time.sleep(_TIME_TO_PAINT)
            taught = document
            if page and not page.shows_banknotes and places_to_teach(page):
                taught = document.with_page(reading.pipeline.box_editor(page).with_evidence(page))
            return learn(
                taught,
                reading.pipeline.recogniser,
                reading.remembered,
                only_propose=True,
                which=which,
            )

        if not self.learner.pending and not all(
            each.shows_banknotes for each in document.pages[which]
        ):
            self.learner.run(job, done)
