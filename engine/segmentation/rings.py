"""Grey and blue seals, as on a photocopy: known by their ring, and told from writing by their tone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ..core.arrays import Floats, Picture
from ..core.geometry import resized, scaling, transform_points
from ..imaging.ink import darkness_of, rectangle, typical_darkness
from ..imaging.warping import Paper
from .text_lines import TextLine

_RADII = 1.3, 7.0  # in character sizes
_ROUNDNESS = 0.9  # no hand draws a circle as true
_DARKER, _SAME_TONE = 1.25, 1.12  # times a seal's darkness
_ACROSS = np.linspace(-0.6, 0.6, 40)[:, None, None]  # character sizes


class Ring(NamedTuple):
    """In the picture."""

    centre: Floats
    radius: float
    tone: float  # the darkness of its ink


def _tone_along(paper: Paper, points: Floats, across: Floats) -> float:
    band = cv2.cvtColor(paper.sample(points + _ACROSS * across, light=False), cv2.COLOR_RGB2GRAY)
    return typical_darkness(darkness_of(band, len(band) / 2))


def find_rings(
    paper: Paper, preview: Picture, to_preview: Floats, line: TextLine
) -> Iterator[Ring]:
    """Those that are paler than the writing of this line, and so can be told from it."""
    to_preview = scaling(0.5) @ to_preview  # finer costs twice as long, and finds no more
    least, most = (round(each * line.size * to_preview[0, 0]) for each in _RADII)
    grey = resized(cv2.cvtColor(preview, cv2.COLOR_RGB2GRAY), 0.5)
    circles = cv2.HoughCircles(
        grey, cv2.HOUGH_GRADIENT_ALT, 1, least + 1, None, 200, _ROUNDNESS, least, most
    )
    if circles is None:
        return
    course = cv2.resize(line.points, (2, round(30 * line.length) + 2))
    writing = _tone_along(paper, course, line.to_level[1, :2] * line.size)
    angles = np.linspace(0, 2 * np.pi, 300)
    spokes = np.column_stack([np.cos(angles), np.sin(angles)])
    for circle in circles[0].astype(float):
        centre = transform_points(circle[:2], np.linalg.inv(to_preview))
        radius = circle[2] / to_preview[0, 0]
        tone = _tone_along(paper, centre + radius * spokes, spokes * line.size / 2)
        if writing > _DARKER * tone:
            yield Ring(centre, 1.06 * radius, tone)


def without_rings(darkness: Picture, places: Floats, rings: Sequence[Ring]) -> Picture:
    """Within each, strokes of its own tone go, and darker ones stay."""
    strokes = cv2.dilate(cv2.cvtColor(darkness, cv2.COLOR_RGB2GRAY), rectangle(3, 3))
    for centre, radius, tone in rings:
        within = np.linalg.norm(places - centre, axis=-1) < radius
        darkness = darkness * ~(within & (strokes < _SAME_TONE * tone))[..., None]
    return darkness
