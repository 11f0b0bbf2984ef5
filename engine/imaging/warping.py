"""Resample pictures through transforms that act on pixel corners."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..core.arrays import Floats, Picture
from ..core.geometry import Box, box_around, resized, scaling, shifting, transform_points
from .scans import Scan

_WIDEST_SAMPLE = 4096  # columns at a time; OpenCV cannot remap more than 32,767


def _quantile(colours: Picture, share: float) -> list[float]:
    return np.sort(colours, axis=0, kind="stable")[int(share * len(colours))].tolist()


@dataclass(frozen=True)
class Paper:
    """The part of a picture that is read. All beyond it is seen as blank paper.

    Repeating the edge would make a tight crop's strokes look like shadow.
    """

    scan: Scan
    corners: Floats | None = None  # of its outline, if that is not the whole picture
    top: int = 0  # of the scan in the picture, where it is one band of a long screenshot

    @property
    def box(self) -> Box:
        return Box(0, self.top, self.scan.width, self.top + self.scan.height)

    @property
    def outline(self) -> Floats:
        return self.box.corners if self.corners is None else self.corners

    def _part(self, points: Floats, scale: float) -> tuple[Picture, Floats]:
        """What lies around some points, fine enough for `scale`; and the transform to it."""
        level = self.scan.level_for(scale / 1.4) if scale < 0.6 else 0
        source, to_level = self.scan.level(level), scaling(0.5**level) @ shifting(0, -self.top)
        area = (
            box_around(transform_points(points, to_level)).grown(3).intersection(whole_of(source))
        )
        area = area if area.area else Box(0, 0, 1, 1)
        part = source[area.top : area.bottom, area.left : area.right]
        to_part = shifting(-area.left, -area.top) @ to_level
        return part, to_part

    def _blanked(self, part: Picture, to_part: Floats, share: float) -> tuple[Picture, list[float]]:
        """With paper beyond the corners; and its colour, taken as that quantile of what is within."""
        step = max(1, math.isqrt(part.size // 3000))
        colours = part[::step, ::step].reshape(-1, 3)
        if self.corners is None:
            return part, _quantile(colours, share)
        outline = np.rint(transform_points(self.corners, to_part) - 0.5).astype(np.int32)
        inside = cv2.fillPoly(np.zeros(part.shape[:2], np.uint8), [outline], 1)
        within = colours[inside[::step, ::step].ravel() > 0]
        colour = _quantile(within if len(within) else colours, share)
        return cv2.copyTo(part, inside, np.full(part.shape, colour, np.uint8)), colour

    def view(self, transform: Floats, area: Box) -> Picture:
        outline = transform_points(self.outline, transform).astype(np.float32)
        scale = math.sqrt(
            cv2.contourArea(outline) / cv2.contourArea(self.outline.astype(np.float32))
        )
        part, to_part = self._part(self.outline, scale)
        if (rest := scale / to_part[0, 0]) < 0.9:  # a warp alone would skip thin strokes
            small = resized(part, rest)
            to_part = np.diag([*np.divide(small.shape[1::-1], part.shape[1::-1]), 1]) @ to_part
            part = small
        # Our transforms act on pixel corners, OpenCV's on pixel centres.
        whole = shifting(-area.left - 0.5, -area.top - 0.5) @ transform @ np.linalg.inv(to_part)
        flags, size = cv2.INTER_CUBIC if rest > 1.2 else cv2.INTER_LINEAR, (area.width, area.height)
        part, colour = self._blanked(part, to_part, 0.6)
        return cv2.warpPerspective(
            part, whole @ shifting(0.5, 0.5), size, flags=flags, borderValue=colour
        )

    def sample(self, points: Floats, light: bool) -> Picture:
        """At a grid of the picture's points; inverted if the writing is `light`."""
        if points.shape[1] > _WIDEST_SAMPLE:
            return np.hstack(
                [self.sample(each, light) for each in np.array_split(points, 2, axis=1)]
            )
        scale = 1 / float(np.linalg.norm(points[1, 0] - points[0, 0]))
        part, to_part = self._part(points[[0, -1]].reshape(-1, 2), scale)
        part, colour = self._blanked(cv2.bitwise_not(part) if light else part, to_part, 0.75)
        places = transform_points(points, shifting(-0.5, -0.5) @ to_part).astype(np.float32)
        flags = cv2.INTER_CUBIC if scale > 1.2 else cv2.INTER_LINEAR
        return cv2.remap(part, places, None, flags, borderValue=colour)


def whole_of(picture: Picture) -> Box:
    return Box(0, 0, picture.shape[1], picture.shape[0])
