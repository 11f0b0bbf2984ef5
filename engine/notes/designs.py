"""The notes that are recognised, and the frame of millimetres in which each is described."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ..arrays import Floats, Picture
from ..geometry import Box, transform_points
from ..scans import Scan

# Series and face value in yuan: width and height in millimetres.
SIZES: dict[tuple[int, float], tuple[int, int]] = {
    (4, 0.1): (115, 52), (4, 0.2): (120, 55), (4, 0.5): (125, 58),
    (4, 1): (140, 63), (4, 2): (145, 63), (4, 5): (150, 70),
    (4, 10): (155, 70), (4, 50): (160, 77), (4, 100): (165, 77),
    (5, 1): (130, 63), (5, 5): (135, 63), (5, 10): (140, 70),
    (5, 20): (145, 70), (5, 50): (150, 70), (5, 100): (155, 77),
}  # fmt: skip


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


DESIGNS = tuple(Design(*kind, side) for kind in SIZES for side in ("front", "back"))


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
