"""Carry the user's work over into a fresh reading."""

from collections.abc import Sequence
from dataclasses import replace

from ..model import Char, Line, Page, Place
from .arranged_lines import arranged_runs, with_runs, without_ink_of
from .chars import delete, with_chars
from .placing import insert_line


def is_users(char: Char) -> bool:
    return char.confirmed or char.drawn or bool(char.column)


def _same_ink(first: Char, second: Char) -> bool:
    """Characters typed between two boxes have no ink, and push nothing aside."""
    shared = first.box.intersection(second.box).area
    return shared > 0.5 * min(first.box.area, second.box.area) and shared > 0.25 * second.box.area


def merge_into_line(old: Sequence[Char], fresh: Line, direction: int) -> Line:
    """The user's characters keep their own order, since typed ones may share one spot."""
    kept = [char for char in old if is_users(char)]
    chars, at = list(fresh.chars), 0
    for own in kept:
        # By its ink where it has any, since a table's cell may wrap over several rows.
        if same := [index for index in range(at, len(chars)) if _same_ink(own, chars[index])]:
            at = same[0]
        else:
            position = own.box.position_along(direction)
            while at < len(chars) and chars[at].box.position_along(direction) <= position:
                at += 1
        chars.insert(at, own)
        at += 1
    ours = set(map(id, kept))
    chars = [
        char for char in chars if id(char) in ours or not any(_same_ink(own, char) for own in kept)
    ]
    return with_chars(fresh, chars) if kept else fresh


def merge_corrections(old: Page, fresh: Page) -> Page:
    """`fresh`, with the lines that the user arranged in `old`, and their characters in the others."""
    runs = arranged_runs(old)
    others = [line for at, line in enumerate(old.lines) if not any(at in run for run in runs)]
    page = _with_users_chars(others, without_ink_of(fresh, old, runs) if runs else fresh)
    page = with_runs(page, old, runs, fresh)
    emptied = (
        Place(index)
        for index, line in enumerate(page.lines)
        if not line.arranged and not any(char.has_box for char in line.chars)
    )
    return delete(page, emptied, again=True)


def _with_users_chars(old: Sequence[Line], fresh: Page) -> Page:
    """Every one that they confirmed, drew or deleted."""
    kept: list[list[Char]] = [[] for _ in fresh.lines]
    orphans = []
    for line in old:
        home = homeless = list[Char]()
        for char in filter(is_users, line.chars):
            homes = [
                (
                    sum(char.box.intersection(each.box).area for each in new.chars),
                    new.box.overlap(line.box),
                    index,
                )
                for index, new in enumerate(fresh.lines)
                if new.box.intersection(char.box).area
                or new.box.holds(char.box.centre)
                or new.box.overlap(line.box) > 0.5
            ]
            # Characters typed past a line's end lie on nothing, and stay with the one before.
            home = kept[max(homes)[2]] if homes else home
            home.append(char)
        if any(char.has_box for char in homeless):
            orphans.append(with_chars(line, homeless))
    lines = (
        merge_into_line(own, line, fresh.direction_of(line))
        for own, line in zip(kept, fresh.lines, strict=True)
    )
    page = replace(fresh, lines=tuple(lines))
    for orphan in orphans:
        page, _ = insert_line(page, orphan)
    return page
