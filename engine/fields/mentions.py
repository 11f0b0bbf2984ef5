"""The one parse of a paper that the checks and the ledger both start from."""

from functools import cached_property

from ..document.running_text import RunningText
from ..layout.papers import Paper
from .amounts import amounts_in, check_amounts
from .dates import check_dates, dates_in
from .findings import Finding, Remark
from .labels import labelled_in
from .numbers import check_numbers, numbers_in
from .people import check_names, parties_in
from .remedies import remedy_for


class Mentions:
    def __init__(self, paper: Paper) -> None:
        self.paper, self.running = paper, RunningText(paper.pages)
        text = self.text = self.running.text
        self.amounts, self.dates = amounts_in(text), dates_in(text)
        self.labels, self.numbers = labelled_in(text), list(numbers_in(text))
        self.parties = parties_in(text, self.labels)

    @cached_property
    def remarks(self) -> list[Remark]:
        return [
            *check_amounts(self.amounts),
            *check_dates(self.dates, self.text),
            *check_names(self.parties, self.text),
            *check_numbers(self.numbers),
        ]

    def finding(self, remark: Remark) -> Finding:
        spots = tuple(spot for span in remark.spans for spot in self.running.spots(span))
        page = self.running.pages[self.running.page_index(max(remark.spans)[1] - 1)]
        quotes = tuple(self.text[start:end] for start, end in remark.spans)
        return Finding(remark.topic, spots, quotes, page.id, remedy_for(remark, self.running))
