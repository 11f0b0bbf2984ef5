"""Find where in the reading order a new box belongs."""

from dataclasses import replace

from ...core.geometry import Box
from ..model import Cell, Char, Line, Page, Place, Start
from .chars import set_like, splice_lines, with_chars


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


def _index_for(page: Page, box: Box) -> tuple[int, bool]:
    """Of a new line there, and whether it stands beside the one before it."""
    offsets = [_offset(box, other, page) for other in page.lines]
    earlier = [
        at
        for at, (along, across) in enumerate(offsets)
        if across > 0.5 or (across > -0.5 and along > 0)
    ]
    return (earlier[-1] + 1, offsets[earlier[-1]][1] <= 0.5) if earlier else (0, False)


def insert_line(page: Page, line: Line) -> tuple[Page, int]:
    index, is_beside = _index_for(page, line.box)
    line = replace(line, start=Start.BESIDE) if is_beside else line
    return splice_lines(page, index, index, [line]), index


def move_line(page: Page, index: int, box: Box) -> tuple[Page, int]:
    """In the reading order, to the place of the line that `box` lies on, or between two others."""
    onto = line_for(page, box)
    target = _index_for(page, box)[0] if onto is None else onto
    target -= onto is None and target > index
    lines, first, end = list(page.lines), min(index, target), max(index, target) + 1
    if index == target or page.lines[index].cell or page.lines[target].cell:
        return page, index
    lines.insert(target, moved := lines.pop(index))
    if all(line.start is not Start.PARAGRAPH for line in page.lines[first + 1 : end]):
        lines[first:end] = map(set_like, lines[first:end], page.lines[first:end], strict=True)
        return replace(page, lines=tuple(lines)), target
    follower = index + (target < index)
    if follower < len(lines) and moved.start is Start.PARAGRAPH is not lines[follower].start:
        lines[follower] = set_like(lines[follower], moved)
    is_within = target + 1 < len(lines) and lines[target + 1].start is Start.CONTINUES
    start = Start.CONTINUES if is_within else Start.PARAGRAPH
    lines[target] = replace(moved, start=start, arranged=True)
    return replace(page, lines=tuple(lines)), target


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
