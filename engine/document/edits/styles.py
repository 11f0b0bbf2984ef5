"""Set paragraphs as titles, to a side, or indented."""

from dataclasses import replace
from typing import NamedTuple

from ..model import Alignment, Line, Page, Start
from ..running_text import RunningText, Span
from .chars import splice_lines


class Style(NamedTuple):
    title: bool = False
    alignment: Alignment = Alignment.LEFT
    indent: int = 0


def style_of(line: Line) -> Style:
    return (
        Style(True, Alignment.CENTRE) if line.title else Style(False, line.alignment, line.indent)
    )


def has_style(style: Style | None, wanted: Style) -> bool:
    """However deep its indent."""
    return (
        style is not None and style._replace(indent=min(style.indent, wanted.indent or 1)) == wanted
    )


def paragraphs_at(running: RunningText, span: Span) -> list[tuple[Page, int]]:
    """The page and index of the first line of each paragraph in a span, but for tables' rows."""
    start = running.text.rfind("\n", 0, span[0]) + 1
    return [
        (page, at)
        for page, at, offset in running.lines_in((start, max(span[1], start + 1)))
        if (not offset or running.text[offset - 1] == "\n")
        and (page.lines[at].start is Start.PARAGRAPH or not at)
        and not page.lines[at].cell
    ]


def restyle(running: RunningText, span: Span, style: Style) -> list[Page]:
    pages: dict[str, Page] = {}
    for page, at in paragraphs_at(running, span):
        line = replace(page.lines[at], arranged=True, **style._asdict())
        pages[page.id] = splice_lines(pages.get(page.id, page), at, at + 1, [line])
    return list(pages.values())
