"""Arrange the characters of a page's text lines into its lines, paragraphs and tables."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..core.alphabet import is_chinese
from ..core.geometry import Box, box_around
from ..document.model import Cell, Char, Line, Omission, Start, box_of
from ..segmentation.page import SIZE, NormalisedPage
from ..segmentation.rows import rows_of
from ..segmentation.text_lines import TextLine
from .amendments import on_one_underline, with_blanks, with_insertions
from .blocks import (
    Block,
    Row,
    box_of_block,
    extent_of,
    gaps_in,
    is_labelled,
    split_at,
    text_of,
)
from .cell_ink import ink_in_cell
from .grids import find_grids
from .noise_filter import filter_noise, sifted
from .paragraphs import (
    Extent,
    alignment_of,
    begins_clause,
    flows_on,
    is_verse,
    joins_digits,
    margins_of,
    with_wrapped_rows,
)
from .reading_order import Item, boxes_of, regions_of
from .spelling import finish_chars
from .tables import Place, Table, ruled_table, with_aligned_tables

_BLOCK_GAP = 2.3  # in character sizes; a wider gap starts another block in the same row


def _blocks(
    row: Block, line_starts: set[int], underlines: Sequence[Box], normalised: NormalisedPage
) -> Row:
    """Split a row at wide gaps, at walls, and where another text line begins after a gap."""
    gaps = gaps_in(row)
    walled = [normalised.rules.has_wall_between(a.box, b.box) for a, b in pairwise(row)]
    squared = sum(walled) > max(3, len(row) / 2)  # composition paper walls in every character
    widest = _BLOCK_GAP + (max(0.0, float(np.median(gaps))) if len(gaps) > 3 else 0)
    blocks = split_at(
        row,
        [
            gap > (widest - 1 if id(each) in line_starts else widest) or (wall and not squared)
            for gap, wall, each in zip(gaps, walled, row[1:], strict=True)
        ],
    )
    joined = blocks[:1]
    for block in blocks[1:]:
        last = joined[-1][-1]
        if on_one_underline(last.box, block[0].box, underlines, last.size) and not is_labelled(
            block
        ):
            joined[-1] += block
        else:
            joined.append(block)
    return joined


def _cell_line(place: Place, start: Start, normalised: NormalisedPage) -> Line:
    chars: list[Char] = []
    for more in map(finish_chars, place.blocks):
        if chars and (chars[-1].text + more[0].text).isascii():
            chars.append(Char(" ", chars[-1].box.gap_to(more[0].box)))
        chars += more
    if not chars and place.cell is Cell.OWN and (ink := ink_in_cell(normalised, place.corners)):
        box = box_around(normalised.to_picture(ink.corners))
        chars = [Char("一", box, 0.0, doubtful=True, omission=Omission.UNREADABLE)]
    inner = place.corners + 0.15 * (place.corners.mean(axis=0) - place.corners)
    box = box_of(chars) if chars else box_around(normalised.to_picture(inner))
    return Line(box, tuple(chars), start, cell=place.cell)


def _extent(item: Item) -> Extent:
    if isinstance(item, Table):
        return Extent(item.box.left, item.box.right, SIZE)
    return extent_of([each for block in item for each in block])


def _as_prose(row: Row, margins: Extent, unbroken: Sequence[Extent]) -> Row:
    """A full row of a paragraph stays one line, however wide a gap its writer left.

    A block that starts beyond all the `unbroken` rows, after a wide gap, is a note in the margin.
    """
    reach = max(each.right for each in unbroken)
    if extent_of(row[-1]).left > reach + SIZE:
        return row
    left, right, _ = _extent(row)
    inked = sum(box_of_block(block).width for block in row)
    is_prose = min(right - left, 1.4 * inked) > 0.6 * (margins.right - margins.left)
    return (
        [[each for block in row for each in block]]
        if is_prose and not any(map(is_labelled, row[1:]))
        else row
    )


def _region_lines(region: Sequence[Item], normalised: NormalisedPage) -> Iterator[Line]:
    items = list(with_aligned_tables(region))
    extents = list(map(_extent, items))
    margins = with_wrapped_rows(margins_of(extents), extents)
    prose = [
        extent
        for item, extent in zip(items, extents, strict=True)
        if not isinstance(item, Table)
        and len(item) == 1
        and len(item[0]) > 9
        and not is_labelled(item[0])
    ]
    above: Line | None = None  # unless it is no part of a paragraph
    for item, extent, flows in zip(items, extents, [False, *flows_on(extents)], strict=True):
        if isinstance(item, Table):
            above = None
            for column, place in (each for row in item.rows for each in enumerate(row)):
                yield _cell_line(place, Start.BESIDE if column else Start.PARAGRAPH, normalised)
            continue
        row = _as_prose(item, margins, prose) if prose else item
        flows = (
            flows
            and len(row) == 1
            and above is not None
            and not begins_clause(text_of(row[0]), above.text)
        )
        if flows and above and joins_digits(above.text, text_of(row[0])):
            # One number wrapped, or two? The copy keeps the paper's break, and the user is asked.
            first, *rest = row[0]
            row, flows = [[replace(first, char=replace(first.char, doubtful=True)), *rest]], False
        start = Start.CONTINUES if flows else Start.PARAGRAPH
        alignment, indent = alignment_of(extent, margins)
        for chars in map(finish_chars, row):
            yield (line := Line(box_of(chars), chars, start, alignment, indent))
            start, indent, above = Start.BESIDE, 0, line if len(row) == 1 else None


def _with_verse_apart(lines: Iterable[Line]) -> Iterator[Line]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        paragraphs += [[]] * (line.start is not Start.CONTINUES)
        paragraphs[-1].append(line)
    for first, *others in paragraphs:
        if is_verse([line.text for line in (first, *others)]):
            others = [replace(each, start=Start.PARAGRAPH, indent=first.indent) for each in others]
        yield from (first, *others)


def _as_heading(row: Row) -> Row:
    """A title's characters may be spaced far apart, as in 借    条."""
    is_spaced = len(row) <= 4 and all(len(each) == 1 and is_chinese(text_of(each)) for each in row)
    return [[each for block in row for each in block]] if row and is_spaced else row


