"""Part a page into regions that are read one after the other: columns, facing pages, two sheets."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..core.geometry import Box
from .blocks import Row, box_of_block, is_labelled, text_of
from .tables import Table

Item = Row | Table
_PROSE_LENGTH = 9  # characters; a line of verse, or an entry in a table, is shorter


def boxes_of(item: Item) -> list[Box]:
    return [item.box] if isinstance(item, Table) else list(map(box_of_block, item))


def _side(items: Sequence[Item], gutter: float, is_left: bool) -> list[Item]:
    side: list[Item] = []
    for item in items:
        wanted = [(box.right <= gutter) == is_left for box in boxes_of(item)]
        if isinstance(item, Table):
            side += [item] * wanted[0]
        elif any(wanted):
            side.append([block for block, here in zip(item, wanted, strict=True) if here])
    return side


def _prose_in(items: Sequence[Item]) -> int:
    """Lines of it. Signature blocks also stand side by side, and are read across."""
    return sum(
        2
        if isinstance(item, Table)
        else any(
            sum(not each.isdigit() for each in text_of(block)) >= _PROSE_LENGTH
            and not is_labelled(block)
            for block in item
        )
        for item in items
    )


def _gutters(items: Sequence[Item]) -> set[float]:
    """Places that some gap might run down through, also where the rows of two pages are not level."""
    boxes = sorted(box for item in items for box in boxes_of(item))
    return {
        later.left - 0.5 for earlier, later in pairwise(boxes) if later.left - earlier.left > 20
    }


def _parted_runs(items: Sequence[Item]) -> Iterator[tuple[int, int, int, float]]:
    """Each run of rows with prose on both sides of one gap: its prose, start, end and the gap."""
    boxes = list(map(boxes_of, items))
    for gutter in _gutters(items):
        crossed = [any(box.left < gutter < box.right for box in each) for each in boxes]
        for is_crossed, group in groupby(range(len(items)), crossed.__getitem__):
            start, *others = group
            if not is_crossed and others:
                run = items[start : others[-1] + 1]
                fewer, more = sorted(_prose_in(_side(run, gutter, each)) for each in (True, False))
                if fewer > 1 and more > 2:
                    yield fewer + more, start, others[-1] + 1, gutter


def regions_of(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """The items are in order from top to bottom."""
    if (best := max(_parted_runs(items), default=None)) is None:
        yield from [items] if items else []
        return
    _, start, end, gutter = best
    columns = (_side(items[start:end], gutter, is_left) for is_left in (True, False))
    for part in (items[:start], *columns, items[end:]):
        yield from regions_of(part)
