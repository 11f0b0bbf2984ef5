"""Handwritten punctuation and signs, which the public data has only one writer for."""

import math

import numpy as np

from .traces import Shape, shape_of

Stroke = list[tuple[float, float]]


def _path(*numbers: float) -> Stroke:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _ring(rng: np.random.Generator, x: float, y: float, radius: float) -> Stroke:
    angles = rng.uniform(3.6, 5.6) - np.linspace(0, rng.uniform(0.88, 1.15) * 2 * math.pi, 14)
    radii = radius * np.linspace(1, rng.uniform(0.8, 1.15), 14)
    flatness = rng.uniform(0.8, 1.2)
    return list(zip(x + radii * np.cos(angles) * flatness, y + radii * np.sin(angles), strict=True))


def _dot(rng: np.random.Generator, x: float, y: float) -> Stroke:
    return _path(x, y, x + rng.uniform(0, 9), y + rng.uniform(-1, 8))


def _comma(rng: np.random.Generator, x: float, y: float) -> Stroke:
    if rng.random() < 0.5:
        return _path(x + 6, y, x + rng.uniform(2, 7), y + 13, x - rng.uniform(0, 12), y + 26)
    return _path(x + rng.uniform(-3, 6), y, x + 9, y + 4, x + 8, y + 14, x - 4, y + 27)


def _bow(rng: np.random.Generator, direction: int) -> Stroke:
    depth, lean = rng.uniform(12, 32), rng.uniform(-12, 12)
    return [(direction * depth * t * t + lean * t, 50 * t) for t in np.linspace(-1, 1, 9)]


def _quote(rng: np.random.Generator, direction: int) -> list[Stroke]:
    bend, lean = direction * rng.uniform(0, 7), direction * rng.uniform(-9, 5)
    gap = rng.uniform(13, 22)
    return [_path(x - lean, 0, x - bend, 12, x + lean, rng.uniform(18, 28)) for x in (0, gap)]


def _chevrons(rng: np.random.Generator, direction: int) -> list[Stroke]:
    depth, gap = direction * rng.uniform(22, 42), rng.uniform(14, 26)
    return [_path(x + depth, 0, x, rng.uniform(32, 46), x + depth, 78) for x in (0, gap)]


def _lens(direction: int, filled: bool) -> list[Stroke]:
    outline = _path(direction * 28, 0, 0, 0, 0, 95, direction * 28, 95)
    inner = _path(direction * 28, 0, direction * 12, 30, direction * 12, 65, direction * 28, 95)
    return [outline, inner] if filled else [outline]


def _yuan(rng: np.random.Generator) -> list[Stroke]:
    fork = rng.uniform(28, 42)
    bars = [_path(0, y, 60, y - 3) for y in (fork + 8, fork + 28)][: 1 + (rng.random() < 0.85)]
    return [_path(6, 0, 30, fork), _path(56, 0, 30, fork), *bars, _path(30, fork, 30, 100)]


def invent_symbols(rng: np.random.Generator) -> dict[str, Shape]:
    """One imagined writer's marks, drawn where a character is 100 high."""
    dots = int(rng.integers(3, 7))
    strokes: dict[str, list[Stroke]] = {
        "，": [_comma(rng, 0, 0)],
        "。": [_ring(rng, 0, 0, rng.uniform(8, 15))],
        "、": [_path(0, 0, rng.uniform(6, 11), 6, rng.uniform(12, 20), rng.uniform(12, 20))],
        ".": [_dot(rng, 0, 0)],
        "：": [_dot(rng, 0, 0), _dot(rng, 0, rng.uniform(24, 44))],
        "；": [_dot(rng, 0, 0), _comma(rng, 0, rng.uniform(24, 36))],
        "！": [_path(6, 0, 2, rng.uniform(48, 62)), _dot(rng, -2, 80)],
        "？": [_path(0, 16, 8, 3, 24, 0, 38, 10, 35, 27, 19, 42, 17, 60), _dot(rng, 14, 80)],
        "“": _quote(rng, 1),
        "”": _quote(rng, -1),
        "（": [_bow(rng, 1)],
        "）": [_bow(rng, -1)],
        "《": _chevrons(rng, 1),
        "》": _chevrons(rng, -1),
        "【": _lens(1, rng.random() < 0.5),
        "】": _lens(-1, rng.random() < 0.5),
        "…": [_dot(rng, index * 100 / dots + index * 3, 0) for index in range(dots)],
        "—": [_path(0, 0, 60, rng.uniform(-3, 3), rng.uniform(110, 190), 0)],
        "-": [_path(0, 0, rng.uniform(25, 45), rng.uniform(-3, 3))],
        "〇": [_ring(rng, 0, 0, rng.uniform(24, 40))],
        "￥": _yuan(rng),
        "%": [_ring(rng, 10, 16, 11), _path(58, 0, 8, 85), _ring(rng, 56, 66, 11)],
        "×": [_path(0, 0, 50, 52), _path(50, 0, 0, 54)],
        "√": [_path(0, 45, 20, 80, 45, 35, rng.uniform(65, 100), 0)],
        "→": [
            _path(0, 0, 100, rng.uniform(-4, 4)),
            _path(rng.uniform(70, 85), -14, 101, 0, rng.uniform(68, 85), 15),
        ],
        "々": [
            _path(28, 0, 2, 36),
            _path(20, 16, 58, 12, 30, 54),
            _path(16, 40, rng.uniform(38, 52), 66),
        ],
        "□": [_path(0, 0, 1, 66), _path(0, 0, 66, -2, 66, 65), _path(0, 66, 66, 65)],
    }
    return {label: shape_of(each, unit=100) for label, each in strokes.items()}


def scribble(rng: np.random.Generator) -> Shape:
    """What a writer draws over a mistake, a little larger than the character."""
    kind = rng.random()
    if kind < 0.45:
        count = int(rng.integers(6, 20))
        across = np.linspace(0, 1, count)
        points = np.column_stack([across, np.arange(float(count)) % 2]) + rng.normal(
            0, 0.08, (count, 2)
        )
        points[:, 0] += rng.uniform(-0.5, 0.5) * points[:, 1]
        return shape_of([points if rng.random() < 0.6 else points[:, ::-1]], unit=1)
    if kind < 0.65:
        angles = np.linspace(0, rng.uniform(18, 45), 60)
        radii = rng.uniform(0.2, 0.55, 60)
        return shape_of([np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])], unit=1)
    if kind < 0.75:
        return shape_of([_path(0, 0, 1.1, 1.1), _path(1.1, 0, 0, 1.1)], unit=1)
    slope = rng.choice([-1.0, 1.0, 1.0, 0.05]) * rng.uniform(0.7, 1.1)
    offsets = np.arange(rng.integers(2, 5)) * rng.uniform(0.1, 0.2)
    return shape_of([_path(0, y, 1.15, y + slope) for y in offsets], unit=1)
