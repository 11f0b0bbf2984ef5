"""Everything in a document that deserves the user's eye, in reading order."""

from dataclasses import dataclass

from ..document.model import Document
from .amounts import check_amounts
from .dates import check_dates
from .findings import Finding, RunningText, Spot, Topic
from .people import check_names, check_numbers


@dataclass(frozen=True)
class ReviewQueue:
    waiting: tuple[Finding, ...] = ()  # not yet confirmed by the user
    problems: tuple[Finding, ...] = ()  # listed even once confirmed: the paper itself may be wrong


def review_queue_of(document: Document) -> ReviewQueue:
    running = RunningText(document)
    checks = (check_amounts, check_dates, check_names, check_numbers)
    findings = [running.finding(remark) for check in checks for remark in check(running.text)]
    pages = {page.id: page for page in document.pages}
    order = {page_id: index for index, page_id in enumerate(pages)}
    waiting = [
        finding
        for finding in findings
        if not all(pages[page_id].char_at(place).confirmed for page_id, place in finding.spots)
    ]
    for page in document.pages:
        for place in page.doubtful_places:
            char = page.char_at(place)
            topic = Topic.LEFT_OUT if char.omission else Topic.DOUBTFUL
            waiting.append(Finding(topic, (Spot(page.id, place),), (char.text,)))

    def position(finding: Finding) -> tuple[int, object, int]:
        """By its end, so that the doubtful characters within an amount come before the amount."""
        page_id, place = max(finding.spots, key=lambda spot: (order[spot.page_id], spot.place))
        return order[page_id], place, finding.topic.value

    problems = (finding for finding in findings if finding.topic.is_problem)
    return ReviewQueue(tuple(sorted(waiting, key=position)), tuple(sorted(problems, key=position)))
