"""Everything in a document that deserves the user's eye, in reading order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, filterfalse

from ..core.memo import memoised
from ..document.model import Document, Page, Place, Spot
from ..document.running_text import Span
from ..layout.papers import Paper, papers_of
from .columns import likely_value
from .findings import Finding, Topic
from .mentions import Mentions
from .records import Record
from .remedies import other_spellings

_MOST_OPTIONS = 5
_LONG_PAPER = 8  # pages


@dataclass(frozen=True)
class ReviewQueue:
    waiting: tuple[Finding, ...] = ()  # not yet confirmed by the user
    problems: tuple[Finding, ...] = ()  # listed even once confirmed: the paper itself may be wrong


@memoised
def _doubtful_on(page: Page) -> ReviewQueue:
    chars = ((place, page.char_at(place)) for place in page.doubtful_places)
    return ReviewQueue(
        tuple(
            Finding(
                Topic.LEFT_OUT if char.omission else Topic.DOUBTFUL,
                (Spot(page.id, place),),
                (char.text,),
                page.id,
            )
            for place, char in chars
        )
    )


def _queue_of_paper(mentions: Mentions) -> ReviewQueue:
    pages = {page.id: page for page in mentions.paper.pages}
    order = {page_id: index for index, page_id in enumerate(pages)}
    findings = list(map(mentions.finding, mentions.remarks))
    waiting = [
        finding
        for finding in findings
        if not all(pages[page_id].char_at(place).confirmed for page_id, place in finding.spots)
    ]
    waiting += (each for page in pages.values() for each in _doubtful_on(page).waiting)

    def position(finding: Finding) -> tuple[int, Place, int]:
        """An amount comes after its doubtful characters, unless a remedy may settle them at once."""
        places = [(order[page_id], place) for page_id, place in finding.spots]
        if finding.remedy:
            return *min(places), 0
        return *max(places), finding.topic.value

    problems = (finding for finding in findings if finding.topic.is_problem)
    return ReviewQueue(tuple(sorted(waiting, key=position)), tuple(sorted(problems, key=position)))


class Review:
    """Of one paper. Each part is worked out when it is first asked for."""

    def __init__(self, paper: Paper) -> None:
        self.paper, self._mentions = paper, Mentions(paper)

    @cached_property
    def queue(self) -> ReviewQueue:
        return _queue_of_paper(self._mentions)

    @cached_property
    def record(self) -> Record:
        return Record(self._mentions)

    @cached_property
    def queue_of_fields(self) -> ReviewQueue:
        """Only what matters to the ledger, a field at a time."""
        return ReviewQueue(tuple(map(self.finding_for, self.record.doubtful)))

    def _options_for(self, column: str, spans: Sequence[Span]) -> tuple[str, ...]:
        """Other readings of the field's own ink, then other values on the paper."""
        record, running = self.record, self._mentions.running
        spellings = (each for span in spans[:1] for each in other_spellings(running, span))
        readings = dict.fromkeys(likely_value(each, column) for each in spellings)
        own, others = (
            [str(each) for each in group if each and each != record.value(column)]
            for group in (readings, record.written_values(column))
        )
        return tuple(dict.fromkeys(own[: _MOST_OPTIONS - min(2, len(others))] + others))[
            :_MOST_OPTIONS
        ]

    def finding_for(self, column: str) -> Finding:
        record = self.record
        spans = record.fields[column].spans if column in record.fields else ()
        options = self._options_for(column, spans)
        if problem := record.problem_with(column):
            return replace(self._mentions.finding(problem), column=column, options=options)
        spots = tuple(spot for span in spans[:2] for spot in self._mentions.running.spots(span))
        page_id = spots[0].page_id if spots else self.paper.pages[-1].id
        return Finding(
            Topic.FIELD, spots, (record.written(column),), page_id, None, column, options
        )


def review_queue_of(
    document: Document, reviews: Iterable[Review] | None = None, only_fields: bool = False
) -> ReviewQueue:
    by_page = {
        each.paper.pages[0].id: each.queue_of_fields if only_fields else each.queue
        for each in (map(Review, papers_of(document)) if reviews is None else reviews)
        if each.paper.is_read
    }
    queues = [
        _doubtful_on(page)
        if page.shows_banknotes and not only_fields
        else by_page.get(page.id, ReviewQueue())
        for page in document.pages
    ]
    return ReviewQueue(
        tuple(chain.from_iterable(each.waiting for each in queues)),
        tuple(chain.from_iterable(each.problems for each in queues)),
    )


def patched(queue: ReviewQueue, old: Document, new: Document) -> ReviewQueue | None:
    """`old`'s queue with the few pages that have changed checked again, but not against far ones.

    For a long paper, whose whole check takes longer than a key press may. None if it is not worth it.
    """
    changed = {page.id for page in new.pages if old.page(page.id) is not page}
    papers = [each for each in papers_of(new) if any(page.id in changed for page in each.pages)]
    if len(old.pages) != len(new.pages) or len(papers) != 1 or len(papers[0].pages) < _LONG_PAPER:
        return None
    pages, order = papers[0].pages, {page.id: at for at, page in enumerate(new.pages)}
    places = [at for at, page in enumerate(pages) if page.id in changed]
    near = Review(Paper(pages[max(0, places[0] - 1) : places[-1] + 2])).queue

    def touches(finding: Finding) -> bool:
        return finding.spots[0].page_id in changed or finding.spots[-1].page_id in changed

    def merged(far: Iterable[Finding], own: Iterable[Finding]) -> tuple[Finding, ...]:
        findings = (*filterfalse(touches, far), *filter(touches, own))
        return tuple(sorted(findings, key=lambda each: order[each.page_id]))

    return ReviewQueue(merged(queue.waiting, near.waiting), merged(queue.problems, near.problems))
