"""The guided check: what is left to look at, and what the user's answers do."""

import time
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine.decoding.relearning import learn, look_alikes
from ...engine.document.edits import chars
from ...engine.document.edits.boxes import places_to_teach
from ...engine.document.edits.text import offsets_of, replace_text
from ...engine.document.model import Document, Place
from ...engine.fields.findings import Finding, Spot
from ...engine.fields.review_queue import ReviewQueue, review_queue_of
from ..common.worker import Worker
from ..session.reading import Reading
from ..session.store import Store

MOST_OFFERED = 8
_PAGES_AHEAD = 3
_TYPING_PAUSE = 1200  # milliseconds, after which what was typed in the text is learnt from
_TIME_TO_PAINT = 0.05  # seconds; a busy Python thread would hold up the answer's showing


class Guide(QObject):
    updated = Signal()

    def __init__(self, store: Store, reading: Reading, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._reading = store, reading
        self.checker, self.learner = Worker(self), Worker(self)
        self._checked, self._review_queue = Document(), ReviewQueue()
        self.finding: Finding | None = None  # the one that is being shown
        self.offer: tuple[str, list[Spot]] | None = None  # a correction, and its look-alikes
        self._offered_in = Document()
        self.typing_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self.typing_pause.timeout.connect(self.learn)
        store.changed.connect(self._check_in_background)
        store.selected.connect(self._follow_selection)

    @property
    def review_queue(self) -> ReviewQueue:
        """Possibly a moment behind the document."""
        return self._review_queue

    def _current_review_queue(self) -> ReviewQueue:
        if self._checked is not self._store.document:
            self._checked, self._review_queue = (
                self._store.document,
                review_queue_of(self._store.document),
            )
        return self._review_queue

    def _check_in_background(self) -> None:
        document = self._store.document
        if self.offer and document is not self._offered_in:
            self.offer = None
        self._offered_in = document  # so that a closed document is let go

        def done(review_queue: ReviewQueue) -> None:
            if self._checked is not self._store.document:
                self._checked, self._review_queue = document, review_queue
            self.updated.emit()
            self._check_in_background()

        if self._checked is not document and not self.checker.pending:
            self.checker.run(partial(review_queue_of, document), done)

    def _places_here(self, finding: Finding) -> tuple[Place, ...]:
        page = self._store.page
        return tuple(place for page_id, place in finding.spots if page and page_id == page.id)

    def _follow_selection(self) -> None:
        if self.finding and self._places_here(self.finding) != self._store.selection:
            self.finding = None
        self.updated.emit()

    def show(self, finding: Finding) -> None:
        if finding in self._current_review_queue().waiting + self._review_queue.problems:
            self.finding, page_id = finding, finding.spots[-1].page_id
            self._store.select((place for each, place in finding.spots if each == page_id), page_id)

    def next(self) -> None:
        """The next thing after the selection, starting over at the end."""
        waiting, page = self._current_review_queue().waiting, self._store.page
        if not waiting or not page:
            self._store.select([])
        elif self.finding in waiting:
            self.show(waiting[(waiting.index(self.finding) + 1) % len(waiting)])
        else:
            order = {each.id: index for index, each in enumerate(self._store.document.pages)}
            here = (
                order[page.id],
                min(chars.chars_within(page, self._store.selection), default=(0, 0)),
            )
            later = (
                each
                for each in waiting
                if max((order[at.page_id], at.place) for at in each.spots) >= here
            )
            self.show(next(later, waiting[0]))

    def accept(self) -> None:
        """What is shown is right as it stands."""
        document, page = self._store.document, self._store.page
        selected = (
            [Spot(page.id, place) for place in chars.chars_within(page, self._store.selection)]
            if page
            else []
        )
        spots = self.finding.spots if self.finding else selected
        for each in document.pages:
            if places := [place for page_id, place in spots if page_id == each.id]:
                document = document.with_page(chars.confirm(each, places))
        self._settle(document)

    def answer(self, text: str) -> None:
        """Replace what is selected."""
        page = self._store.page
        if not page or not (places := chars.chars_within(page, self._store.selection)):
            return
        if len(places) == 1:
            corrected = chars.correct(page, places[0], text)
            document = self._store.document.with_page(corrected)
            found = (
                look_alikes(document, corrected.char_at(places[0]))[:MOST_OFFERED]
                if len(text) == 1
                else []
            )
            self._settle(
                document, (text, [Spot(each.id, place) for each, place in found]) if found else None
            )
        elif self.can_answer:
            offsets = offsets_of(page)
            end = offsets[places[-1]] + len(page.char_at(places[-1]).written)
            self._settle(
                self._store.document.with_page(replace_text(page, offsets[places[0]], end, text))
            )

    @property
    def can_answer(self) -> bool:
        """Typing can replace one run of a line, but not scattered boxes."""
        page = self._store.page
        if not page or not (places := chars.chars_within(page, self._store.selection)):
            return False
        first, last = places[0], places[-1]
        line = page.lines[first.line]
        between = (Place(first.line, at) for at, char in enumerate(line.chars) if char.written)
        return first.line == last.line and {at for at in between if first < at < last} <= set(
            places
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
        self._checked, self._review_queue = document, review_queue_of(document)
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
