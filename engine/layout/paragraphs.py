"""Tell from where rows begin and end how they form paragraphs."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..document.model import Alignment

_NUMBERED = re.compile(
    r"[一二三四五六七八九十]{1,3}、|\d{1,2}[、.](?!\d)|（[一二三四五六七八九十\d]{1,2}）|第.{1,3}条"
)
_LABELLED = re.compile(r"\d{1,2}、|[^，。]{2,8}：")
_PAUSES, _LONGEST_VERSE = "，。、；！？", 16


class Extent(NamedTuple):
    """Where a row's text lies on the normalised page."""

    left: float
    right: float
    size: float


def begins_clause(text: str, previous: str) -> bool:
    """A row can end a paragraph and still be full; then the words give the next one away."""
    is_ended = previous.endswith(tuple("。；：.")) or re.match("[^，。]{2,4}：[^，。]*$", previous)
    return bool(_NUMBERED.match(text) or (_LABELLED.match(text) and is_ended))


def is_verse(rows: Sequence[str]) -> bool:
    """Short rows that never pause within, or that each end in a pause, were broken on purpose."""
    ends = [row.endswith(tuple(_PAUSES)) for row in rows]
    are_whole = all(ends) or not any(mark in row[:-1] for row in rows for mark in _PAUSES)
    return len(rows) > 2 and max(map(len, rows)) <= _LONGEST_VERSE and are_whole


def joins_digits(previous: str, text: str) -> bool:
    return bool(re.search(r"\d[.,]?\n[.,]?\d", f"{previous}\n{text}"))


def margins_of(extents: Sequence[Extent]) -> Extent:
    """Taken from the long rows, so that a signature or a stray mark does not set them."""
    lefts, rights, sizes = np.array(extents).T
    long = rights - lefts >= 0.6 * (rights - lefts).max()
    return Extent(
        float(np.percentile(lefts[long], 15)),
        float(np.percentile(rights[long], 75)),
        float(np.median(sizes[long])),
    )


def with_wrapped_rows(margins: Extent, extents: Sequence[Extent]) -> Extent:
    """The only long row may be indented; then the row that it wraps to shows the margin."""
    lefts = (
        lower.left for lower, flows in zip(extents[1:], flows_on(extents), strict=True) if flows
    )
    left = min(
        (each for each in lefts if each > margins.left - 4 * margins.size), default=margins.left
    )
    return margins._replace(left=left) if left < margins.left - margins.size else margins


def flows_on(extents: Sequence[Extent]) -> list[bool]:
    """For each row after the first, whether it carries on the paragraph of the row above."""
    if len(extents) < 2:
        return []
    left, right, size = margins_of(extents)
    return [
        upper.right > right - 2.3 * size
        and upper.left < left + 0.35 * (right - left)
        and lower.left < max(left, upper.left if upper.left < left + size else left) + size
        for upper, lower in pairwise(extents)
    ]


def alignment_of(extent: Extent, margins: Extent) -> tuple[Alignment, int]:
    """With the indent, in characters."""
    before, after = extent.left - margins.left, margins.right - extent.right
    width = margins.right - margins.left
    if before < max(3.2 * margins.size, 0.12 * width):
        return Alignment.LEFT, 2 if before > margins.size else 0
    if abs(before - after) < 0.22 * width:
        return Alignment.CENTRE, 0
    return (
        (Alignment.RIGHT, 0) if before > after else (Alignment.LEFT, round(before / margins.size))
    )
