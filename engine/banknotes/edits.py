"""Edits to the banknotes of a page. A note and the lines of its serial go together."""

from dataclasses import replace

import numpy as np

from ..document.edits.merging import is_users, merge_into_line
from ..document.model import Banknote, Line, Page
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
    return _with_items(page, [item for at, item in enumerate(_items(page)) if at != index])


def confirm_banknote(page: Page, index: int) -> Page:
    banknotes = list(page.banknotes)
    banknotes[index] = replace(banknotes[index], doubtful=False, confirmed=True)
    return replace(page, banknotes=tuple(banknotes))


def _is_same(first: Banknote, second: Banknote) -> bool:
    ours, theirs = np.array(first.corners), np.array(second.corners)
    apart = np.linalg.norm(ours.mean(axis=0) - theirs.mean(axis=0))
    return bool(apart < 0.08 * np.linalg.norm(ours[2] - ours[0]))


def merge_banknotes(old: Page, fresh: Page) -> Page:
    """`fresh`, with the notes and serials that the user settled in `old`."""
    items = _items(fresh)
    for banknote, lines in _items(old):
        twin = next((at for at, (other, _) in enumerate(items) if _is_same(banknote, other)), None)
        if twin is not None:
            items[twin] = (
                (banknote, lines)
                if banknote.confirmed
                else (items[twin][0], _merged_serial(lines, items[twin][1]))
            )
        elif banknote.confirmed or any(char.confirmed for line in lines for char in line.chars):
            items.append((banknote, lines))
    return _with_items(fresh, items)
