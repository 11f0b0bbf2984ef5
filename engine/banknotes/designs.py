"""The notes that are recognised, and the frame of millimetres in which each is described."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ..core.arrays import Floats, Picture
from ..core.geometry import Box, transform_points
from ..document.denominations import SIDES, SIZES
from ..imaging.scans import Scan


class Design(NamedTuple):
    series: int
    value: float
    side: str  # "front" or "back"

    @property
    def size(self) -> tuple[int, int]:
        return SIZES[self.series, self.value]

    @property
    def frame(self) -> Floats:
        """The corners, clockwise from the top left."""
        return Box(0, 0, *self.size).corners.astype(np.float32)

    def pose_at(self, corners: Floats) -> Floats:
        """The transform from the frame to a picture in which the note has these corners."""
        return cv2.getPerspectiveTransform(self.frame, np.asarray(corners, np.float32))


DESIGNS = tuple(Design(*kind, side) for kind in SIZES for side in SIDES)


def cut_out(scan: Scan, corners: Floats, size: tuple[int, int]) -> Picture:
    """What lies between four corners, as a rectangle. Beyond the picture its edge is repeated."""
    # Sampling a much finer picture would turn a note's lines into moiré.
    level = scan.level_for(size[0] / max(1.0, math.dist(corners[0], corners[1])) / 1.2)
    rectangle = Box(0, 0, *size).corners
    to_level = cv2.getPerspectiveTransform(
        np.float32(rectangle - 0.5), np.float32(corners / 2**level - 0.5)
    )
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(
        scan.level(level), to_level, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def corners_of(design: Design, pose: Floats) -> Floats:
    return transform_points(design.frame, pose)
