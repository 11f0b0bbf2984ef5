"""A flat page being drawn, with the truth about everything on it."""

import math
import random
from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np
from tengxie.engine.core.arrays import Floats, Ink

from .text import Colour, SetLine, Style

_BAND = 0.17  # half the thickness of a centre line, in character sizes
_THINNEST_BAND = 1.5  # pixels


class Label(IntEnum):
    """The planes of a page's truth. The first six are in the order of the page network's outputs."""

    ACROSS = 0
    DOWN = 1
    LEVEL_RULE = 2
    UPRIGHT_RULE = 3
    LIGHT = 4
    LOG_SIZE = 5
    BODY = 6  # where the two before it are known


LOG_SIZE_STEPS = 40  # levels of the LOG_SIZE plane to a factor of e


@dataclass(frozen=True)
class TrueLine:
    line: SetLine
    left: int
    top: int
    size: float
    light: bool


def overlap(page: Ink, patch: Ink, left: int, top: int) -> tuple[Ink, Ink]:
    """The parts of a page and of a patch laid on it that cover each other."""
    x, y = max(0, left), max(0, top)
    patch = patch[y - top : max(0, len(page) - top), x - left : max(0, page.shape[1] - left)]
    return page[y : y + len(patch), x : x + patch.shape[1]], patch


def smooth_noise(cells: int, shape: tuple[int, ...]) -> Floats:
    coarse = np.random.randn(cells, cells).astype(np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


class Canvas:
    def __init__(self, width: int, height: int, paper: Colour) -> None:
        self.width, self.height = width, height
        self.picture = cv2.merge([np.full((height, width), round(v), np.uint8) for v in paper])
        self.cover = np.zeros((height, width), np.uint8)  # of all ink, text or not
        self.labels = np.zeros((len(Label), height, width), np.uint8)
        self.lines: list[TrueLine] = []

    def blank(self) -> Ink:
        return np.zeros((self.height, self.width), np.uint8)

    def stain(self, ink: Ink, colour: Colour, left: int = 0, top: int = 0) -> None:
        """Ink lets some light through, so what lies under it still shows."""
        area, part = overlap(self.picture, ink, left, top)
        if part.size:
            taken = [cv2.convertScaleAbs(part, alpha=1 - level / 255) for level in colour]
            area[:] = cv2.multiply(area, ~cv2.merge(taken), scale=1 / 255)
            self._raise(self.cover, part, max(0, left), max(0, top))

    def paint(self, ink: Ink, colour: Colour, left: int = 0, top: int = 0) -> None:
        area, part = overlap(self.picture, ink, left, top)
        area[:] = area + (np.array(colour, np.float32) - area) * (part[..., None] / np.float32(255))

    def write(
        self, line: SetLine, style: Style, x: float, y: float, down: int = 0, light: bool = False
    ) -> None:
        """From (x, y) on its centre line. `down` is 1 or -1 for a line turned that way."""
        ink, columns = np.maximum(line.writing, line.strikes), line.writing.max(axis=0) > 25
        if not columns.any():
            return
        distances = np.abs(np.arange(len(ink), dtype=np.float32)[:, None] + 0.5 - line.centres)
        inked = np.maximum.accumulate(columns) & np.maximum.accumulate(columns[::-1])[::-1]
        band = max(_THINNEST_BAND, _BAND * style.size)
        centre = (np.clip(1.5 - distances / band, 0, 1) * inked * 255).astype(np.uint8)
        body = ((distances < 0.45 * style.size) & inked).astype(np.uint8)
        left, top = round(x), round(y - len(ink) / 2)
        if down:
            ink, centre, body = (np.rot90(each, -down).copy() for each in (ink, centre, body))
            left, top = round(x - ink.shape[1] / 2), round(y)
        else:
            self.lines.append(TrueLine(line, left, top, style.size, light))
        (self.paint if light else self.stain)(ink, style.colour, left, top)
        self._raise(self.cover, ink, left, top)
        self._raise(self.labels[Label.DOWN if down else Label.ACROSS], centre, left, top)
        log_size = round(math.log(style.size) * LOG_SIZE_STEPS)
        for label, level in (
            (Label.BODY, 255),
            (Label.LIGHT, 255 * light),
            (Label.LOG_SIZE, log_size),
        ):
            self._raise(self.labels[label], body * np.uint8(level), left, top)

    def rule(
        self, layer: Ink, start: tuple[float, float], end: tuple[float, float], width: int
    ) -> None:
        """Draw a level or upright rule on a layer of ink, and record it."""
        ends = [(round(x), round(y)) for x, y in (start, end)]
        cv2.rectangle(layer, ends[0], (ends[1][0] + width - 1, ends[1][1] + width - 1), 255, -1)
        label = Label.LEVEL_RULE if start[1] == end[1] else Label.UPRIGHT_RULE
        first, last = ((x + width // 2, y + width // 2) for x, y in ends)
        cv2.line(self.labels[label], first, last, 255, 2)

    def stain_rules(self, layer: Ink, colour: Colour) -> None:
        if random.random() < 0.35:
            strength = 0.75 + 0.25 * smooth_noise(random.randint(4, 60), layer.shape)
            layer = (layer * np.clip(strength, 0.15, 1)).astype(np.uint8)
        self.stain(layer, colour)

    @staticmethod
    def _raise(plane: Ink, patch: Ink, left: int, top: int) -> None:
        area, part = overlap(plane, patch, left, top)
        np.maximum(area, part, out=area)
