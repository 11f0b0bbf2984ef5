"""Put a PDF's own text among the characters that were read, so that it is laid out with them."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..core.geometry import Box, boxes_around, transform_points, turning
from ..document.model import Char
from ..segmentation.page import SIZE, NormalisedPage
from ..segmentation.text_lines import TextLine
from .blocks import Block, Placed, box_of_block

_Entry = tuple[Char, Box, bool]  # its box on the normalised page, and whether a space precedes it


def embedded_on(chars: Sequence[Char], normalised: NormalisedPage) -> list[_Entry]:
    area, entries = normalised.paper.outline, []
    (left, top), (right, bottom) = area.min(axis=0), area.max(axis=0)
    corners = np.array([char.box.corners for char in chars]).reshape(-1, 4, 2)
    boxes = boxes_around(transform_points(corners, normalised.from_picture)) if chars else []
    spaced = [False, *(char.text == " " for char in chars)]
    for char, box, follows_space in zip(chars, boxes, spaced, strict=False):
        if char.text != " " and Box(left, top, right, bottom).holds(char.box.centre):
            entries.append((char, box, follows_space))
    return entries


def _runs(entries: Sequence[_Entry]) -> Iterator[list[_Entry]]:
    """Of characters that follow each other along one level line, in the order that the file has."""
    run: list[_Entry] = []
    for entry in entries:
        if run:
            last, box = run[-1][1], entry[1]
            size = max(0.5 * SIZE, *(each[1].height for each in (*run[-6:], entry)))
            if (
                abs(box.centre[1] - last.centre[1]) > 0.8 * size
                or not -size < box.left - last.right < 1.2 * size
            ):
                yield run
                run = []
        run.append(entry)
    yield from [run] if run else []


def _placed(run: Sequence[_Entry], size: float, quarter: int = 0) -> Block:
    turn = turning(90 * quarter)[:2, :2].T
    boxes = boxes_around(np.array([box.corners for _, box, _ in run]) @ turn)
    return [
        Placed(char, box, size, 1.0, spaced, True)
        for (char, _, spaced), box in zip(run, boxes, strict=True)
    ]


def with_embedded(
    lines: Sequence[TextLine],
    blocks: Sequence[Block],
    chars: Sequence[Char],
    normalised: NormalisedPage,
) -> tuple[list[TextLine], list[Block]]:
    """Each run of the PDF's text joins the text line that it lies on, or gets one of its own."""
    if not chars:
        return list(lines), list(blocks)
    block_of = {line: Block() for line in normalised.lines} | dict(zip(lines, blocks, strict=True))
    for run in _runs(embedded_on(chars, normalised)):
        centres = np.array([box.centre for _, box, _ in run])
        distances = [line.distances_to(centres).min() for line in normalised.lines]
        if min(distances, default=np.inf) < 0.6:
            line = normalised.lines[int(np.argmin(distances))]
        else:
            box = box_of_block(_placed(run, SIZE))
            ends = np.array([(box.left, box.centre[1]), (box.right, box.centre[1])])
            block_of[line := TextLine(ends, max(box.height, 0.5 * SIZE))] = []
        block, placed = block_of[line], _placed(run, line.size, line.quarter)
        at = sum(each.box.centre[0] < placed[0].box.centre[0] for each in block)
        end = sum(each.box.centre[0] < placed[-1].box.centre[0] for each in block)
        within = (
            sorted([*block[at:end], *placed], key=lambda each: each.box.centre[0])
            if end > at
            else placed
        )
        block_of[line] = [*block[:at], *within, *block[max(at, end) :]]
    return list(block_of), list(block_of.values())
