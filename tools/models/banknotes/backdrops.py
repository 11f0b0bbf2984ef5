"""What lies under notes: plain and patterned tables, written papers and other things."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.core.arrays import Floats, Picture
from tengxie.engine.core.geometry import scaling, shifting, shrunk_to, turning
from tengxie.engine.core.inference import installed_file
from tengxie.engine.pictures import load_scans

from ..sources import Sources, Split
from .wear import clouds

_PHOTOS = ("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png",
           "color.png", "grass.png", "gravel.png", "ihc.png", "logo.png", "motorcycle_left.png",
           "page.png", "retina.jpg", "rocket.jpg", "text.png")  # fmt: skip
_PRINT = "0011223456789/:.- abcemnowABCDE"  # of dates, addresses and captions


def load_things(sources: Sources) -> list[Picture]:
    paths = [installed_file("skimage", f"data/{name}") for name in _PHOTOS]
    for name, step in (("essays", 150), ("casia-pages", 3)):
        paths += [path for path, _ in sources.prose(name, Split.TRAIN)[::step]]
    return [shrunk_to(next(load_scans(path)).level(0), 600) for path in paths]


def _colour(rng: Generator) -> Floats:
    return rng.normal(rng.uniform(10, 250), rng.choice([5, 25, 70]), 3).astype(np.float32)


def _patterned(rng: Generator, table: Floats) -> Floats:
    """Checks, stripes, grain or flowers."""
    rows, columns = np.float32(np.mgrid[: len(table), : table.shape[1]]) / table.shape[1]
    angle, period = rng.uniform(0, np.pi), np.exp(rng.uniform(2.5, 5))
    ink, bias, hardness = _colour(rng), rng.uniform(0, 0.9), np.exp(rng.uniform(-1, 2))
    if rng.random() < 0.4:
        waves = [clouds(rng, table, int(rng.integers(5, 110))) - bias for _ in range(3)]
    else:
        grain = clouds(rng, table) * rng.choice([0, 0.3, 3])
        waves = [
            np.sin((columns * np.cos(each) + rows * np.sin(each))[..., None] * period + grain)
            - bias
            for each in (angle, angle + np.pi / 2)[: rng.integers(1, 3)]
        ]
    for wave in waves:
        ink = ink if rng.random() < 0.6 else _colour(rng)
        table += (ink - table) * np.clip(wave * hardness, 0, rng.uniform(0.2, 1))
    return table


def backdrop(rng: Generator, size: tuple[int, int], things: Sequence[Picture]) -> Picture:
    table = np.zeros((*size[::-1], 3), np.float32) + _colour(rng)
    if rng.random() < 0.4:
        table = _patterned(rng, table)
    table += rng.uniform(0, 10) * clouds(rng, table, 6) + rng.uniform(0, 6) * clouds(rng, table, 90)
    picture = np.clip(table, 0, 255).astype(np.uint8)
    for _ in range(rng.choice([0, 0, 1, 2]) if things else 0):
        thing = things[int(rng.integers(len(things)))]
        scale = size[0] / thing.shape[1] * np.exp(rng.uniform(-0.8, 0.8))
        turn = turning(float(rng.choice([rng.normal(0, 3), rng.uniform(0, 360)])))
        pose = shifting(*rng.random(2) * size) @ turn @ scaling(scale)
        pose = pose @ shifting(-thing.shape[1] / 2, -len(thing) / 2)
        cv2.warpPerspective(thing, pose, size, picture, borderMode=cv2.BORDER_TRANSPARENT)
    for _ in range(rng.choice([0, 0, 1, 3]) if things else 0):
        text = "".join(rng.choice(list(_PRINT), rng.integers(4, 16)))
        place, scale = (rng.random(2) * size - (40, 0)).astype(int).tolist(), rng.uniform(0.25, 0.8)
        cv2.putText(picture, text, place, 0, scale, _colour(rng).tolist(), 1, cv2.LINE_AA)
    return picture
