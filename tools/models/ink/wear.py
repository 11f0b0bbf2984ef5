"""What paper, cameras and page preparation do to the ink of one character."""

import random

import cv2
import numpy as np
from tengxie.engine.core.arrays import Ink

_GRAIN_SIZE = 768


def blot(rng: np.random.Generator, height: int, width: int) -> Ink:
    """A patch of stain, hatching or wood grain."""
    noise = cv2.resize(
        rng.normal(size=rng.integers(2, 14, 2).tolist()),
        (width, height),
        interpolation=cv2.INTER_CUBIC,
    )
    return np.clip((noise - 0.6 * noise.max() * rng.random()) * 400, 0, 255).astype(np.uint8)


def dotted(ink: Ink) -> Ink:
    """As a dot-matrix printer has it: a grid of dots, each there or not."""
    pitch = random.choice([2, 3, 3, 4])
    grid = ink[pitch // 2 :: pitch, pitch // 2 :: pitch]
    if random.random() < 0.5:
        grid = cv2.dilate(ink, np.ones((2, 2), np.uint8))[pitch // 2 :: pitch, pitch // 2 :: pitch]
    dots = np.zeros_like(ink)
    dots[pitch // 2 :: pitch, pitch // 2 :: pitch] = 255 * (grid > 110)
    side = random.randint(max(1, pitch - 2), min(pitch, 3))
    return cv2.dilate(dots, np.ones((side, side), np.uint8)) if dots.any() else ink


class Wear:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._grains = [
            self._grain(blur, depth) for blur in (0.6, 1.2, 3) for depth in (0.07, 0.16)
        ]
        levels = np.arange(256) / 255
        self._tone_curves = [
            (255 * np.clip((levels - floor) / (ceiling - floor), 0, 1) ** gamma).astype(np.uint8)
            for floor in (0.0, 0.08, 0.2)
            for ceiling in (0.5, 0.8, 1.0, 1.0)
            for gamma in (0.7, 1.0, 1.3)
        ]

    def _grain(self, blur: float, depth: float) -> Ink:
        noise = cv2.GaussianBlur(self._rng.normal(size=(_GRAIN_SIZE, _GRAIN_SIZE)), (0, 0), blur)
        return (255 * np.clip(0.9 + depth * noise / noise.std(), 0.2, 1)).astype(np.uint8)

    def apply(self, ink: Ink, character_size: float) -> Ink:
        """May draw on the ink that it is given."""
        grainy, ruled, coarse, tone, first, second, third, fourth = self._rng.random(8).tolist()
        height, width = ink.shape
        if grainy < 0.7:
            top = int(first * (_GRAIN_SIZE - height))
            left = int(second * (_GRAIN_SIZE - width))
            grain = self._grains[int(grainy / 0.7 * len(self._grains))]
            ink = cv2.multiply(ink, grain[top : top + height, left : left + width], scale=1 / 255)
        if ruled < 0.07 and min(height, width) > character_size * 0.5:
            self._add_rule(ink, erased=ruled < 0.02, upright=ruled > 0.05)
        if coarse < 0.24:
            scale = (11 + 26 * third) / character_size
            small = (max(2, round(width * scale)), max(2, round(height * scale)))
            ink = cv2.resize(ink, small, interpolation=cv2.INTER_AREA)
            ink = cv2.resize(ink, (width, height), interpolation=cv2.INTER_CUBIC)
        elif coarse < 0.45:
            ink = cv2.GaussianBlur(ink, (5, 5), 0.5 + fourth * 0.7)
        ink = cv2.convertScaleAbs(ink, alpha=255 / max(1, int(ink.max())))
        return cv2.LUT(ink, self._tone_curves[int(tone * len(self._tone_curves))])

    def _add_rule(self, ink: Ink, erased: bool, upright: bool) -> None:
        """A left-over piece of a ruled line, or the gap that removing one leaves."""
        where, start, end, darkness, thickness = self._rng.random(5).tolist()
        view = ink.T if upright else ink
        height, width = view.shape
        row = int((height - 3) * (where if erased or where < 0.1 else where**0.15))
        band = view[row : row + 1 + int(thickness * 2.5)]
        if erased:
            band[:] = 0
        else:
            band = band[:, int(max(0, start - 0.4) * width) : int(min(1, end + 0.4) * width)]
            np.maximum(band, int(50 + darkness * 150), out=band)
