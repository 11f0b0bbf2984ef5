"""Put written ink on paper, then stamp, scan or photograph it."""

import math
from itertools import pairwise

import cv2
import numpy as np
from tengxie.engine.core.arrays import Floats, Ink, Picture

from ..ink.fonts import SONG, render_font
from ..ink.wear import blot
from .writing import HEIGHT, MARGIN, WIDTH, WrittenPage

BLACK, BLUE, RED = (25, 25, 30), (30, 45, 130), (215, 45, 50)


def lay_on(picture: Picture, ink: Ink, colour: tuple[int, int, int]) -> None:
    for channel, level in enumerate(colour):
        let_through = 255 - cv2.convertScaleAbs(ink, alpha=1 - level / 255)
        picture[..., channel] = cv2.multiply(picture[..., channel], let_through, scale=1 / 255)


def _noise(rng: np.random.Generator, cells: int, shape: tuple[int, ...]) -> Floats:
    coarse = rng.normal(size=(cells, cells)).astype(np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def faded(ink: Ink, rng: np.random.Generator) -> Ink:
    """From a pen that is running dry, so that parts of strokes are barely there."""
    return (ink * np.clip(0.75 + 0.33 * _noise(rng, 130, ink.shape), 0.17, 1)).astype(np.uint8)


def rules(page: WrittenPage, pitch: float, rng: np.random.Generator) -> Ink:
    ink = np.zeros_like(page.ink)
    thickness, dashed = int(rng.integers(2, 5)), rng.random() < 0.3
    for y in np.arange(page.baselines[0] - pitch, HEIGHT - MARGIN, pitch).astype(int):
        ink[y : y + thickness, MARGIN - 60 : WIDTH - MARGIN + 100] = rng.integers(170, 256)
    if dashed:
        ink[:, np.arange(WIDTH) % 22 > 13] = 0
    return ink


def squares(page: WrittenPage, side: float, rng: np.random.Generator) -> Ink:
    """Composition paper: rows of squares, with a narrow band between the rows."""
    ink, darkness = np.zeros_like(page.ink), int(rng.integers(140, 256))
    walls = np.arange(side, WIDTH - side / 2, side).astype(int)
    for baseline in page.baselines:
        top, bottom = int(baseline - side * 0.88), int(baseline + side * 0.12)
        for left, right in pairwise(walls):
            cv2.rectangle(ink, (left, top), (right, bottom), darkness, 3)
    return ink


def clutter(rng: np.random.Generator) -> Ink:
    """Dust and stray strokes anywhere, and blots and hatching in the margins."""
    ink = np.zeros((HEIGHT, WIDTH), np.uint8)
    for index in range(260):
        x, y = int(rng.integers(WIDTH)), int(rng.integers(HEIGHT))
        reach = rng.normal(0, 4, 2) * [(1, 1), (1, 1), (9, 0.4), (0.4, 9)][index % 4]
        end = (x + int(reach[0]), y + int(reach[1]))
        cv2.line(ink, (x, y), end, int(rng.integers(90, 256)), int(rng.integers(2, 6)), cv2.LINE_AA)
    for _ in range(14):
        x, y = (
            int(rng.choice([20, WIDTH - 130]) + rng.integers(30)),
            int(rng.integers(HEIGHT - 150)),
        )
        ink[y : y + 120, x : x + 80] = blot(rng, 120, 80)
    return ink


def _seal(rng: np.random.Generator) -> Ink:
    radius = int(rng.integers(210, 260))
    seal = np.zeros((2 * radius + 30,) * 2, np.uint8)
    middle = radius + 15
    cv2.circle(seal, (middle, middle), radius, 255, 13, cv2.LINE_AA)
    angles = np.arange(10) * math.pi / 5
    spokes = np.where(np.arange(10) % 2, 0.12, 0.32) * radius
    star = middle + np.column_stack([np.sin(angles), -np.cos(angles)]) * spokes[:, None]
    cv2.fillPoly(seal, [star.astype(np.int32)], 255)
    owner = render_font(SONG, "红星镇东河村民委员会", radius // 3)
    for index, glyph in enumerate(owner.values()):
        layer = np.zeros_like(seal)
        left = middle - glyph.shape[1] // 2
        layer[38 : 38 + glyph.shape[0], left : left + glyph.shape[1]] = glyph
        turn = cv2.getRotationMatrix2D((middle, middle), 122 - 27 * index, 1)
        seal = np.maximum(seal, cv2.warpAffine(layer, turn, seal.shape))
    return seal


def _fingerprint(rng: np.random.Generator) -> Ink:
    y, x = np.mgrid[-120:120, -120:120]
    distance = np.hypot(x * 1.4, y)
    ridges = 0.65 + 0.35 * np.sin(distance * 0.9 + 3 * _noise(rng, 6, x.shape))
    return (255 * ridges * np.clip((112 - distance) / 20, 0, 1)).astype(np.uint8)


def seals(page: WrittenPage, rng: np.random.Generator) -> Ink:
    """A seal over the signatures and fingerprints on the text."""
    ink = np.zeros_like(page.ink)
    signed = [char for line in page.lines[-3:] for char in line]
    anywhere = [char for line in page.lines for char in line]
    marks = [(_seal(rng), signed), (_fingerprint(rng), signed)]
    for mark, chars in marks + [(_fingerprint(rng), anywhere) for _ in range(2)]:
        left, top, _, _ = chars[rng.integers(len(chars))].box
        left = int(np.clip(left - len(mark) / 2, 0, WIDTH - len(mark)))
        top = int(np.clip(top + 40 - len(mark) / 2, 0, HEIGHT - len(mark)))
        coverage = np.clip(rng.uniform(0.6, 1) + 0.15 * _noise(rng, 14, mark.shape), 0, 1)
        area = ink[top : top + len(mark), left : left + len(mark)]
        np.maximum(area, (mark * coverage).astype(np.uint8), out=area)
    return ink


def photograph(picture: Picture, rng: np.random.Generator) -> tuple[Picture, Floats]:
    """The sheet on a table, at a slant and under a shadow; and where its points went."""
    size = (2250, 3000)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    seen = (0.08 + 0.84 * corners + rng.uniform(-0.06, 0.06, (4, 2))) * size
    sheet = corners * (WIDTH, HEIGHT)
    transform = cv2.getPerspectiveTransform(sheet.astype(np.float32), seen.astype(np.float32))
    shape = size[::-1]
    grain = cv2.resize(rng.normal(size=(12, 260)).astype(np.float32), size)
    table = np.clip(rng.uniform(0.4, 1.1) * np.array([150, 110, 75]) + 9 * grain[..., None], 0, 255)
    photo = table.astype(np.uint8)
    cv2.warpPerspective(picture, transform, size, photo, borderMode=cv2.BORDER_TRANSPARENT)
    shadow = np.clip(_noise(rng, 4, shape) * 7 - 2, 0, 1) * rng.uniform(0.3, 0.5)
    light = (0.85 + 0.05 * _noise(rng, 3, shape)) * (1 - shadow)
    lit = cv2.GaussianBlur(photo, (0, 0), rng.uniform(0.8, 1.6)) * light[..., None]
    lit += 3 * rng.standard_normal((*shape, 1), np.float32)
    return np.clip(lit * np.array([1, 0.97, 0.9], np.float32), 0, 255).astype(np.uint8), transform


def turn(picture: Picture, degrees: float, scale: float = 1.0) -> tuple[Picture, Floats]:
    if scale != 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    size = np.array(picture.shape[1::-1])
    transform = cv2.getRotationMatrix2D((0, 0), degrees, 1)
    extent = size[::-1] if round(degrees / 90) % 2 else size
    transform[:, 2] = extent / 2 - transform[:, :2] @ size / 2
    turned = cv2.warpAffine(picture, transform, extent.tolist(), borderMode=cv2.BORDER_REPLICATE)
    return turned, np.vstack([transform, (0, 0, 1)]) @ np.diag([scale, scale, 1])
