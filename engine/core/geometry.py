"""Boxes and the transforms between pictures."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from .arrays import Floats, Picture


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return max(0, self.width) * max(0, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Floats:
        left, top, right, bottom = self
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)

    @property
    def whole_corners(self) -> tuple[tuple[int, int], ...]:
        return tuple((int(x), int(y)) for x, y in self.corners)

    def intersection(self, other: Box) -> Box:
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def overlap(self, other: Box) -> float:
        """Intersection over union."""
        shared = self.intersection(other).area
        return shared / max(1, self.area + other.area - shared)

    def holds(self, point: tuple[float, float]) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def gap_to(self, other: Box) -> Box:
        """A box between two neighbours, whichever way they lie."""
        left, right = sorted((max(self.left, other.left), min(self.right, other.right)))
        top, bottom = sorted((max(self.top, other.top), min(self.bottom, other.bottom)))
        return Box(left, top, max(right, left + 1), max(bottom, top + 1))

    def sliced(self, count: int, direction: int = 0) -> list[Box]:
        """Equal parts, in the order of writing that runs `direction` degrees clockwise of rightwards."""
        quarter = round(direction / 90) % 4
        start, end = (self.top, self.bottom) if quarter % 2 else (self.left, self.right)
        edges = np.linspace(start, end, count + 1).round().astype(int).tolist()
        spans = [(first, max(last, first + 1)) for first, last in pairwise(edges)]
        parts = [
            Box(self.left, a, self.right, b) if quarter % 2 else Box(a, self.top, b, self.bottom)
            for a, b in spans
        ]
        return parts[::-1] if quarter > 1 else parts

    def position_along(self, direction: int) -> float:
        x, y = self.centre
        return x * math.cos(math.radians(direction)) + y * math.sin(math.radians(direction))

    def share(self, left: float, top: float, right: float, bottom: float) -> Box:
        """A part, given in shares of the width and the height."""
        corners = np.array([[left, top], [right, bottom]]) * (self.width, self.height)
        return box_around(corners + self[:2])

    def grown(self, margin: int) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


def enclose(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def boxes_around(shapes: Floats) -> list[Box]:
    starts, ends = np.rint(shapes.min(axis=1)), np.rint(shapes.max(axis=1))
    return [
        Box(*sides)
        for sides in np.hstack([starts, np.maximum(ends, starts + 1)]).astype(int).tolist()
    ]


def box_around(points: Floats) -> Box:
    return boxes_around(points[None])[0]


def transform_points(points: Floats, transform: Floats) -> Floats:
    flat = np.asarray(points, float).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, transform).reshape(points.shape)


def scaling(factor: float) -> Floats:
    return np.diag([factor, factor, 1.0])


def shifting(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def turning(degrees: float) -> Floats:
    """Anticlockwise on the screen, about the origin."""
    return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])


def halved(picture: Picture) -> Picture:
    """OpenCV averages quickly only when it halves exactly."""
    even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def resized(picture: Picture, scale: float) -> Picture:
    """Grey or in colour, and never to nothing."""
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = halved(picture)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def shrunk_to(picture: Picture, longest_side: int) -> Picture:
    scale = longest_side / max(picture.shape[:2])
    return resized(picture, scale) if scale < 1 else picture


def is_convex(corners: Iterable[tuple[int, int]]) -> bool:
    """And clockwise on the screen, with some room inside."""
    contour = np.array(corners, np.int32)
    return bool(cv2.isContourConvex(contour)) and cv2.contourArea(contour, oriented=True) > 16
