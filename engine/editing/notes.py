"""Edits to the banknotes of a page. A note and the lines of its serial go together."""

from dataclasses import replace

import numpy as np

from ..document import Line, Note, Page
from ..notes.tally import serial_lines
from .keeping import is_users, keep_in_line

_Item = tuple[Note, list[Line]]


def _items(page: Page) -> list[_Item]:
    lines = ([page.lines[at] for at in indices] for indices in serial_lines(page))
    return list(zip(page.notes, lines, strict=True))


def _with_items(page: Page, items: list[_Item]) -> Page:
    lines = tuple(line for _, serial in items for line in serial)
    return replace(page, notes=tuple(note for note, _ in items), lines=lines)


def _keeping(old: list[Line], fresh: list[Line]) -> list[Line]:
    """A serial that the user has worked on stays theirs, even if the new reading lies a little aside."""
    chars = [char for line in old for char in line.chars]
    if not fresh or not any(map(is_users, chars)):
        return fresh
    merged = keep_in_line(chars, fresh[0], fresh[0].direction or 0)
    return [merged] if len(merged.chars) == len(chars) else old


def put_note(page: Page, index: int, note: Note, serial: Line | None) -> Page:
    """In the place of one, or after the last."""
    items = _items(page)
    old = [line for _, lines in items[index : index + 1] for line in lines]
    # An outline with no note recognised in it must not cost the user a serial that they typed.
    if note.value is None and old:
        items[index] = (replace(note, serial_at=items[index][0].serial_at), old)
    else:
        items[index : index + 1] = [(note, _keeping(old, [serial] if serial else []))]
    return _with_items(page, items)


def remove_note(page: Page, index: int) -> Page:
    return _with_items(page, [item for at, item in enumerate(_items(page)) if at != index])


def confirm_note(page: Page, index: int) -> Page:
    notes = list(page.notes)
    notes[index] = replace(notes[index], doubtful=False, confirmed=True)
    return replace(page, notes=tuple(notes))


def _is_same(first: Note, second: Note) -> bool:
    ours, theirs = np.array(first.corners), np.array(second.corners)
    apart = np.linalg.norm(ours.mean(axis=0) - theirs.mean(axis=0))
    return bool(apart < 0.08 * np.linalg.norm(ours[2] - ours[0]))


def keep_notes(old: Page, fresh: Page) -> Page:
    """`fresh`, with the notes and serials that the user settled in `old`."""
    items = _items(fresh)
    for note, lines in _items(old):
        twin = next((at for at, (other, _) in enumerate(items) if _is_same(note, other)), None)
        if twin is not None:
            items[twin] = (
                (note, lines)
                if note.confirmed
                else (items[twin][0], _keeping(lines, items[twin][1]))
            )
        elif note.confirmed or any(char.confirmed for line in lines for char in line.chars):
            items.append((note, lines))
    return _with_items(fresh, items)
