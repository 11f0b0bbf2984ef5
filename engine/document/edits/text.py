"""Edit a page through its plain text, keeping each character tied to a box."""

from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, starmap

from ...core.geometry import Box, enclose
from ..model import Char, Line, Omission, Page, Place, Start
from .chars import confirmed, deleted, typed_into, with_chars, with_kept_start

Token = Char | Line  # a line stands for the break before it


def offsets_of(page: Page) -> dict[Place, int]:
    """Where in the page's text each character starts, or would if it were not left out."""
    offsets, offset = {}, -1
    for place, char in page.places():
        offsets[place] = place.line + 1 + offset
        offset += len(char.written)
    return offsets


def _length(token: Token) -> int:
    return 1 if isinstance(token, Line) else len(token.written)


def _room_at(tokens: list[Token], index: int, direction: int) -> Box:
    """A sliver of the picture for characters typed where there was no box."""
    before, after = tokens[index - 1], tokens[index] if index < len(tokens) else None
    if isinstance(before, Char) and isinstance(after, Char):
        return before.box.gap_to(after.box)
    if isinstance(after, Char):
        return after.box.sliced(8, direction)[0]
    return before.box.sliced(8, direction)[-1]


def _into_boxes(letters: str, vacant: list[Char], room: Box, direction: int) -> list[Char]:
    if len(letters) == len(vacant):
        return list(map(confirmed, vacant, letters))
    area = enclose(char.box for char in vacant) if vacant else room
    return typed_into(area, letters, direction) if letters else list(map(deleted, vacant))


def _retype(text: str, vacant: list[Char], room: Box, direction: int) -> list[Token]:
    """New text takes over the boxes of the text that it replaces, each character its own ink."""
    letters, typed = text.replace("\n", "").replace("\t", ""), list[Token]()
    if len(letters) == len(vacant) or not vacant:
        typed += _into_boxes(letters, vacant, room, direction)
    else:
        matcher = SequenceMatcher(None, [char.text for char in vacant], letters, autojunk=False)
        for _, first, end, start, stop in matcher.get_opcodes():
            gap = _room_at([Line(room, ()), *vacant], first + 1, direction)
            typed += _into_boxes(letters[start:stop], vacant[first:end], gap, direction)
    for index, each in enumerate(text):
        if each in "\n\t":
            lengths = [0, *accumulate(map(_length, typed))]
            typed.insert(
                lengths.index(index),
                Line(room, (), Start.BESIDE if each == "\t" else Start.PARAGRAPH),
            )
    return typed


def replace_text(page: Page, start: int, end: int, text: str) -> Page:
    """Replace `page.text[start:end]`."""
    lines = page.lines or (Line(Box(0, 0, max(1, page.width // 20), max(1, page.width // 20)), ()),)
    tokens: list[Token] = []
    for line in lines:
        tokens += [line, *line.chars]
    first, offset = 1, 0
    while offset < start:
        offset += _length(tokens[first])
        first += 1
    last = first
    while offset < end:
        offset += _length(tokens[last])
        last += 1
    if start == end:  # after a backspace, the emptied boxes are waiting here
        while (
            last < len(tokens)
            and isinstance(token := tokens[last], Char)
            and (token.omission is Omission.DELETED or not token.text)
        ):
            last += 1
        last = min(last, first + len(text))
    line = next(token for token in tokens[first - 1 :: -1] if isinstance(token, Line))
    direction = page.direction_of(line)
    covered = [token for token in tokens[first:last] if isinstance(token, Char)]
    vacant = [char for char in covered if start == end or char.written]
    aside = [char for char in covered if start != end and not char.written]
    tokens[first:last] = [
        *_retype(text, vacant, _room_at(tokens, first, direction), direction),
        *aside,
    ]

    groups: list[tuple[Line, list[Char]]] = []
    for token in tokens:
        if isinstance(token, Line):
            groups.append((token, []))
        else:
            groups[-1][1].append(token)

    def rebuilt(line: Line, chars: list[Char]) -> Line:
        if tuple(chars) == line.chars:
            return line
        line = with_chars(line, chars)
        return line if len(groups) == len(lines) else with_kept_start(line)

    return replace(page, lines=tuple(starmap(rebuilt, groups)))


def set_text(page: Page, text: str, cursor: int) -> Page:
    """Apply the one change that turns the page's text into `text` and leaves the cursor there."""
    old = page.text
    tail = 0
    while tail < min(len(old), len(text) - cursor) and old[-1 - tail] == text[-1 - tail]:
        tail += 1
    head = 0
    while head < min(len(old), len(text)) - tail and old[head] == text[head]:
        head += 1
    return replace_text(page, head, len(old) - tail, text[head : len(text) - tail])
