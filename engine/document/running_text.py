"""Some pages as one string, and the box behind each of its characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from ..core.memo import memoised
from .model import Char, Line, Page, Place, Spot, Start

Span = tuple[int, int]


def joint(previous: Line, line: Line) -> str:
    """Where a paragraph wraps, English words need a space; Chinese and a number do not."""
    ends = previous.text[-1:] + line.text[:1]
    return " " * (len(ends) == 2 and ends.isascii() and ends[0] != " " and ends[1].isalpha())


def breaks_on(page: Page, flowing: bool) -> list[str]:
    """What stands before each line but the first."""
    return [
        joint(previous, line) if flowing and line.start is Start.CONTINUES else line.separator
        for previous, line in pairwise(page.lines)
    ]


@memoised
def _text_of(page: Page, flowing: bool) -> tuple[str, list[int]]:
    """With the offset of each line."""
    breaks = [*breaks_on(page, flowing), ""]
    pieces = [line.text + each for line, each in zip(page.lines, breaks, strict=False)]
    return "".join(pieces), list(accumulate(map(len, pieces[:-1]), initial=0))


class RunningText:
    """If it is `flowing`, wrapped lines are rejoined. Blocks side by side are parted by tabs."""

    def __init__(self, pages: Sequence[Page], flowing: bool = True) -> None:
        self.pages = [page for page in pages if page.lines] or list(pages[:1])
        self.flowing = flowing
        self.page_breaks = [
            joint(previous.lines[-1], page.lines[0]) if flowing and page.runs_on else "\n"
            for previous, page in pairwise(self.pages)
        ]
        pieces = [
            _text_of(page, flowing)[0] + each
            for page, each in zip(self.pages, [*self.page_breaks, ""], strict=False)
        ]
        self.text = "".join(pieces)
        self.starts = list(accumulate(map(len, pieces[:-1]), initial=0))

    def page_index(self, offset: int) -> int:
        return max(0, bisect_right(self.starts, offset) - 1)

    def _line_starts(self, index: int) -> list[int]:
        return [self.starts[index] + each for each in _text_of(self.pages[index], self.flowing)[1]]

    def span_of_page(self, page_id: str) -> Span | None:
        for page, start in zip(self.pages, self.starts, strict=False):
            if page.id == page_id:
                return start, start + len(_text_of(page, self.flowing)[0])
        return None

    def offsets_on(self, page: Page, places: Sequence[Place]) -> list[int]:
        """Where each starts, or would if it were not left out."""
        starts = self._line_starts([each.id for each in self.pages].index(page.id))
        return [
            starts[line] + sum(len(each.written) for each in page.lines[line].chars[: char or 0])
            for line, char in places
        ]

    def lines_in(self, span: Span) -> Iterator[tuple[Page, int, int]]:
        """The page, index and offset of each line that the span touches."""
        for index in range(self.page_index(span[0]), self.page_index(span[1]) + 1):
            page, starts = self.pages[index], self._line_starts(index)
            first = max(0, bisect_right(starts, span[0]) - 1)
            for at in range(first, max(first + 1, bisect_left(starts, span[1])))[: len(page.lines)]:
                yield page, at, starts[at]

    def located(self, span: Span) -> Iterator[tuple[int, Spot, Char]]:
        """Each character in the span, with its offset."""
        for page, index, start in self.lines_in(span):
            written = (
                (at, char) for at, char in enumerate(page.lines[index].chars) if char.written
            )
            for offset, (at, char) in enumerate(written, start):
                if span[0] <= offset < span[1]:
                    yield offset, Spot(page.id, Place(index, at)), char

    def spots(self, span: Span) -> list[Spot]:
        return [spot for _, spot, _ in self.located(span)]
