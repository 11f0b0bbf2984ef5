"""A page's text lines and rules, in a frame where the lines run left to right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from ..core.arrays import Floats, Picture
from ..core.geometry import Box, box_around, transform_points
from ..imaging.ink import darkness_of
from ..imaging.warping import Paper
from .rings import Ring
from .rules import Rules
from .text_lines import TextLine

SIZE = 40  # pixels that a usual character measures on a normalised page


@dataclass(frozen=True)
class NormalisedPage:
    """It holds no pixels: each line is sampled straight from the picture when it is read."""

    paper: Paper
    from_picture: Floats
    lines: Sequence[TextLine] = ()
    rules: Rules = field(default_factory=Rules)
    columns: bool = False  # the characters lie on their left side, so that columns became lines
    one_character: bool = False
    seals: Sequence[Box] = ()  # in the picture
    rings: Sequence[Ring] = ()
    outline: Floats | None = None  # of the sheet of paper, in the picture

    @property
    def direction(self) -> int:
        return self.direction_of(0)

    def direction_of(self, quarter: int) -> int:
        """In the picture, of writing that runs so many quarter turns clockwise of the page's lines."""
        middle = transform_points(np.array(self.paper.box.centre), self.from_picture)
        step = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)][quarter])
        start, end = self.to_picture(np.array([middle, middle + step]))
        return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 360

    @property
    def turns(self) -> int:
        """Anticlockwise quarter turns of the picture that set its characters upright."""
        return (round(self.direction / 90) - self.columns) % 4

    @property
    def sheet(self) -> tuple[tuple[int, int], ...]:
        """The corners, in the picture, of a rectangle round the paper that is level with its lines."""
        outline = self.paper.outline if self.outline is None else self.outline
        corners = self.to_picture(box_around(transform_points(outline, self.from_picture)).corners)
        corners = np.roll(np.rint(corners).astype(int), round(self.direction / 90), axis=0)
        return tuple(map(tuple, corners.tolist()))

    def to_picture(self, points: Floats) -> Floats:
        return transform_points(points, np.linalg.inv(self.from_picture))

    def sample(self, points: Floats, light: bool) -> Picture:
        """The picture at a grid of the normalised page's points, with its writing dark."""
        return self.paper.sample(self.to_picture(points), light)

    def nearest_line(self, box: Box) -> TextLine | None:
        def distance(line: TextLine) -> float:
            return float(np.linalg.norm(line.points - box.centre, axis=1).min())

        return min(self.lines, key=distance, default=None)

    def ink_within(self, box: Box) -> float:
        """The mean darkness under a box of the picture."""
        area, margin = self.normalised_box(box), SIZE // 2
        line, (left, top, right, bottom) = self.nearest_line(area), area.grown(margin)
        xs, ys = (
            np.linspace(left, right, min(right - left, 400)),
            np.linspace(top, bottom, min(bottom - top, 400)),
        )
        image = self.sample(np.dstack(np.meshgrid(xs, ys)), bool(line and line.light))
        darkness = darkness_of(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), margin)
        return float(darkness[margin:-margin, margin:-margin].mean())

    def normalised_box(self, box: Box) -> Box:
        """Uses the middles of the sides, so that a box does not grow on a tilted page."""
        middles = (box.corners + np.roll(box.corners, 1, axis=0)) / 2
        return box_around(transform_points(middles, self.from_picture))
