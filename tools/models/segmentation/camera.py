"""What bent paper, a lens, a lamp and JPEG do to a flat page."""

from random import choice, gauss, randint, random, uniform

import cv2
import numpy as np
from tengxie.engine.core.arrays import Floats, Mask, Picture

from .canvas import smooth_noise

_GRAIN = np.random.default_rng(0).standard_normal((1024, 1024), np.float32)


def bent_view(side: int, page: tuple[int, int]) -> tuple[Floats, Floats]:
    """For each pixel of a square view, its place on a page that is tilted and bent."""
    y, x = np.mgrid[-1:1:17j, -1:1:17j].astype(np.float32)
    depth = 1 + gauss(0, 0.04) * x + gauss(0, 0.04) * y
    x, y = x / depth, y / depth
    if random() < 0.45:
        wave = np.sin(x * uniform(0.8, 2.6) + uniform(0, 7))
        y = y + wave * gauss(0, 0.07) * (1 + gauss(0, 0.5) * y)
    angle = np.radians(
        choice([0, 0, gauss(0, 1.5), gauss(0, 3), gauss(0, 3), gauss(0, 7), uniform(-38, 38)])
    )
    turned = x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)
    steps = np.linspace(0, 16, side, dtype=np.float32)
    spread = np.maximum(0, 1 - np.abs(steps[:, None] - np.arange(17, dtype=np.float32)))
    map_x, map_y = (
        spread @ (each * side / 2 + uniform(0.42 * side, length - 0.42 * side)) @ spread.T
        for each, length in zip(turned, page, strict=True)
    )
    return map_x.astype(np.float32), map_y.astype(np.float32)


def lit(picture: Picture) -> Picture:
    """Under uneven light, and perhaps a hard shadow."""
    if random() < 0.3:
        return picture
    light = uniform(0.5, 1.05) + uniform(0, 0.1) * smooth_noise(3, picture.shape)
    if random() < 0.3:
        edge = smooth_noise(3, picture.shape) * uniform(1, 25)
        light *= 1 - uniform(0.15, 0.55) * np.clip(edge, 0, 1)
    lamp = [cv2.convertScaleAbs(light, alpha=255 * uniform(0.88, 1.03)) for _ in range(3)]
    return cv2.multiply(picture, cv2.merge(lamp), scale=1 / 255)


def thresholded(picture: Picture, writing: Mask) -> Picture:
    """As by a scanner, unless that would wipe out the writing."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32)
    paper, darkest = np.percentile(grey, (70, 1))
    if paper - darkest <= 90 or not writing.any() or grey[writing].mean() >= darkest + 50:
        return picture
    level = darkest + (paper - darkest) * uniform(0.55, 0.7)
    return cv2.merge([np.clip((grey - level) * 8 + 128, 0, 255).astype(np.uint8)] * 3)


def recorded(picture: Picture) -> Picture:
    """With a sensor's noise, a phone's sharpening, and JPEG's blocks."""
    height, width = picture.shape[:2]
    if random() < 0.6:
        top, left = randint(0, 1024 - height), randint(0, 1024 - width)
        grain = _GRAIN[top : top + height, left : left + width] * uniform(0, 2.6) ** 2
        picture = cv2.add(picture, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    if random() < 0.2:
        amount = uniform(0.3, 1.2)
        soft = cv2.GaussianBlur(picture, (0, 0), uniform(1, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if random() < 0.12:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if random() < 0.6:
        file = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, randint(35, 95)])[1]
        picture = cv2.imdecode(file, cv2.IMREAD_COLOR)
    return picture
