"""What lies on and around a page without being its text."""

from dataclasses import replace
from random import choice, gauss, randint, random, uniform

import cv2
import numpy as np
from tengxie.engine.core.arrays import Ink, Picture

from ..ink.wear import blot
from .canvas import Canvas, overlap, smooth_noise
from .palette import Palette, faded, ink_colour, seal_colour
from .text import CHINESE, prose, set_line


def _anywhere(canvas: Canvas, mark: Ink) -> tuple[int, int]:
    return randint(0, canvas.width) - mark.shape[1] // 2, randint(0, canvas.height) - len(mark) // 2


def _text_layer(canvas: Canvas, palette: Palette, pitch: float, watermark: bool) -> Ink:
    layer, style = (
        canvas.blank(),
        choice([palette.font, palette.font if watermark else palette.hand]),
    )
    style = replace(style, size=style.size * (choice([1, uniform(0.8, 2.5)]) if watermark else 1))
    for y in np.arange(uniform(-1, 3) * style.size, canvas.height, pitch * style.size):
        text = iter((CHINESE * randint(4, 8) + " " * 6) * 9) if watermark else prose()
        ink = set_line(text, style, canvas.width * (1 if watermark else uniform(0.5, 1))).writing
        area, part = overlap(layer, ink, randint(-40, 20), round(y))
        np.maximum(area, part, out=area)
    return layer


def _show_through(canvas: Canvas, palette: Palette) -> None:
    layer = _text_layer(canvas, palette, uniform(1.3, 2.2), watermark=False)[:, ::-1]
    layer = cv2.GaussianBlur(layer, (0, 0), palette.size * uniform(0.025, 0.07))
    canvas.stain(layer, faded(palette.hand.colour, uniform(0.08, 0.33)))


def _watermark(canvas: Canvas, palette: Palette) -> None:
    layer = _text_layer(canvas, palette, uniform(2.5, 6), watermark=True)
    middle, degrees = (canvas.width / 2, canvas.height / 2), uniform(18, 48) * choice([1, 1, -1])
    turn = cv2.getRotationMatrix2D(middle, degrees, 1)
    layer = cv2.warpAffine(layer, turn, layer.shape[::-1], borderMode=cv2.BORDER_WRAP)
    canvas.stain(layer, faded(choice([(0, 0, 0), (0, 0, 0), seal_colour()]), uniform(0.15, 0.62)))


