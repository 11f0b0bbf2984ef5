"""The ruled lines of tables, forms and lined paper. The grid of squared paper is not among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Floats
from ..core.geometry import Box, box_around, transform_points
from .curves import continuations, joined, smoothed, trace_curves
from .networks import MAP_STRIDE, PageMaps

_TRACED = 0.4
_SHORTEST, _WIDEST_GAP, _WIDEST_STEP = 1.1, 0.8, 0.2  # in character sizes


@dataclass(frozen=True)
class Rules:
    """Each is a row of points, about a character apart, running rightwards or downwards."""

    level: Sequence[Floats] = ()
    upright: Sequence[Floats] = ()

    def moved(self, transform: Floats) -> Rules:
        level, upright = list[Floats](), list[Floats]()
        for rule in (*self.level, *self.upright):
            points = transform_points(rule, transform)
            run = points[-1] - points[0]
            axis = int(np.abs(run).argmax())
            (upright if axis else level).append(points if run[axis] > 0 else points[::-1])
        return Rules(level, upright)

    @cached_property
    def _upright_bounds(self) -> Floats:
        return np.array([box_around(rule) for rule in self.upright]).reshape(-1, 4).T

    def has_wall_between(self, first: Box, second: Box) -> bool:
        left, (right, y) = first.centre[0], second.centre
        lefts, tops, rights, bottoms = self._upright_bounds
        near = np.flatnonzero((lefts < right) & (rights > left) & (tops < y) & (bottoms > y))
        return any(
            left < np.interp(y, *self.upright[index].T[::-1]) < right for index in near.tolist()
        )

    def underlines(self, size: float) -> list[Box]:
        """Unlike the lines of ruled paper or of a table, they are few alike and meet no upright."""
        level = [box_around(rule) for rule in self.level]
        walls = [box_around(rule).grown(round(size / 3)) for rule in self.upright]
        widest = max((rule.width for rule in level), default=0)
        if widest > 12 * size and sum(rule.width > 0.8 * widest for rule in level) > 2:
            return []
        return [
            rule
            for rule in level
            if rule.width > 2 * size and not any(rule.intersection(wall).area for wall in walls)
        ]


def _rules_across(probabilities: Floats, size: float) -> list[Floats]:
    parts = [each for each in trace_curves(probabilities, _TRACED) if len(each.xs) > 2]
    if not parts:
        return []
    pairs = continuations(parts, np.full(len(parts), size), _WIDEST_GAP, _WIDEST_STEP)
    long = (each for each in joined(parts, pairs) if len(each.xs) > _SHORTEST * size)
    return [smoothed(each, size) * MAP_STRIDE for each in long]


def find_rules(maps: PageMaps, size: float) -> Rules:
    upright = _rules_across(maps.upright_rules.T, size / MAP_STRIDE)
    return Rules(
        _rules_across(maps.level_rules, size / MAP_STRIDE), [each[:, ::-1] for each in upright]
    )
