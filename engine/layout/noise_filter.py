"""Tell writing from what merely got read: a table's grain, a binder's rings, a row cut off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ..core.geometry import Box, enclose
from ..document.model import Char, Omission
from .paragraphs import Extent, margins_of

_APART = 0.55  # a gap, in character sizes, that sets ink apart from its line


@dataclass(frozen=True)
class Placed:
    char: Char
    box: Box  # on the normalised page
    size: float  # of its row's characters


Block = list[Placed]


def extent_of(block: Block) -> Extent:
    written = [each for each in block if not each.char.omission] or block
    return Extent(written[0].box.left, written[-1].box.right, written[0].size)


def gaps_in(block: Block) -> list[float]:
    return [(second.box.left - first.box.right) / first.size for first, second in pairwise(block)]


def split_at(block: Block, breaks: Sequence[bool]) -> list[Block]:
    starts = [0, *(index for index, here in enumerate(breaks, start=1) if here), len(block)]
    return [block[start:end] for start, end in pairwise(starts) if end > start]


def _support(block: Block) -> float:
    """About how many real characters there are. Any stray stroke reads as 一 or 1."""
    letters = [each.char for each in block if each.char.written.isalnum()]
    bars = sum(0.6 * char.confidence for char in letters if char.text in "一二三")
    others = sum(
        char.confidence * (0.6 if char.text in "1Il丨" else 1)
        for char in letters
        if char.text not in "一二三"
    )
    return others + min(bars, 0.6 + others)


def _is_writing(block: Block) -> bool:
    return _support(block) > max(0.55, 0.16 * sum(each.char.has_box for each in block))


def _as_unreadable(block: Block) -> Iterator[Placed]:
    """One left-out box for it all, unless it is too slight to be a character."""
    box, size = enclose(each.box for each in block), block[0].size
    if any(min(each.box.width, each.box.height) > 0.4 * size for each in block):
        largest = max(block, key=lambda each: each.box.area).char
        char = replace(
            largest,
            box=enclose(each.char.box for each in block),
            omission=Omission.UNREADABLE,
            doubtful=True,
        )
        yield Placed(char, box, size)


def _ends_filtered(block: Block) -> Block:
    """Poorly read ink that stands apart at either end of a line is left out of its text."""
    groups = split_at(block, [gap > _APART for gap in gaps_in(block)])
    sound = [
        at
        for at, group in enumerate(groups)
        if _support(group) > 0.3
        or any(each.char.confidence > 0.6 and not each.char.omission for each in group)
        or (at > 0 and len(group) == 1 and group[0].char.written in ("，", "。", "；", "："))
    ]
    if not sound:
        return block
    kept = (
        group if sound[0] <= at <= sound[-1] else _as_unreadable(group)
        for at, group in enumerate(groups)
    )
    return [each for group in kept for each in group]


def filter_noise(rows: list[list[Block]]) -> list[list[Block]]:
    """Unreadable ink keeps a marked box where it lies among the writing, and is dropped elsewhere."""
    writing = [[_ends_filtered(block) for block in row if _is_writing(block)] for row in rows]
    if not any(writing):  # a poor reading serves better than none
        return [
            [block for block in row if any(each.char.written.isalnum() for each in block)]
            for row in rows
        ]
    left, right, size = margins_of(
        [extent_of([each for block in row for each in block]) for row in writing if row]
    )
    blocks = [block for row in writing for block in row]
    area = enclose(each.box for block in blocks for each in block if not each.char.omission)
    area = Box(
        round(min(area.left, left) - 1.2 * size),
        area.top,
        round(max(area.right, right) + 1.2 * size),
        area.bottom + round(3 * size),
    )
    for block in blocks:
        block[:] = [
            each
            for each in block
            if each.char.omission is not Omission.UNREADABLE or area.holds(each.box.centre)
        ]
    for stray in (
        each
        for row in rows
        for block in row
        if not _is_writing(block)
        for each in _as_unreadable(block)
    ):
        if area.holds(stray.box.centre):
            host = min(blocks, key=lambda block: abs(block[-1].box.centre[1] - stray.box.centre[1]))
            host.insert(0 if stray.box.left < host[0].box.left else len(host), stray)
    return writing
