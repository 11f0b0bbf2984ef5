"""Edits to characters and lines that need no reading."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ...core.geometry import Box
from ..model import Char, Line, Omission, Page, Place, Start, box_of


def with_chars(line: Line, chars: Iterable[Char]) -> Line:
    """The line's box follows its characters."""
    chars = tuple(chars)
    return replace(line, chars=chars, box=box_of(chars) if chars else line.box)


def splice_lines(page: Page, first: int, end: int, lines: Iterable[Line]) -> Page:
    return replace(page, lines=(*page.lines[:first], *lines, *page.lines[end:]))


def replace_chars(page: Page, changes: Mapping[Place, Sequence[Char]]) -> Page:
    """Put any number of characters in the place of each. Untouched lines are shared with `page`."""
    lines = list(page.lines)
    for index in {place.line for place in changes}:
        groups = (
            changes.get(Place(index, at), [char]) for at, char in enumerate(lines[index].chars)
        )
        lines[index] = with_chars(lines[index], (char for group in groups for char in group))
    return replace(page, lines=tuple(lines))


def confirmed(char: Char, text: str) -> Char:
    alternatives = tuple(
        each for each in dict.fromkeys((char.text, *char.alternatives)) if each not in ("", text)
    )
    return replace(
        char,
        text=text,
        alternatives=alternatives,
        confidence=1.0,
        doubtful=False,
        confirmed=True,
        omission=None,
    )


def typed_into(box: Box, text: str, direction: int) -> list[Char]:
    """A box for each character, sharing out `box`."""
    return [
        Char(each, part, confirmed=True)
        for each, part in zip(text, box.sliced(len(text), direction), strict=True)
    ]


def deleted(char: Char) -> Char:
    return replace(char, omission=Omission.DELETED, doubtful=False, confirmed=True)


def correct(page: Page, place: Place, text: str) -> Page:
    """Also brings back a character that was left out."""
    char, direction = page.char_at(place), page.direction_of(page.lines[place.line])
    if len(text) > 1:
        page = replace_chars(page, {place: typed_into(char.box, text, direction)})
        line = replace(page.lines[place.line], arranged=not page.shows_banknotes)
        return splice_lines(page, place.line, place.line + 1, [line])
    return replace_chars(page, {place: [confirmed(char, text) if text else deleted(char)]})


def confirm(page: Page, places: Iterable[Place]) -> Page:
    """Accept each as it stands, whether in the text or left out."""
    chars = {place: page.char_at(place) for place in places}
    return replace_chars(
        page,
        {
            at: [replace(confirmed(char, char.text), omission=char.omission)]
            for at, char in chars.items()
        },
    )


def chars_within(page: Page, places: Iterable[Place]) -> list[Place]:
    """The places of characters, with each whole line replaced by those that it holds."""
    found = set()
    for line, char in places:
        found |= {
            Place(line, at)
            for at in ([char] if char is not None else range(len(page.lines[line].chars)))
        }
    return sorted(found)


def set_like(line: Line, model: Line) -> Line:
    """For a line that takes another's place in its paragraph."""
    style = {name: getattr(model, name) for name in ("start", "alignment", "indent", "title")}
    return replace(line, arranged=True, **style)


def delete(page: Page, places: Iterable[Place], again: bool = False) -> Page:
    """An emptied line goes too, unless it is a cell. Its characters stay, unseen, in its neighbour.

    The next line takes its place in the paragraph, unless that was done and it is being deleted `again`.
    """
    places = list(places)
    page = replace_chars(
        page, {place: [deleted(page.char_at(place))] for place in chars_within(page, places)}
    )
    for index in sorted({place.line for place in places}, reverse=True):
        is_emptied = not any(char.has_box for char in page.lines[index].chars)
        if len(page.lines) > 1 and is_emptied and not page.lines[index].cell:
            gone, lines = page.lines[index], list(page.lines)
            del lines[index]
            if (
                index < len(lines)
                and lines[index].start is not Start.PARAGRAPH
                and gone.start is not Start.BESIDE
                and not (again and lines[index].arranged)
            ):
                lines[index] = set_like(lines[index], gone)
            host, hidden = lines[max(0, index - 1)], tuple(map(deleted, gone.chars))
            lines[max(0, index - 1)] = replace(
                host, chars=host.chars + hidden, arranged=host.arranged or gone.arranged
            )
            page = replace(page, lines=tuple(lines))
    return page


def split_line(page: Page, place: Place) -> Page:
    """The character at `place` starts a new line."""
    line = page.lines[place.line]
    rest = with_chars(
        Line(line.box, (), direction=line.direction, arranged=True), line.chars[place.char :]
    )
    return splice_lines(
        page,
        place.line,
        place.line + 1,
        [with_chars(replace(line, arranged=True), line.chars[: place.char]), rest],
    )


def merge_lines(page: Page, indices: Iterable[int]) -> Page:
    """Into the first of them. Lines between that were not chosen stay as they are."""
    first, *others = sorted(set(indices))
    chars = [char for index in (first, *others) for char in page.lines[index].chars]
    lines = [
        with_chars(replace(line, arranged=True), chars) if at == first else line
        for at, line in enumerate(page.lines)
        if at not in others
    ]
    return replace(page, lines=tuple(lines))
