"""Find and replace. A search also finds what was misread, by each box's other readings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.alphabet import FULL_WIDTH
from ..model import Char, Document, Page, Spot
from ..running_text import RunningText, Span
from .text import retype

_LIKELY = 4  # of a box's alternatives
_FOLDED = str.maketrans(FULL_WIDTH) | {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


class Hit(NamedTuple):
    running: RunningText
    span: Span
    is_exact: bool

    @property
    def text(self) -> str:
        return self.running.text[slice(*self.span)]

    @property
    def spots(self) -> list[Spot]:
        return self.running.spots(self.span)


def _starts_of(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


def _may_be(char: Char, wanted: str) -> bool:
    return not char.confirmed and wanted in "".join(char.alternatives[:_LIKELY]).translate(_FOLDED)


def _near_hits(running: RunningText, text: str, query: str) -> Iterator[int]:
    """At least half of the characters must be as they were read; a lone one must be doubtful."""
    if len(query) == 1:
        for page in running.pages:
            places = [
                at
                for at in page.doubtful_places
                if page.char_at(at).written and _may_be(page.char_at(at), query)
            ]
            yield from running.offsets_on(page, places)
        return
    votes = Counter(at - index for index, each in enumerate(query) for at in _starts_of(text, each))
    for start, count in votes.items():
        if start >= 0 and len(query) <= 2 * count < 2 * len(query):
            found = list(running.located((start, start + len(query))))
            if len(found) == len(query) and all(
                text[at] == wanted or _may_be(char, wanted)
                for (at, _, char), wanted in zip(found, query, strict=True)
            ):
                yield start


def find(papers: Iterable[Sequence[Page]], query: str) -> list[Hit]:
    """In reading order, none overlapping. Where two would, the exact one stays."""
    hits, query = [], query.translate(_FOLDED)
    for running in map(RunningText, papers) if query else ():
        text, taken, own = running.text.translate(_FOLDED), set[int](), []
        for is_exact, starts in (
            (True, _starts_of(text, query)),
            (False, _near_hits(running, text, query)),
        ):
            for start in sorted(starts):
                if taken.isdisjoint(span := range(start, start + len(query))):
                    taken.update(span)
                    own.append(Hit(running, (span.start, span.stop), is_exact))
        hits += sorted(own, key=lambda hit: hit.span)
    return hits


def replace_hits(document: Document, hits: Sequence[Hit], text: str) -> Document:
    changed: dict[str, Page] = {}
    for running, (start, end), _ in reversed(hits):
        first, last = running.page_index(start), running.page_index(end - 1)
        near = RunningText([changed.get(page.id, page) for page in running.pages[first : last + 1]])
        offset = running.starts[first]
        changed |= {page.id: page for page in retype(near, (start - offset, end - offset), text)}
    return document.with_pages(changed.values())
