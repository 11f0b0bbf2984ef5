"""The breaks between lines, as things that typing makes and removes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...core.geometry import Box
from ..model import Char, Line, Page, Start
from ..running_text import RunningText, breaks_on
from .chars import with_chars


@dataclass(frozen=True)
class Break:
    """Stands before a line's characters."""

    line: Line
    text: str  # none where a paragraph only wraps
    page: Page | None = None  # the one that it begins, if any
    is_fixed: bool = False  # as around a table's cell
    is_removed: bool = False


Token = Char | Break


def tokens_of(running: RunningText, indices: range) -> Iterator[Token]:
    """Of some of its pages. The first break has no text."""
    follows_cell = False
    for index in indices:
        page = running.pages[index]
        side = max(1, page.width // 20)
        texts = [
            running.page_breaks[index - 1] if index > indices.start else "",
            *breaks_on(page, running.flowing),
        ]
        for at, line in enumerate(page.lines or [Line(Box(0, 0, side, side), ())]):
            yield Break(line, texts[at], None if at else page, follows_cell or bool(line.cell))
            yield from line.chars
            follows_cell = bool(line.cell)


def are_neighbours(first: Box, second: Box, direction: int) -> bool:
    """In one row of the writing, and in this order."""
    along, across = (
        second.position_along(way) - first.position_along(way)
        for way in (direction, direction + 90)
    )
    size = max(each.width if round(direction / 90) % 2 else each.height for each in (first, second))
    return abs(across) < 0.6 * size and -size < along < 8 * size


def as_typed(old: Break, text: str) -> Break:
    """The break, once the user has typed a tab or a new paragraph there; or, for "", removed it."""
    if old.text == text or old.is_fixed:
        return old
    if old.page:
        return replace(old, text=text, page=replace(old.page, runs_on=not text))
    start = {"\n": Start.PARAGRAPH, "\t": Start.BESIDE, "": Start.CONTINUES}[text]
    return Break(replace(old.line, start=start, arranged=True), text, is_removed=not text)


def _is_one_line(upper: Sequence[Char], lower: Sequence[Char], direction: int) -> bool:
    """Two rows of handwriting stay two lines when their paragraphs are joined."""
    ends = [[char.box for char in chars if char.written] for chars in (upper, lower)]
    return not all(ends) or are_neighbours(ends[0][-1], ends[1][0], direction)


def _rebuilt(line: Line, chars: list[Char]) -> Line:
    if tuple(chars) == line.chars:
        return line
    keeps_boxes = [char.box for char in chars] == [char.box for char in line.chars]
    is_corrected = keeps_boxes and any(char.written for char in chars)
    return replace(with_chars(line, chars), arranged=line.arranged or not is_corrected)


def pages_from(tokens: Iterable[Token], flowing: bool) -> list[Page]:
    groups: list[tuple[Break, list[Char]]] = []
    for token in tokens:
        if isinstance(token, Break):
            groups.append((token, []))
        else:
            groups[-1][1].append(token)
    pages: list[tuple[Page, list[tuple[Line, list[Char]]]]] = []
    for first, chars in groups:
        pages += [(first.page, [])] if first.page else []
        page, lines = pages[-1]
        if first.is_removed and (not flowing or _is_one_line(lines[-1][1], chars, page.direction)):
            lines[-1] = replace(lines[-1][0], arranged=True), lines[-1][1] + chars
        else:
            lines.append((first.line, chars))
    rebuilt = ((page, tuple(_rebuilt(*each) for each in lines)) for page, lines in pages)
    return [page if lines == page.lines else replace(page, lines=lines) for page, lines in rebuilt]
