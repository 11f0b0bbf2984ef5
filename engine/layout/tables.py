"""Share characters out among the cells of tables: those with rules, and those only aligned."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise

import numpy as np

from ..core.arrays import Floats
from ..core.geometry import Box, enclose
from ..document.model import Cell
from ..document.tables import Span
from .blocks import Block, Row, box_of_block, gaps_in, is_labelled, split_at, text_of
from .grids import Grid

_NUMBER = re.compile(r"[-+￥]?[\d.,，]{1,12}%?")
_WITHIN_A_WORD, _COLUMN_GAP, _CLEAR_GAP = 0.2, 0.75, 1.6  # in character sizes


@dataclass(frozen=True)
class Place:
    """One place of a table's grid."""

    cell: Cell
    corners: Floats  # on the normalised page: the upper two, then the lower two
    blocks: Sequence[Block] = ()  # the rows of its text


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[Place]]
    box: Box


def _is_number(block: Block) -> bool:
    return bool(_NUMBER.fullmatch(text_of(block)))


def _unruled_rows(places: Sequence[Place], order: dict[int, int]) -> Iterator[list[Place]]:
    """Numbers one below another, level with rows of another cell, are entries with no rule between."""
    rows = sorted({order[id(block)] for place in places for block in place.blocks})
    cells = [place.blocks for place in places if place.blocks]
    several = [blocks for blocks in cells if len(blocks) > 1]
    if len(several) < 2 or not any(sum(map(_is_number, blocks)) > 1 for blocks in several):
        yield list(places)
        return
    for row in rows:
        yield [
            Place(
                Cell.OWN if place.cell is Cell.JOINS_ABOVE else place.cell,
                place.corners,
                [block for block in place.blocks if order[id(block)] == row],
            )
            for place in places
        ]


def _words_of(line: Block) -> list[Block]:
    """A number that is printed across a rule stays whole. Every other character is a word."""
    are_latin = [each.char.text.isascii() for each in line]
    pairs = zip(gaps_in(line), pairwise(are_latin), strict=True)
    return split_at(line, [gap > _WITHIN_A_WORD or not all(both) for gap, both in pairs])


def ruled_table(grid: Grid, rows: Sequence[Block]) -> tuple[Table, list[Block]] | None:
    """With what is left of the rows. Lined paper with margins has a grid too, but one column."""
    spans = {place: span for span in grid.spans() for place in span.places()}
    contents: dict[Span, list[Block]] = defaultdict(list)
    order, outside = dict[int, int](), list[Block]()
    for index, line in enumerate(rows):
        for span, words in groupby(
            _words_of(line), lambda word: spans.get(grid.place_of(box_of_block(word)) or (-1, -1))
        ):
            (contents[span] if span else outside).append(block := [*chain(*words)])
            order[id(block)] = index
    written = [span for span, blocks in contents.items() if any(map(text_of, blocks))]
    shared_rows = {a.row for a, b in pairwise(sorted(written)) if a.row == b.row}
    lengths = [len(block) for blocks in contents.values() for block in blocks]
    is_lined_paper = (
        len(shared_rows) < len({span.row for span in written}) / 3 and np.median(lengths) > 12
    )
    if not shared_rows or is_lined_paper:
        return None
    table: list[list[Place]] = []
    for row in range(grid.rows):
        places = []
        for column in range(grid.columns):
            cell = spans[row, column].cell_at(row, column)
            blocks = contents[spans[row, column]] if cell is Cell.OWN else []
            places.append(Place(cell, grid.corners_of(Span(row, column, 1, 1)), blocks))
        is_alone = all(spans[row, column].rows == 1 for column in range(grid.columns))
        table += _unruled_rows(places, order) if is_alone else [places]
    rest = groupby(outside, lambda block: order[id(block)])
    return Table(table, grid.box), [[each for block in row for each in block] for _, row in rest]


def _may_be_entries(row: Row | Table) -> bool:
    if isinstance(row, Table):
        return False
    chars = [each for block in row for each in block]
    wide = (gap > _CLEAR_GAP for gap in gaps_in(chars))
    has_gap = any(
        here and each.char.text not in "，。；、！？"
        for here, each in zip(wide, chars, strict=False)
    )
    return has_gap and not any(map(is_labelled, row))


def _aligned_table(rows: Sequence[Row]) -> Table | None:
    """Its columns are parted by gaps that no row crosses."""
    lines = [[each for block in row for each in block] for row in rows]
    boxes = np.array(sorted(each.box for line in lines for each in line))
    ends, size = np.maximum.accumulate(boxes[:, 2]), np.median([line[0].size for line in lines])
    gaps = np.flatnonzero(boxes[1:, 0] - ends[:-1] > _COLUMN_GAP * size)
    edges = [boxes[0, 0], *(boxes[gaps + 1, 0] + ends[gaps]) // 2, ends[-1]]
    if not len(gaps) or len(rows) + len(gaps) < 4:
        return None
    table = []
    for line in lines:
        _, top, _, bottom = box_of_block(line)
        blocks = (
            [each for each in line if a <= each.box.centre[0] < b] for a, b in pairwise(edges)
        )
        table.append(
            [
                Place(
                    Cell.OWN, Box(a, top, b, bottom).corners[[0, 1, 3, 2]], [block] if block else []
                )
                for (a, b), block in zip(pairwise(edges), blocks, strict=True)
            ]
        )
    return Table(table, enclose(map(box_of_block, lines)))


def with_aligned_tables(items: Sequence[Row | Table]) -> Iterator[Row | Table]:
    for are_entries, group in groupby(items, _may_be_entries):
        run = list(group)
        rows = [each for each in run if not isinstance(each, Table)]
        table = _aligned_table(rows) if are_entries and len(rows) > 1 else None
        yield from [table] if table else run
