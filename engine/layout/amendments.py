"""What a row holds besides its characters: blanks to fill in, and words squeezed in above it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.alphabet import is_chinese
from ..core.geometry import Box, box_around
from ..document.model import BLANK, Char
from ..segmentation.page import NormalisedPage
from .blocks import Block, Placed, box_of_block


def _is_blank(above: Box, row: Block) -> bool:
    """Whether the space over an underline is empty, and follows a label or lies before a word."""
    size = above.height
    inner = above._replace(left=above.left + size * 3 // 4, right=above.right - size * 3 // 4)
    beside = [
        each
        for each in row
        if each.char.confidence > 0.8 and abs(each.box.centre[1] - above.centre[1]) < 0.6 * size
    ]
    labelled = any(
        each.char.written in ("：", ":") and -0.5 < (above.left - each.box.right) / size < 1.5
        for each in beside
    )
    followed = any(
        is_chinese(each.char.written) and -0.8 < (each.box.left - above.right) / size < 1
        for each in beside
    )
    return (labelled or followed) and not any(each.box.intersection(inner).area for each in row)


def on_one_underline(first: Box, second: Box, underlines: Sequence[Box], size: float) -> bool:
    """Whether the gap between two characters is only the rest of a blank that was filled in."""
    return any(
        each.left < first.right + size
        and each.right > second.left - size
        and 0 < each.centre[1] - max(first.centre[1], second.centre[1]) < size
        for each in underlines
    )


def with_blanks(row: Block, underlines: Sequence[Box], normalised: NormalisedPage) -> Block:
    """Put underscores where a form's underline has no writing on it."""
    for underline in underlines if row else ():
        size = row[0].size
        above = underline._replace(top=underline.top - round(size), bottom=underline.top)
        reach = underline.grown(round(size / 2))
        # The line reader sees underscores in the free ends of a line that has been written on.
        row = [
            each for each in row if each.char.text != BLANK or not reach.holds(each.box.centre)
        ] or row
        if _is_blank(above, row):
            for part in above.sliced(max(2, round(2 * above.width / size))):
                row = [
                    *row,
                    Placed(
                        Char(BLANK, box_around(normalised.to_picture(part.corners))), part, size
                    ),
                ]
            row.sort(key=lambda each: each.box.centre[0])
    return row


def _host_of(block: Block, below: Sequence[Block]) -> Block | None:
    """The line into which this block was squeezed from above, if it is such an afterthought."""
    box = box_of_block(block)
    for host in below:
        near = [
            each.box for each in host if abs(each.box.centre[0] - box.centre[0]) < 2.5 * each.size
        ]
        if near and len(block) <= 8 and len(host) > 1.5 * len(block):
            rise = (float(np.mean([each.centre[1] for each in near])) - box.centre[1]) / host[
                0
            ].size
            if 0 < rise < (1.25 if box.height < 0.85 * host[0].size else 0.8):
                return host
    return None


def _place_in(host: Block, above: Box) -> int:
    """Under the first half of the insertion; and after a pause, if one is near."""
    point = above.left + min(above.width, 2 * host[0].size) / 2
    ends = [host[0].box.left, *(each.box.right for each in host)]
    pauses = [False, *(each.char.written in ("，", "。", "；", "、") for each in host)]
    return int(np.argmin(np.abs(np.subtract(ends, point)) - host[0].size * np.array(pauses)))


def with_insertions(rows: list[list[Block]]) -> list[list[Block]]:
    for index, row in enumerate(rows):
        below = [block for later in rows[index + 1 : index + 4] for block in later]
        for block in list(row):
            if host := _host_of(block, below):
                row.remove(block)
                place = _place_in(host, box_of_block(block))
                host[place:place] = [
                    replace(each, char=replace(each.char, doubtful=True)) for each in block
                ]
    return [row for row in rows if row]
