"""A page's ink, made ready for reading."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ink
from ..core.geometry import Box, box_around, transform_points

SIZE = 40  # pixels that a usual character measures on a normalised page


@dataclass(frozen=True)
class NormalisedPage:
    """A page's ink with its lines running left to right."""

    ink: Ink  # strokes alone
    soft_ink: Ink  # before faint marks were dropped
    from_picture: Floats
    size: float = SIZE
    columns: bool = False  # the characters lie on their left side, so that columns became lines
    one_character: bool = False
    seals: Sequence[Box] = ()  # in the picture
    underlines: Sequence[Box] = ()
    walls: Ink | None = None  # where upright rules were
    outline: Floats | None = None  # of the paper, in the picture

    @property
    def direction(self) -> int:
        middle = np.array(self.ink.shape[::-1]) / 2
        start, end = self.to_picture(np.array([middle, middle + np.array([1, 0])]))
        return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 360

    @property
    def turns(self) -> int:
        """Anticlockwise quarter turns of the picture that set its characters upright."""
        return (round(self.direction / 90) - self.columns) % 4

    def to_picture(self, points: Floats) -> Floats:
        return transform_points(points, np.linalg.inv(self.from_picture))

    def has_wall_between(self, first: Box, second: Box) -> bool:
        if self.walls is None:
            return False
        row = int(np.clip(second.centre[1], 0, len(self.walls) - 1))
        return bool(self.walls[row, max(0, first.right - 2) : max(0, second.left + 2)].any())

    def ink_within(self, box: Box) -> float:
        """The mean darkness under a box of the picture."""
        left, top, right, bottom = (max(0, side) for side in self.normalised_box(box))
        inside = self.ink[top:bottom, left:right]
        return float(inside.mean()) if inside.size else 0.0

    def normalised_box(self, box: Box) -> Box:
        """Uses the middles of the sides, so that a box does not grow on a tilted page."""
        middles = (box.corners + np.roll(box.corners, 1, axis=0)) / 2
        return box_around(transform_points(middles, self.from_picture))
