"""Tell writing from what merely got read: a table's grain, a binder's rings, a row cut off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..core.alphabet import BARE_STROKES
from ..core.geometry import enclose
from ..document.model import Omission
from ..segmentation.text_lines import OVERLOOKED
from .blocks import Block, Placed, box_of_block, gaps_in, split_at

_SURE_LINE = 0.85
_APART = 0.55  # a gap, in character sizes, that sets ink apart from its line


def _support(block: Block) -> float:
    """About how many real characters there are. Any stray stroke reads as 一 or 1."""
    letters = [each.char for each in block if each.char.written.isalnum()]
    weights = [char.confidence * (0.6 if char.text in BARE_STROKES else 1) for char in letters]
    bars = sum(
        weight for weight, char in zip(weights, letters, strict=True) if char.text in "一二三"
    )
    others = sum(weights) - bars
    return others + min(bars, 0.6 + others)


def _is_writing(block: Block) -> bool:
    """A line that the page network is sure of needs less support."""
    least = 0.25 if _is_sure(block) else 0.8 if block[0].score == OVERLOOKED else 0.55
    return _support(block) > max(least, 0.16 * sum(each.char.has_box for each in block))


def _is_entry(block: Block, row: Sequence[Block]) -> bool:
    """A table's lone 1 has next to no support of its own, but stands level with other writing."""
    digits = all(each.char.written.isdigit() and each.box.height > each.size / 2 for each in block)
    return digits and sum(map(_is_writing, row)) > 1


def _as_unreadable(block: Block) -> Iterator[Placed]:
    """One left-out box for it all, unless it is too slight to be a character."""
    box, size = box_of_block(block), block[0].size
    if any(each.char.omission is Omission.CROSSED_OUT for each in block):
        yield from (each for each in block if each.char.omission)
    elif any(min(each.box.width, each.box.height) > 0.4 * size for each in block):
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


def _is_sure(block: Block) -> bool:
    return max(each.score for each in block) > _SURE_LINE


def _was_partly_read(block: Block) -> bool:
    """Of an overlooked line; see `placing`."""
    return block[0].score == OVERLOOKED and len(block) > 1


def sifted(block: Block) -> Block:
    """A block's writing; or, if it looks like writing but cannot be read, a marked box."""
    if _is_writing(block):
        return _ends_filtered(block)
    return list(_as_unreadable(block)) if _is_sure(block) else []


def filter_noise(rows: list[list[Block]]) -> list[list[Block]]:
    """Unreadable ink keeps a marked box in the nearest line, unless it is faint and far from any."""
    writing = [
        [_ends_filtered(block) for block in row if _is_writing(block) or _is_entry(block, row)]
        for row in rows
    ]
    if not any(writing):  # a poor reading serves better than none
        return [[block for block in row if _is_sure(block)] for row in rows]
    blocks = [block for row in writing for block in row]
    area = enclose(each.box for block in blocks for each in block).grown(
        round(1.2 * blocks[0][0].size)
    )
    for block in (
        block for row in rows for block in row if not (_is_writing(block) or _is_entry(block, row))
    ):
        for stray in _as_unreadable(block):
            if _is_sure(block) or area.holds(stray.box.centre) or _was_partly_read(block):
                host = min(
                    blocks, key=lambda block: abs(block[-1].box.centre[1] - stray.box.centre[1])
                )
                host.insert(0 if stray.box.left < host[0].box.left else len(host), stray)
    return writing