def _seal(canvas: Canvas, palette: Palette) -> None:
    radius = round(min(170, max(20, palette.size * uniform(1.7, 4.5))))
    style = replace(palette.font, size=radius * uniform(0.24, 0.33), dotted=False, slips=0)
    ring = set_line(iter(CHINESE * 30), style, radius * uniform(2.6, 3.6)).writing
    y, x = np.mgrid[-radius - 4 : radius + 4, -radius - 4 : radius + 4].astype(np.float32)
    along = np.arctan2(x, -y) * radius * 0.72 + ring.shape[1] / 2
    seal = cv2.remap(ring, along, radius * 0.74 - np.hypot(x, y) + len(ring) / 2, cv2.INTER_LINEAR)
    middle, angles = radius + 4, np.arange(10) * np.pi / 5
    cv2.circle(seal, (middle, middle), radius, 255, max(1, radius // randint(14, 30)), cv2.LINE_AA)
    spokes = np.where(np.arange(10) % 2, 0.12, 0.32)[:, None] * radius
    star = middle + np.column_stack([np.sin(angles), -np.cos(angles)]) * spokes
    cv2.fillPoly(seal, [star.astype(np.int32)] * (random() < 0.8), 255)
    seal = cv2.warpAffine(seal, cv2.getRotationMatrix2D((middle,) * 2, gauss(0, 25), 1), seal.shape)
    seal = cv2.resize(seal, None, fx=1, fy=choice([1, 1, 0.7]))
    seal = (seal * np.clip(0.9 + 0.2 * smooth_noise(14, seal.shape), 0, 1)).astype(np.uint8)
    left, top = _anywhere(canvas, seal)
    if canvas.lines and random() < 0.6:  # a seal is meant to cover writing
        true = choice(canvas.lines)
        left = true.left + randint(0, true.line.writing.shape[1]) - middle
        top = true.top - randint(0, len(seal))
    canvas.stain(seal, seal_colour(), left, top)


def _fingerprint(canvas: Canvas, palette: Palette) -> None:
    radius = round(palette.size * uniform(0.8, 1.6))
    y, x = np.mgrid[-radius:radius, -radius:radius] / radius
    distance = np.hypot(1.4 * x, y)
    ridges = 1 - random() * (0.4 + 0.4 * np.sin(distance * 60 + 3 * smooth_noise(6, x.shape)))
    mark = (255 * ridges * np.clip((1 - distance) * 12, 0, 1)).astype(np.uint8)
    canvas.stain(mark, faded((215, 40, 50), uniform(0.4, 1)), *_anywhere(canvas, mark))


def _code(canvas: Canvas, palette: Palette) -> None:
    """A QR code or a bar code."""
    side, (rows, columns) = (
        round(palette.size * uniform(2.5, 9)),
        choice([(25, 25), (41, 41), (1, 70)]),
    )
    bits = (np.random.rand(rows, columns) < 0.5).astype(np.uint8) * 255
    shape = (side, side) if rows > 1 else (2 * side, side // 2)
    mark = cv2.resize(bits, shape, interpolation=cv2.INTER_NEAREST)
    _cover(canvas, cv2.merge([~mark] * 3), np.full_like(mark, 255), *_anywhere(canvas, mark))


def _highlights(canvas: Canvas, _: Palette) -> None:
    colour = choice([(255, 245, 90), (120, 225, 250), (255, 150, 220), (150, 240, 130), (205,) * 3])
    for true in canvas.lines[:: randint(1, 4)]:
        length = true.line.writing.shape[1]
        shape = round(true.size * uniform(0.7, 1.5)), randint(length // 4, length) + 1
        left, top = true.left + randint(0, length // 2), true.top + round(true.size - shape[0] / 2)
        area, _part = overlap(canvas.picture, np.zeros(shape), left, top)
        area[:] = area * (np.array(colour) / 255)


def _dirt(canvas: Canvas, palette: Palette) -> None:
    """Specks, creases, a teacher's curves, and the holes or rings of a binder."""
    layer, size = canvas.blank(), palette.size
    for _ in range(randint(0, 25)):
        x, y = randint(0, canvas.width), randint(0, canvas.height)
        cv2.circle(layer, (x, y), round(size * uniform(0, 0.04)), randint(40, 200), -1)
    for _ in range(randint(0, 2)):
        steps = np.random.randn(2) + np.random.randn(30, 2).cumsum(axis=0) * uniform(0, 0.3)
        points = steps.cumsum(axis=0) * size * uniform(0.1, 0.5) + _anywhere(canvas, layer[:1, :1])
        cv2.polylines(layer, [points.astype(np.int32)], False, randint(40, 160), 1, cv2.LINE_AA)
    if random() < 0.4:
        x = choice([0, canvas.width]) + round(gauss(0, size / 2))
        axes = round(size * uniform(0.3, 1.4)), round(size * uniform(0.2, 0.4))
        for y in range(randint(0, 40), canvas.height, round(size * uniform(1, 4))):
            cv2.ellipse(layer, (x, y), axes, 0, 0, 360, 255, choice([-1, -1, 3]))
    if random() < 0.3:
        mark = blot(np.random.default_rng(randint(0, 2**30)), round(3 * size), round(3 * size))
        canvas.stain(mark, faded((90, 70, 30), uniform(0.1, 0.5)), *_anywhere(canvas, mark))
    canvas.stain(layer, ink_colour())


def _cover(canvas: Canvas, picture: Picture, mask: Ink, left: int = 0, top: int = 0) -> None:
    area, part = overlap(canvas.picture, picture, left, top)
    hidden = overlap(canvas.cover, mask, left, top)[1] > 0
    np.copyto(area, part, where=hidden[..., None])
    for plane in canvas.labels:
        overlap(plane, mask, left, top)[0][hidden] = 0


def _backdrop(shape: tuple[int, int], photos: list[Picture]) -> Picture:
    if random() < 0.6:
        photo = np.rot90(choice(photos), randint(0, 3))
        height, width = (round(side * uniform(0.3, 1)) for side in photo.shape[:2])
        top, left = randint(0, len(photo) - height), randint(0, photo.shape[1] - width)
        part = photo[top : top + height, left : left + width, :: choice([1, 1, -1])]
        return cv2.resize(np.ascontiguousarray(part), shape[::-1])
    cells = choice([(4, 200), (200, 4), (90, 90), (3, 3)])
    grain = cv2.resize(np.random.randn(*cells).astype(np.float32), shape[::-1]) * uniform(0, 22)
    base = uniform(15, 210)
    return cv2.merge([cv2.convertScaleAbs(grain + base * uniform(0.6, 1.2)) for _ in range(3)])


def surround(canvas: Canvas, photos: list[Picture]) -> None:
    """Show what lies beyond the paper on some sides, or in its place."""
    mask = np.full_like(canvas.cover, 255)
    if random() < 0.85:
        left, top, right, bottom = (choice([0, uniform(0, 0.35)]) for _ in range(4))
        rows = slice(round(top * canvas.height), round((1 - bottom) * canvas.height))
        mask[rows, round(left * canvas.width) : round((1 - right) * canvas.width)] = 0
    _cover(canvas, _backdrop((canvas.height, canvas.width), photos), mask)


def add_clutter(canvas: Canvas, palette: Palette, with_codes: bool) -> None:
    chances = {
        _show_through: 0.22, _watermark: 0.2, _seal: 0.4, _fingerprint: 0.12, _highlights: 0.08,
        _dirt: 0.3, _code: 0.16 * with_codes,
    }  # fmt: skip
    for add, chance in chances.items():
        if random() < chance:
            add(canvas, palette)