def _on_page(block: Block, normalised: NormalisedPage) -> Block:
    """A block that runs another way, as one mark at its middle: enough to find its table cell."""
    middle = normalised.normalised_box(box_of([each.char for each in block]))
    return [replace(each, box=middle) for each in block]


def arrange(
    lines: Sequence[TextLine], blocks: Sequence[Block], normalised: NormalisedPage
) -> tuple[Line, ...]:
    """There is a block for each text line. Notes that run another way come after the body."""
    block_of = {line: block for line, block in zip(lines, blocks, strict=True) if block}
    rows = [
        [each for line in row for each in block_of[line]]
        for row in rows_of(list(block_of))
        if not row[0].quarter
    ]
    turned = {line: _on_page(block, normalised) for line, block in block_of.items() if line.quarter}
    rows += turned.values()
    tables = []
    for grid in find_grids(normalised.rules):
        if found := ruled_table(grid, rows):
            tables.append(found[0])
            rows = found[1]
    outside = {id(each) for row in rows for each in row}
    notes = [
        Line(
            box_of(chars := finish_chars(kept)),
            chars,
            direction=normalised.direction_of(line.quarter),
        )
        for line, block in turned.items()
        if id(block[0]) in outside and (kept := sifted(block_of[line]))
    ]
    aside = {id(block[0]) for block in turned.values()}
    underlines, starts = (
        normalised.rules.underlines(SIZE),
        {id(block[0]) for block in block_of.values()},
    )
    body = (with_blanks(row, underlines, normalised) for row in rows if id(row[0]) not in aside)
    writing = filter_noise([_blocks(row, starts, underlines, normalised) for row in body])
    writing[:1] = map(_as_heading, writing[:1])
    items: list[Item] = [*with_insertions(writing)]
    for table in tables:
        levels = np.maximum.accumulate([boxes_of(item)[0].centre[1] for item in items])
        items.insert(bisect(levels, table.box.centre[1]), table)
    in_order = (line for region in regions_of(items) for line in _region_lines(region, normalised))
    return (*_with_verse_apart(in_order), *notes)
