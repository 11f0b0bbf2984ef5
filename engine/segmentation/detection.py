"""Run the page network on views of a picture, at scales that suit its writing."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Floats, Picture
from ..core.geometry import box_around, scaling, shifting, transform_points
from ..imaging.warping import Paper
from .networks import PageMaps, Segmenter
from .overlooked import overlooked_lines
from .rules import Rules, find_rules
from .text_lines import TextLine, find_text_lines, usual_size

BEST_SIZE = 18  # pixels, of the characters that the page network sees best
_CLEAR_SIZES = (8, 36)  # beyond these, a survey is made again at a better scale
_MOST_PIXELS = 4_000_000
_BORDER = 12  # pixels of blank paper around a view


@dataclass(frozen=True)
class Detection:
    """What the network saw in one view. Lines and rules are given in the picture's pixels."""

    view: Picture
    maps: PageMaps
    to_picture: Floats

    @classmethod
    def of(cls, paper: Paper, to_view: Floats, segmenter: Segmenter) -> Detection:
        area = box_around(transform_points(paper.outline, to_view))
        to_view = scaling(min(1, math.sqrt(_MOST_PIXELS / area.area))) @ to_view
        area = box_around(transform_points(paper.outline, to_view)).grown(_BORDER)
        maps = segmenter.page_maps(view := paper.view(to_view, area))
        return cls(view, maps, np.linalg.inv(shifting(-area.left, -area.top) @ to_view))

    def lines(self, down: bool = False) -> list[TextLine]:
        return [line.moved(self.to_picture) for line in find_text_lines(self.maps, down)]

    def overlooked(self, lines: list[TextLine]) -> list[TextLine]:
        seen = [line.moved(np.linalg.inv(self.to_picture)) for line in lines]
        found = overlooked_lines(self.view, self._rules_in_view, seen, usual_size(seen))
        return [line.moved(self.to_picture) for line in found]

    @cached_property
    def _rules_in_view(self) -> Rules:
        return find_rules(self.maps, BEST_SIZE)

    def rules(self) -> Rules:
        return self._rules_in_view.moved(self.to_picture)


def _evidence(lines: list[TextLine]) -> float:
    return sum(line.length * line.size**1.5 * line.score**6 for line in lines)


def survey(paper: Paper, scale: float, segmenter: Segmenter) -> list[TextLine]:
    """The lines of a picture whose writing is of unknown size and direction, roughly."""

    def lines_at(scale: float) -> list[TextLine]:
        return Detection.of(paper, scaling(scale), segmenter).lines()

    # Large writing in a thin pen can pass for many small characters, so a coarse view has its say.
    lines, coarse = lines_at(scale), lines_at(scale / 3)
    if _evidence(coarse) > _evidence(lines):
        lines, scale = coarse, scale / 3
    if not lines:
        return lines_at(min(1, 2.5 * scale)) if scale < 0.8 else []
    size, (smallest, largest) = usual_size(lines), _CLEAR_SIZES
    if smallest < scale * size < largest:
        return lines
    return (
        lines_at(min(2, (BEST_SIZE if scale * size > BEST_SIZE else 1.5 * smallest) / size))
        or lines
    )
