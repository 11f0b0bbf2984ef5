"""From a page's rules to the grids of its tables, which may be bent or lack an outer frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..core.arrays import Floats, Mask
from ..core.geometry import Box, box_around
from ..document.tables import Span
from ..segmentation.page import SIZE
from ..segmentation.rules import Rules

_SAME_BORDER, _REACH, _OVERHANG = 0.45 * SIZE, 0.6 * SIZE, 1.5 * SIZE
_BEYOND_RULES, _WIDEST_BREAK = 5 * SIZE, 9 * SIZE
_SQUARE = 2.2 * SIZE  # a narrower column holds one character


@dataclass(frozen=True)
class _Border:
    """The rules along one line of a grid. Points are (along, across), whichever way it runs."""

    pieces: tuple[Floats, ...]
    points: Floats
    is_drawn: bool = True

    @classmethod
    def of(cls, *pieces: Floats, is_drawn: bool = True) -> _Border:
        points = np.concatenate(pieces)
        return cls(pieces, points[points[:, 0].argsort()], is_drawn)

    def at(self, along: float) -> float:
        return float(np.interp(along, *self.points.T))

    def gap_to(self, other: _Border) -> float:
        """Where the two are nearest along their way, which bending does not upset."""
        along = (
            max(self.points[0, 0], other.points[0, 0])
            + min(self.points[-1, 0], other.points[-1, 0])
        ) / 2
        return other.at(along) - self.at(along)

    def covers(self, start: float, end: float) -> bool:
        drawn = sum(max(0, min(end, each[-1, 0]) - max(start, each[0, 0])) for each in self.pieces)
        return bool(drawn > 0.5 * (end - start))


def _crossing(level: _Border, upright: _Border) -> tuple[float, float]:
    y = level.at(upright.at(level.at(float(upright.points[0, 1]))))
    return upright.at(y), y


def _meet(level: _Border, upright: _Border) -> bool:
    return all(
        border.points[0, 0] - _REACH < along < border.points[-1, 0] + _REACH
        for border, along in zip((level, upright), _crossing(level, upright), strict=True)
    )


def _mended(rules: Sequence[_Border], crossing: Sequence[_Border]) -> list[_Border]:
    """A rule gets lost where text touches it. Its parts then face each other with loose ends."""

    def is_loose(tip: Floats) -> bool:
        return all(abs(each.at(tip[1]) - tip[0]) > _REACH for each in crossing)

    mended: list[_Border] = []
    for rule in sorted(rules, key=lambda each: each.points[0, 0]):
        start = rule.points[0]
        for index, end in enumerate(each.points[-1] for each in mended):
            along, across = start - end
            faces = 0 < along < _WIDEST_BREAK and abs(across) < _SAME_BORDER
            if faces and is_loose(start) and is_loose(end):
                mended[index] = _Border.of(np.vstack([mended[index].points, rule.points]))
                break
        else:
            mended.append(rule)
    return mended


def _groups(meetings: Mask) -> Iterator[tuple[Mask, Mask]]:
    """The level and upright rules that hang together."""
    free = np.asarray(meetings.any(axis=1))
    while free.any():
        level, grown = np.zeros_like(free), np.arange(len(free)) == free.argmax()
        while (grown != level).any():
            level, upright = grown, meetings[grown].any(axis=0)
            grown = meetings[:, upright].any(axis=1)
        free &= ~level
        yield level, upright


def _borders(rules: Sequence[_Border], crossing: Sequence[_Border]) -> list[_Border]:
    """In order; with one more on each side where the `crossing` rules run on beyond the last."""
    borders: list[_Border] = []
    for rule in sorted(rules, key=lambda each: -np.ptp(each.points[:, 0])):
        gaps = [each.gap_to(rule) for each in borders]
        if gaps and abs(gaps[nearest := int(np.abs(gaps).argmin())]) < _SAME_BORDER:
            borders[nearest] = _Border.of(*borders[nearest].pieces, rule.points)
        else:
            borders.insert(sum(gap > 0 for gap in gaps), rule)
    for end, sign in ((0, -1), (-1, 1)):
        tips = np.array([each.points[end, ::-1] for each in crossing])
        beyond = tips[
            [sign * (across - borders[end].at(along)) > _OVERHANG for along, across in tips]
        ]
        if len(beyond) > max(1, len(crossing) / 2):
            borders.insert(end and len(borders), _Border.of(beyond, is_drawn=False))
    return borders


class Grid:
    def __init__(self, level: Sequence[_Border], upright: Sequence[_Border]) -> None:
        self._level, self._upright = _borders(level, upright), _borders(upright, level)
        self._corners = np.array([[_crossing(a, b) for b in self._upright] for a in self._level])
        self.rows, self.columns = len(self._level) - 1, len(self._upright) - 1
        self.box = box_around(self._corners.reshape(-1, 2))

    @property
    def is_squared_paper(self) -> bool:
        widths = np.diff(self._corners[0, :, 0])
        return self.columns > 7 and bool(np.mean(widths < _SQUARE) > 0.85)

    def place_of(self, box: Box) -> tuple[int, int] | None:
        x, y = box.centre
        if not self.box.grown(round(_BEYOND_RULES)).holds((x, y)):
            return None
        row = sum(each.at(x) < y for each in self._level) - 1
        sides = [each.at(y) for each in self._upright]
        # On an open side, the rules may stop short of the text.
        sides[0] -= _BEYOND_RULES * (not self._upright[0].is_drawn)
        sides[-1] += _BEYOND_RULES * (not self._upright[-1].is_drawn)
        column = sum(side < x for side in sides) - 1
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None

    def corners_of(self, span: Span) -> Floats:
        """The upper two, then the lower two."""
        places = np.ix_([span.row, span.row + span.rows], [span.column, span.column + span.columns])
        return self._corners[places].reshape(4, 2)

    def spans(self) -> list[Span]:
        """Places with no rule between them are one cell, as far as that makes a rectangle."""
        xs, ys = np.moveaxis(self._corners, -1, 0)
        open_left = np.array(
            [
                [not each.covers(*side) for side in pairwise(ys[:, at])]
                for at, each in enumerate(self._upright)
            ]
        ).T
        open_above = np.array(
            [
                [not each.covers(*side) for side in pairwise(xs[at])]
                for at, each in enumerate(self._level)
            ]
        )
        spans, free = [], np.ones((self.rows, self.columns), bool)
        for row, column in (each for each in np.ndindex(free.shape) if free[each]):
            right, bottom = column + 1, row + 1
            while right < self.columns and free[row, right] and open_left[row, right]:
                right += 1
            while (
                bottom < self.rows
                and open_above[bottom, column:right].all()
                and open_left[bottom, column + 1 : right].all()
            ):
                bottom += 1
            free[row:bottom, column:right] = False
            spans.append(Span(row, column, bottom - row, right - column))
        return spans


def find_grids(rules: Rules) -> list[Grid]:
    level = [_Border.of(each) for each in rules.level]
    upright = [_Border.of(each[:, ::-1]) for each in rules.upright]
    if min(len(level), len(upright)) < 2:
        return []
    level = _mended(level, upright)
    meetings = np.array([[_meet(a, b) for b in upright] for a in level])
    # A blank's underline, or a character's long stroke, may touch one wall; a border joins two.
    meetings &= (meetings.sum(axis=1, keepdims=True) > 1) & (meetings.sum(axis=0) > 1)
    grids = (
        Grid([level[at] for at in np.flatnonzero(a)], [upright[at] for at in np.flatnonzero(b)])
        for a, b in _groups(meetings)
    )
    return [grid for grid in grids if grid.rows and grid.columns > 1 and not grid.is_squared_paper]
