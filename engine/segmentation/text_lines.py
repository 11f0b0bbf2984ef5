"""Text lines, as the page network's maps show them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from ..core.arrays import Floats
from ..core.geometry import scaling, transform_points, turning
from .curves import Curve, continuations, joined, smoothed, trace_curves
from .networks import MAP_STRIDE, PageMaps

OVERLOOKED = 0.0  # the score of a line that was found by its ink alone
_TRACED, _SEEN = 0.3, 0.55  # a line is followed at the first probability if it reaches the second
_WIDEST_GAP, _WIDEST_STEP = 2.3, 0.45  # in character sizes, between the parts of one line
_RULED = 0.5
_UNLIKE_SIZES = 1.5
_MARGIN = 1.1  # in character sizes; a line's last mark may lie beyond its centre line
_SHORTEST_COLUMN = 1.7  # in character sizes; a lone character is not taken to run down
_MOST_SHEAR = 14  # degrees; a steeper line is turned level, not sheared


@dataclass(frozen=True, eq=False)
class TextLine:
    points: Floats  # of its centre line, in the order of reading
    size: float  # the height of its characters
    score: float = 1.0  # how sure the page network is of it
    light: bool = False  # light writing on a dark ground
    columns: bool = False  # its characters lie on their left side, as those of a column do
    cut_off: bool = False  # by the picture's edge, along its length
    margins: tuple[float, float] = (0.0, 0.0)  # the room before and after it that is its own

    @cached_property
    def direction(self) -> float:
        """In degrees clockwise from rightwards."""
        x, y = self.points[-1] - self.points[0]
        return math.degrees(math.atan2(y, x))

    @property
    def quarter(self) -> int:
        return round(self.direction / 90) % 4

    @property
    def length(self) -> float:
        """In character sizes."""
        return float(np.linalg.norm(self.points[-1] - self.points[0])) / self.size

    @property
    def is_steep(self) -> bool:
        return abs((self.direction + 45) % 90 - 45) > _MOST_SHEAR and self.length > 3

    @cached_property
    def to_level(self) -> Floats:
        """The turn after which it runs rightwards."""
        return turning(self.direction if self.is_steep else 90 * self.quarter)

    def moved(self, transform: Floats) -> TextLine:
        square = self.points[len(self.points) // 2] + np.array([[0, 0], [1, 0], [0, 1]])
        sides = np.diff(transform_points(square, transform), axis=0)
        scale = math.sqrt(abs(np.linalg.det(sides)))
        margins = self.margins[0] * scale, self.margins[1] * scale
        points = transform_points(self.points, transform)
        return replace(self, points=points, size=self.size * scale, margins=margins)

    def reversed(self) -> TextLine:
        return replace(self, points=self.points[::-1], margins=self.margins[::-1])

    def distances_to(self, points: Floats) -> Floats:
        """From the centre line, in character sizes; infinite beyond its ends."""
        (along, middles), (xs, ys) = (
            transform_points(each, self.to_level).T for each in (self.points, points)
        )
        return np.abs(np.interp(xs, along, middles, np.inf, np.inf) - ys) / self.size


def usual_size(lines: Sequence[TextLine]) -> float:
    weights = [line.score * line.length * math.sqrt(line.size) for line in lines]
    sizes = [line.size for line in lines]
    return float(np.percentile(sizes, 50, weights=weights, method="inverted_cdf"))


def steadied(line: TextLine, usual: float) -> TextLine:
    """A short line says little about its size, so one near the page's usual size is drawn to that."""
    if not 1 / _UNLIKE_SIZES < line.size / usual < _UNLIKE_SIZES:
        return line
    return replace(line, size=usual * (line.size / usual) ** (line.length / (line.length + 1.5)))


def _mean(curve: Curve, values: Floats) -> float:
    weights = np.square(curve.strengths)
    return float(curve.sample(values) @ weights / weights.sum())


def _free_run(walls: Floats, point: Floats, step: int, reach: float) -> float:
    """How far one can go along a row of the map without meeting a rule."""
    xs = np.clip(point[0] + step * np.arange(math.ceil(reach)), 0, walls.shape[1] - 1).astype(int)
    met = np.flatnonzero(walls[int(np.clip(point[1], 0, len(walls) - 1)), xs] > _RULED)
    return float(met[0]) if len(met) else reach


