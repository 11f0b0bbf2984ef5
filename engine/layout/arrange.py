"""Arrange the characters of each row into the lines of a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

import numpy as np

from ..core.alphabet import is_chinese
from ..core.geometry import Box, box_around, enclose
from ..document.model import BLANK, Char, Line, Start, box_of
from ..language.conventions import conventional
from ..language.numerals import NUMERALS
from ..segmentation.page import NormalisedPage
from .noise_filter import Block, Placed, extent_of, filter_noise, gaps_in, split_at
from .number_marks import with_number_marks
from .paragraphs import alignment_of, begins_clause, flows_on, margins_of

_BLOCK_GAP = 2.3  # in character sizes; a wider gap starts another block in the same row
_NUMBER_GAP = 0.4  # beyond a word's gap, since a 1 leaves much room on both sides


def _blocks(row: Block, normalised: NormalisedPage) -> list[Block]:
    """Split a row at wide gaps and at the walls of a table."""
    gaps = gaps_in(row)
    walled = [normalised.has_wall_between(first.box, second.box) for first, second in pairwise(row)]
    squared = sum(walled) > max(3, len(row) / 2)  # composition paper walls in every character
    widest = _BLOCK_GAP + (max(0.0, float(np.median(gaps))) if len(gaps) > 3 else 0)
    return split_at(
        row,
        [gap > widest or (wall and not squared) for gap, wall in zip(gaps, walled, strict=True)],
    )


def _is_blank(above: Box, row: Block) -> bool:
    """Whether the space over an underline is empty, and follows a label or lies before a word."""
    size = above.height
    inner = above._replace(left=above.left + size // 3, right=above.right - size // 3)
    beside = [
        each
        for each in row
        if each.char.confidence > 0.8 and abs(each.box.centre[1] - above.centre[1]) < 0.6 * size
    ]
    labelled = any(
        each.char.written == "：" and -0.5 < (above.left - each.box.right) / size < 1.5
        for each in beside
    )
    followed = any(
        is_chinese(each.char.written) and -0.5 < (each.box.left - above.right) / size < 1
        for each in beside
    )
    return (labelled or followed) and not any(each.box.intersection(inner).area for each in row)


def _with_blanks(row: Block, normalised: NormalisedPage) -> Block:
    """Put underscores where a form's underline has no writing on it."""
    for underline in normalised.underlines if row else ():
        size = row[0].size
        above = underline._replace(top=underline.top - round(size), bottom=underline.top)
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
    box = enclose(each.box for each in block)
    for host in below:
        near = [
            each.box for each in host if abs(each.box.centre[0] - box.centre[0]) < 2.5 * each.size
        ]
        if near and len(block) <= 8 and len(host) > 1.5 * len(block):
            rise = (float(np.mean([each.centre[1] for each in near])) - box.centre[1]) / host[
                0
            ].size
            if 0 < rise < 1.25 and box.height < 0.85 * host[0].size:
                return host
    return None


def _with_insertions(rows: list[list[Block]]) -> list[list[Block]]:
    for index, row in enumerate(rows):
        below = [block for later in rows[index + 1 : index + 4] for block in later]
        for block in list(row):
            if host := _host_of(block, below):
                row.remove(block)
                point = (
                    block[0].box.left
                    + min(block[-1].box.right - block[0].box.left, 1.5 * block[0].size) / 2
                )
                place = sum(each.box.centre[0] < point for each in host)
                host[place:place] = [
                    replace(each, char=replace(each.char, doubtful=True)) for each in block
                ]
    return [row for row in rows if row]


def _spaces_in(chars: list[Char], gaps: list[float]) -> Iterator[int]:
    """Between English words, between numbers, and where Chinese leaves a character's room."""
    latin = [char.text.isascii() and char.has_box and not char.omission for char in chars]
    within_words = [gap for gap, pair in zip(gaps, pairwise(latin), strict=True) if all(pair)]
    word_gap = max(0.22, median(within_words or [0]) + 0.18)
    wide_gap = 1.1 + median(gaps or [0])
    for index, gap in enumerate(gaps, start=1):
        first, second = chars[index - 1], chars[index]
        if latin[index - 1] and latin[index] and (first.text.isalpha() or second.text.isalpha()):
            if second.text.isalnum() and gap > word_gap:
                yield index
        elif first.written.isdecimal() and second.written.isdecimal():
            if gap > word_gap + _NUMBER_GAP:
                yield index
        elif is_chinese(first.written) and gap > wide_gap and not second.omission:
            yield index


def finish_chars(block: Block) -> tuple[Char, ...]:
    """Apply typing conventions and spaces, and mark a crossing-out within a number."""
    spelt = iter(conventional("".join(each.char.written for each in block)))
    chars = [
        each.char if each.char.omission else replace(each.char, text=next(spelt)) for each in block
    ]
    if block:
        chars = with_number_marks(chars, [each.box for each in block], block[0].size)
    for index in (index for index, char in enumerate(chars) if char.omission):
        around = [at for at in (index - 1, index + 1) if 0 <= at < len(chars)]
        # Lost ink beside a numeral may change an amount, so the numerals are put up for a look too.
        if numerals := [at for at in around if chars[at].written in NUMERALS]:
            for at in (index, *numerals):
                chars[at] = replace(chars[at], doubtful=True)
    for index in reversed(list(_spaces_in(chars, gaps_in(block)))):
        chars.insert(index, Char(" ", chars[index - 1].box.gap_to(chars[index].box)))
    return tuple(chars)


def arrange(rows: Sequence[Block], normalised: NormalisedPage) -> tuple[Line, ...]:
    kept = _with_insertions(
        filter_noise([_blocks(_with_blanks(row, normalised), normalised) for row in rows])
    )
    if not kept:
        return ()
    extents = [extent_of([each for block in row for each in block]) for row in kept]
    margins = margins_of(extents)
    lines: list[Line] = []
    for index, (row, flows) in enumerate(zip(kept, [False, *flows_on(extents)], strict=True)):
        opening = "".join(each.char.written for each in row[0])
        flows = flows and not begins_clause(opening, lines[-1].text)
        start = (
            Start.CONTINUES if flows and len(row) == len(kept[index - 1]) == 1 else Start.PARAGRAPH
        )
        alignment, indent = alignment_of(extents[index], margins)
        for block in row:
            chars = finish_chars(block)
            lines.append(Line(box_of(chars), chars, start, alignment, indent))
            start, indent = Start.BESIDE, 0
    return tuple(lines)
