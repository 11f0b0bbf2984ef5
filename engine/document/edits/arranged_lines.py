"""Carry the lines that the user typed in, moved or styled over into a fresh reading, whole."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from ...core.arrays import Floats
from ...core.geometry import enclose
from ..model import Line, Page, Start
from ..tables import tables_on
from .chars import splice_lines, with_chars


def arranged_runs(page: Page) -> list[range]:
    """Of line indices. A row, or a table, is kept whole if any of its lines is arranged."""
    tables = (range(table[0].start, table[-1].stop) for table in tables_on(page))
    units = [unit for unit in (*page.rows, *tables) if any(page.lines[at].arranged for at in unit)]
    kept = enumerate(sorted({at for unit in units for at in unit}))
    runs = ([at for _, at in run] for _, run in groupby(kept, lambda each: each[1] - each[0]))
    return [range(run[0], run[-1] + 1) for run in runs]


def _boxes_in(lines: Iterable[Line]) -> Floats:
    return np.array([char.box for line in lines for char in line.chars], float).reshape(-1, 4)


def _areas(boxes: Floats) -> Floats:
    return np.maximum(boxes[..., 2:] - boxes[..., :2], 0).prod(axis=-1)


def _shared(first: Floats, second: Floats) -> Floats:
    """The area that each box of the first has in common with each of the second."""
    starts = np.maximum(first[:, None, :2], second[:, :2])
    return _areas(np.dstack([starts, np.minimum(first[:, None, 2:], second[:, 2:])]))


def _likeness(first: Floats, second: Floats) -> Floats:
    """For each box of the first, its best intersection over union."""
    shared = _shared(first, second)
    return (shared / (_areas(first)[:, None] + _areas(second) - shared + 1)).max(axis=1, initial=0)


def without_ink_of(fresh: Page, old: Page, runs: Sequence[range]) -> Page:
    held = {at for run in runs for at in run}
    own = _boxes_in(old.lines[at] for at in held)
    others = _boxes_in(line for at, line in enumerate(old.lines) if at not in held)
    cells = ([old.lines[at].box for at in run if old.lines[at].cell] for run in runs)
    tables, lines = [enclose(each) for each in cells if each], []
    for line in fresh.lines:
        boxes = _boxes_in([line])
        # In tight writing a comma may lie within the box of a character of the next line.
        is_other = _likeness(boxes, others) > np.maximum(0.5, _likeness(boxes, own))
        is_taken = (_shared(boxes, own).sum(axis=1) > 0.4 * _areas(boxes)) & ~is_other
        is_amid = np.maximum.accumulate(is_taken) & np.maximum.accumulate(is_taken[::-1])[::-1]
        rest = [
            char for char, gone in zip(line.chars, is_amid & ~is_other, strict=True) if not gone
        ]
        if is_taken.any():
            lines += [with_chars(line, rest)] * any(char.has_box for char in rest)
        elif rest or not any(table.intersection(line.box).area for table in tables):
            lines.append(line)
    return replace(fresh, lines=tuple(lines))


def _heirs(lines: Sequence[Line], page: Page) -> list[int]:
    """The indices of a page's lines that hold the ink of some others."""
    boxes = _boxes_in(lines)
    places = {line.box for line in lines if line.cell}
    return [
        at
        for at, line in enumerate(page.lines)
        if line.box in places or (_likeness(_boxes_in([line]), boxes) > 0.5).any()
    ]


def with_runs(page: Page, old: Page, runs: Sequence[range], fresh: Page) -> Page:
    """Each run goes between its old neighbours; and there, where its ink lies in the `fresh` reading."""
    done = 0
    for run in runs:
        lines = old.lines[run.start : run.stop]
        earlier = _heirs(old.lines[: run.start][-1:], page)
        later = _heirs(old.lines[run.stop :][:1], page)
        above = fresh.lines[: min(_heirs(lines, fresh), default=0)]
        at = min([max(_heirs(above, page), default=-1) + 1, *later])
        at = max(done, at, *(each + 1 for each in earlier))
        while at < len(page.lines) and page.lines[at].start is Start.BESIDE:
            at += 1
        page, done = splice_lines(page, at, at, lines), at + len(lines)
    return page
