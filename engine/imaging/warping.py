"""Resample pictures through transforms that act on pixel corners."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Picture
from ..core.geometry import Box, box_around, scaling, shifting, transform_points
from .scans import Scan


def view(
    scan: Scan, transform: Floats, area: Box, inverted: bool = False, grey: bool = False
) -> Picture:
    """From a level of the scan that no warp shrinks enough to lose strokes."""
    scale = math.sqrt(abs(np.linalg.det(transform[:2, :2] / transform[2, 2])))
    level = scan.level_for(scale / 1.4) if scale < 0.6 else 0
    source = cv2.cvtColor(scan.level(level), cv2.COLOR_RGB2GRAY) if grey else scan.level(level)
    source = 255 - source if inverted else source
    # Beyond the edge is paper. Repeating the edge would make a tight crop's strokes look like shadow.
    step = max(1, min(source.shape[:2]) // 40)
    paper = np.atleast_1d(np.percentile(source[::step, ::step], 75, axis=(0, 1))).tolist()
    return warp(source, transform @ scaling(2**level), area, paper, cubic=scale > 1.2)


def warp(
    source: Picture,
    transform: Floats,
    area: Box,
    beyond: Sequence[float] = (0,),
    cubic: bool = False,
) -> Picture:
    # Our transforms act on pixel corners, OpenCV's on pixel centres.
    centred = shifting(-area.left - 0.5, -area.top - 0.5) @ transform @ shifting(0.5, 0.5)
    flags = cv2.INTER_CUBIC if cubic else cv2.INTER_LINEAR
    return cv2.warpPerspective(
        source, centred, (area.width, area.height), flags=flags, borderValue=beyond
    )


def whole_of(picture: Picture) -> Box:
    return Box(0, 0, picture.shape[1], picture.shape[0])


def moved(ink: Ink, transform: Floats) -> tuple[Ink, Floats]:
    """Transform the inked area, and return the transform that includes its new origin."""
    left, top, width, height = cv2.boundingRect(ink)
    area = box_around(
        transform_points(Box(left, top, left + width, top + height).corners, transform)
    )
    area = area.grown(2)
    return warp(ink, transform, area), shifting(-area.left, -area.top) @ transform
