"""Straightened pictures of a template, and artificial snapshots made from them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.banknotes.designs import Design, cut_out
from tengxie.engine.core.arrays import Floats, Mask, Picture
from tengxie.engine.core.geometry import box_around, scaling, shifting, transform_points, turning
from tengxie.engine.imaging.scans import Scan

from .photos import STAMP
from .wear import photographed, relit

_MOST_PIXELS = 640  # across a view


@dataclass(frozen=True)
class View:
    design: Design
    picture: Picture
    is_stamped: bool
    is_stranger: bool = False  # of no design that we know; `design` then only gives its size

    @classmethod
    def of(cls, design: Design, scan: Scan, corners: Floats, is_stamped: bool) -> View:
        width = min(_MOST_PIXELS, round(float(np.linalg.norm(corners[1] - corners[0]))))
        size = (width, width * design.size[1] // design.size[0])
        return cls(design, cut_out(scan, corners, size), is_stamped)

    def shows(self, shares: Floats) -> Mask:
        """Whether places, given in shares of the note, are on it and clear of the stamp."""
        stamped = ((shares >= STAMP[:2]) & (shares <= STAMP[2:])).all(axis=-1) & self.is_stamped
        return np.asarray(((shares > 0.015) & (shares < 0.985)).all(axis=-1) & ~stamped)

    def snapshot(self, rng: Generator, most_degrees: float = 20) -> tuple[Picture, Floats]:
        """With the note's corners in it."""
        height, width = self.picture.shape[:2]
        own = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        turn = turning(rng.uniform(-most_degrees, most_degrees))
        corners = transform_points(
            own * (1, rng.uniform(0.8, 1.15)) + rng.normal(0, 0.015 * width, (4, 2)), turn
        )
        area = box_around(corners).grown(4)
        corners = transform_points(corners, shifting(-area.left, -area.top))
        transform = cv2.getPerspectiveTransform(own - 0.5, np.float32(corners - 0.5))
        table = rng.uniform(0, 255, 3).tolist()
        picture = cv2.warpPerspective(
            self.picture, transform, (area.width, area.height), borderValue=table
        )
        scale = min(1.0, float(np.exp(rng.uniform(np.log(170), np.log(520)))) / width)
        return photographed(rng, relit(rng, picture), scale), transform_points(
            corners, scaling(scale)
        )
