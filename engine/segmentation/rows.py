"""Put a page's text lines into rows, from top to bottom."""

from collections.abc import Sequence

import numpy as np

from .text_lines import TextLine

Row = list[TextLine]
_WIDEST_STEP = 0.6  # in character sizes, between lines that stand side by side


def _step(row: Row, line: TextLine) -> float:
    """How far a line starts above or below the end of a row, in character sizes."""
    last = row[-1]
    (x, y), (next_x, next_y), size = last.points[-1], line.points[0], max(last.size, line.size)
    return abs(next_y - y) / size if next_x > x - 0.8 * size else np.inf


def _drop(upper: Row, lower: Row) -> float:
    """How far one row lies below another where they are nearest, which bending does not upset."""
    first, second = (np.concatenate([line.points for line in row]).T for row in (upper, lower))
    xs = np.linspace(max(first[0, 0], second[0, 0]), min(first[0, -1], second[0, -1]), 5)
    return float(np.mean(np.interp(xs, *second) - np.interp(xs, *first)))


def rows_of(lines: Sequence[TextLine]) -> list[Row]:
    """Lines that run another way, such as notes in the margin, come last and each alone."""
    rows: list[Row] = []
    for line in sorted(
        (each for each in lines if not each.quarter), key=lambda each: each.points[0, 0]
    ):
        steps = [_step(row, line) for row in rows]
        if min(steps, default=np.inf) < _WIDEST_STEP:
            rows[int(np.argmin(steps))].append(line)
        else:
            rows.append([line])
    ordered: list[Row] = []
    for row in sorted(rows, key=lambda row: np.mean([line.points[:, 1].mean() for line in row])):
        place = len(ordered)
        while place and _drop(ordered[place - 1], row) < 0:
            place -= 1
        ordered.insert(place, row)
    aside = sorted((each for each in lines if each.quarter), key=lambda each: each.points[0, 0])
    return ordered + [[line] for line in aside]