def _lines_across(maps: PageMaps, widest_gap: float) -> list[TextLine]:
    """In the maps' own pixels."""
    centres, walls, light, log_sizes = maps.across, maps.upright_rules, maps.light, maps.log_sizes

    def size_of(curve: Curve) -> float:
        return math.exp(_mean(curve, log_sizes)) / MAP_STRIDE

    def belong_together(first: int, second: int) -> bool:
        end = np.array([parts[first].xs[-1], parts[first].ys[-1]])
        gap = float(parts[second].xs[0] - end[0])
        small, large = sorted(sizes[[first, second]])
        alike = large < _UNLIKE_SIZES * small or gap < 0.3 * small
        return alike and _free_run(walls, end, 1, gap) == gap

    traced = ((each, size_of(each)) for each in trace_curves(centres, _TRACED))
    if not (sized := [(each, size) for each, size in traced if len(each.xs) > 0.15 * size]):
        return []
    parts, sizes = [each for each, _ in sized], np.array([size for _, size in sized])
    pairs = continuations(parts, sizes, widest_gap, _WIDEST_STEP)
    lines = []
    for curve in joined(parts, [each for each in pairs if belong_together(*each)]):
        if curve.strengths.max() > _SEEN:
            points = smoothed(curve, size := size_of(curve))
            before, after = (
                _free_run(walls, points[end], step, _MARGIN * size)
                for end, step in ((0, -1), (-1, 1))
            )
            score, is_light = float(np.percentile(curve.strengths, 70)), _mean(curve, light) > 0.5
            lines.append(TextLine(points, size, score, is_light, margins=(before, after)))
    return lines


def _distinct(lines: list[TextLine]) -> list[TextLine]:
    """Drop each line that lies mostly within stronger ones."""
    if not lines:
        return []
    lines = sorted(lines, key=lambda line: -line.score * line.size * (line.length + 1))
    points = np.concatenate([line.points for line in lines])
    ends = np.cumsum([len(line.points) for line in lines])
    sizes = np.repeat([line.size for line in lines], np.diff(ends, prepend=0))
    covered, kept = np.zeros(len(points), bool), []
    for line, end in zip(lines, ends.tolist(), strict=True):
        if covered[end - len(line.points) : end].mean() < 0.5:
            kept.append(line)
            covered |= line.distances_to(points) < 0.45 + 0.3 * np.minimum(sizes / line.size, 1)
    return kept


def _sharing_margins(lines: list[TextLine]) -> list[TextLine]:
    """Two lines that stand end to end get half of the gap each."""
    tips = np.array([line.points[[0, -1]] for line in lines]).reshape(-1, 2)
    sizes = np.repeat([line.size for line in lines], 2)
    shared = []
    for index, line in enumerate(lines):
        xs, ys = transform_points(tips, line.to_level).T
        margins = []
        for own, step, margin in zip(
            (2 * index, 2 * index + 1), (-1, 1), line.margins, strict=True
        ):
            gaps = (xs - xs[own]) * step
            facing = np.abs(ys - ys[own]) < 0.5 * np.maximum(sizes, line.size)
            facing &= (gaps > -line.size) & (np.arange(len(tips)) % 2 != own % 2)
            facing[own ^ 1] = False
            margins.append(min(margin, gaps[facing].min(initial=np.inf) / 2))
        shared.append(replace(line, margins=(margins[0], margins[1])))
    return shared


def _along(line: TextLine, plane: Floats) -> Floats:
    xs = np.arange(int(line.points[0, 0]), int(line.points[-1, 0]))
    return plane[np.interp(xs, *line.points.T).clip(0, len(plane) - 1).astype(int), xs]


def find_text_lines(maps: PageMaps, down: bool = False) -> list[TextLine]:
    """In the picture's pixels, running rightwards or downwards; `down` says which is usual."""
    swap, to_picture = np.eye(3)[[1, 0, 2]], scaling(MAP_STRIDE)
    maps, to_picture = (maps.transposed(), to_picture @ swap) if down else (maps, to_picture)
    # The odds of running across, were running down ruled out.
    centres, lines = maps.across / (1 - 0.8 * maps.down), []
    for line in _lines_across(maps.transposed(), _WIDEST_STEP):
        rival = _along(line, maps.across.T)
        if rival.max() > _TRACED and _along(line, maps.level_rules.T).max() > _RULED:
            continue  # the cells of a table's column
        if line.length > 2 * _SHORTEST_COLUMN and rival.mean() < _TRACED:
            # Its characters are not to be joined to the lines beside it.
            points = line.points[:, ::-1].astype(np.int32)
            cv2.polylines(centres, [points], False, 0, math.ceil(1.3 * line.size))
        if line.length < _SHORTEST_COLUMN:
            points = line.points.mean(axis=0) + np.array([[0, -0.5], [0, 0.5]]) * line.size
            line = replace(line, points=points, score=0.8 * line.score)
        lines.append(line.moved(swap))
    lines += _lines_across(replace(maps, across=centres), _WIDEST_GAP)
    return [line.moved(to_picture) for line in _sharing_margins(_distinct(lines))]
