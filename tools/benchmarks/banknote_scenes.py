"""Harder pictures of banknotes, made from real ones: turned, darkened, torn, or several together."""

import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.core.arrays import Picture
from tengxie.engine.core.geometry import Box, box_around, shifting, transform_points, turning

from ..models.banknotes.wear import clouds, photographed


def turned(rng: Generator, picture: Picture) -> Picture:
    turn = turning(rng.uniform(0, 360))
    area = box_around(transform_points(Box(0, 0, *picture.shape[1::-1]).corners, turn))
    transform, table = shifting(-area.left, -area.top) @ turn, picture[0, 0].tolist()
    return cv2.warpPerspective(picture, transform, (area.width, area.height), borderValue=table)


def darkened(rng: Generator, picture: Picture) -> Picture:
    """To a fifth of the light, with the grain that a phone then adds."""
    return np.clip(picture * 0.2 + rng.normal(0, 1.5, picture.shape), 0, 255).astype(np.uint8)


def torn(rng: Generator, picture: Picture) -> Picture:
    """About 40% of the picture is lost from one end, along a ragged line."""
    rows, columns = np.meshgrid(
        *(np.linspace(0, 1, side) for side in picture.shape[:2]), indexing="ij"
    )
    along = columns if picture.shape[1] > len(picture) else rows
    along = along if rng.random() < 0.5 else 1 - along
    return np.where(
        along[..., None] + 0.03 * clouds(rng, picture, 16) < 0.4, picture[0, 0], picture
    )


HARDSHIPS: dict[str, Callable[[Generator, Picture], Picture]] = {
    "turned": turned,
    "darkened": darkened,
    "torn": torn,
}


def together(rng: Generator, banknotes: Sequence[Picture]) -> Picture:
    """Straightened notes, strewn over a mottled table so that their ends may overlap."""
    columns = math.ceil(math.sqrt(len(banknotes)))
    table = np.zeros(
        (math.ceil(len(banknotes) / columns) * 620 + 200, columns * 720 + 100, 3), np.uint8
    )
    table = cv2.convertScaleAbs(
        rng.uniform(40, 200, 3) + 18 * clouds(rng, table, 8) + 10 * clouds(rng, table, 150)
    )
    for index, banknote in enumerate(banknotes):
        middle = np.array([index % columns * 720 + 410, index // columns * 620 + 410]) + rng.normal(
            0, 25, 2
        )
        own = np.array(banknote.shape[1::-1]) / 2
        transform = cv2.getRotationMatrix2D(own, rng.uniform(0, 360), 1)
        transform[:, 2] += middle - own
        cv2.warpAffine(
            banknote, transform, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT
        )
    return photographed(rng, table, 1)
