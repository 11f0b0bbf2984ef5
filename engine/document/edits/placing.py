"""Find where in the reading order a new box belongs."""

from dataclasses import replace

from ...core.geometry import Box
from ..model import Cell, Char, Line, Page, Place, Start
from .chars import splice_lines, with_chars


def _thickness(box: Box, direction: int) -> int:
    return box.width if round(direction / 90) % 2 else box.height


def _offset(box: Box, line: Line, page: Page) -> tuple[float, float]:
    """How far past a line's nearest character a box lies, along and across, in character sizes."""
    boxes = [char.box for char in line.chars if char.has_box] or [line.box]
    direction = page.direction_of(line)
    size = max(1, *(_thickness(each, direction) for each in (box, *boxes)))
    large = [each for each in boxes if _thickness(each, direction) > size / 2] or boxes
    nearest = min(
        large, key=lambda each: abs(each.position_along(direction) - box.position_along(direction))
    )
    along, across = (
        box.position_along(way) - nearest.position_along(way) for way in (direction, direction + 90)
    )
    return along / size, across / size


def line_for(page: Page, box: Box) -> int | None:
    """The line that a character's box lies on, if any."""
    for index, line in enumerate(page.lines):
        if line.cell is Cell.OWN and line.box.holds(box.centre):
            return index
    offsets = [_offset(box, line, page) for line in page.lines]
    near = [
        (abs(across) + abs(along) / 10, at)
        for at, (along, across) in enumerate(offsets)
        if abs(across) < 0.65
    ]
    return min(near)[1] if near else None


def insert_line(page: Page, line: Line) -> tuple[Page, int]:
    offsets = [_offset(line.box, other, page) for other in page.lines]
    earlier = [
        at
        for at, (along, across) in enumerate(offsets)
        if across > 0.5 or (across > -0.5 and along > 0)
    ]
    index = earlier[-1] + 1 if earlier else 0
    if earlier and offsets[earlier[-1]][1] <= 0.5:
        line = replace(line, start=Start.BESIDE)
    return splice_lines(page, index, index, [line]), index


def insert_char(page: Page, char: Char) -> tuple[Page, Place]:
    index = line_for(page, char.box)
    if index is None:
        page, index = insert_line(page, Line(char.box, (char,)))
        return page, Place(index, 0)
    line = page.lines[index]
    direction = page.direction_of(line)
    later = (
        at
        for at, each in enumerate(line.chars)
        if each.has_box and each.box.position_along(direction) > char.box.position_along(direction)
    )
    at = next(later, len(line.chars))
    changed = with_chars(line, (*line.chars[:at], char, *line.chars[at:]))
    return splice_lines(page, index, index + 1, [changed]), Place(index, at)
