"""Edits to the banknotes of a page. A note and the lines of its serial go together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..document.edits.merging import is_users, merge_into_line
from ..document.model import Banknote, Corners, Line, Page
from .tally import serial_lines

_Item = tuple[Banknote, list[Line]]


def _items(page: Page) -> list[_Item]:
    lines = ([page.lines[at] for at in indices] for indices in serial_lines(page))
    return list(zip(page.banknotes, lines, strict=True))


def _with_items(page: Page, items: list[_Item]) -> Page:
    lines = tuple(line for _, serial in items for line in serial)
    return replace(page, banknotes=tuple(banknote for banknote, _ in items), lines=lines)


def _merged_serial(old: list[Line], fresh: list[Line]) -> list[Line]:
    """A serial that the user has worked on stays theirs, even if the new reading lies a little aside."""
    chars = [char for line in old for char in line.chars]
    if not fresh or not any(map(is_users, chars)):
        return fresh
    merged = merge_into_line(chars, fresh[0], fresh[0].direction or 0)
    return [merged] if len(merged.chars) == len(chars) else old


def put_banknote(page: Page, index: int, banknote: Banknote, serial: Line | None) -> Page:
    """In the place of one, or after the last."""
    items = _items(page)
    old = [line for _, lines in items[index : index + 1] for line in lines]
    # An outline with no note recognised in it must not cost the user a serial that they typed.
    if banknote.value is None and old:
        items[index] = (replace(banknote, serial_at=items[index][0].serial_at), old)
    else:
        items[index : index + 1] = [(banknote, _merged_serial(old, [serial] if serial else []))]
    return _with_items(page, items)


def remove_banknote(page: Page, index: int) -> Page:
    page = replace(page, dismissed=(*page.dismissed, page.banknotes[index].corners))
    return _with_items(page, [item for at, item in enumerate(_items(page)) if at != index])


def confirm_count(page: Page) -> Page:
    """The user finds no note missing."""
    return replace(page, uncounted=(), dismissed=(*page.dismissed, *page.uncounted))


def confirm_banknote(page: Page, index: int) -> Page:
    banknotes = list(page.banknotes)
    banknotes[index] = replace(banknotes[index], doubtful=False, joined=False, confirmed=True)
    return replace(page, banknotes=tuple(banknotes))


def index_in_place_of(outline: Corners, others: Sequence[Corners]) -> int | None:
    """The one in the same place, whichever corner it begins with. In a fan, several are close."""
    ours = np.array(outline)
    turned = np.array([np.roll(ours, turn, axis=0) for turn in range(4)])
    apart = [np.linalg.norm(turned - each, axis=2).mean(axis=1).min() for each in others]
    is_there = apart and min(apart) < 0.08 * np.linalg.norm(ours[2] - ours[0])
    return int(np.argmin(apart)) if is_there else None


def merge_banknotes(old: Page, fresh: Page) -> Page:
    """`fresh`, with the notes and serials that the user settled in `old`, less those removed."""
    items, matched = _items(fresh), set[int]()
    outlines = [*(each.corners for each in fresh.banknotes), *fresh.uncounted]
    for banknote, lines in _items(old):
        twin = index_in_place_of(banknote.corners, outlines[: len(fresh.banknotes)])
        if twin is not None and twin not in matched:
            matched.add(twin)
            items[twin] = (
                (banknote, lines)
                if banknote.confirmed
                else (items[twin][0], _merged_serial(lines, items[twin][1]))
            )
        elif banknote.confirmed or any(char.confirmed for line in lines for char in line.chars):
            items.append((banknote, lines))
    gone = {index_in_place_of(each, outlines) for each in old.dismissed} - matched
    count = len(fresh.banknotes)
    return _with_items(
        replace(
            fresh,
            dismissed=old.dismissed,
            uncounted=tuple(
                each for at, each in enumerate(fresh.uncounted, count) if at not in gone
            ),
        ),
        [item for at, item in enumerate(items) if at >= count or at not in gone],
    )
