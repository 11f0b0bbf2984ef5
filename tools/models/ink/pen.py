"""Draw pen traces as ink. Compiled, since training draws some ten million characters.

A trace is a float32 array with a row (x, y, starts a stroke) for each point.
"""

import math
from typing import NamedTuple

import numba
import numpy as np
from tengxie.engine.core.arrays import Floats, Ink


class Pen(NamedTuple):
    width: float  # pixels
    taper: float  # 0 for a felt pen; near 1, strokes end in a faint point
    unevenness: float  # of the pressure, from stroke to stroke and along each
    joining: float  # chance that the pen drags on its way to the next stroke
    hooking: float = 0.0  # chance that it lands early, and so starts a stroke with a hook


def random_pen(rng: np.random.Generator, character_size: float) -> Pen:
    width, taper, unevenness, joining, hooking = rng.random(5)
    return Pen(
        max(1.1, character_size * 0.028 * 2.9**width),
        0.85 * taper,
        0.4 * unevenness,
        max(0.0, 1.1 * joining - 0.7),
        max(0.0, 2.5 * hooking - 1.7),
    )


@numba.njit(cache=True)
def seed_pen(seed: int) -> None:
    np.random.seed(seed)


@numba.njit(cache=True, fastmath=True)
def place(trace: Floats, width: float, height: float, unsteadiness: float) -> Floats:
    """Scale a trace from the unit square to a size, distorted as an unsteady hand would."""
    placed = trace.copy()
    turn, slant = np.random.randn(2) * np.array([0.065, 0.11]) * unsteadiness
    bulges = np.random.randn(4) * 0.035 * unsteadiness
    waves = np.random.randn(4) * 4.5
    phases = np.random.rand(6) * 2 * math.pi
    drift = np.zeros(4)
    origin_x = origin_y = 0.0
    for index in range(len(trace)):
        x, y = trace[index, 0], trace[index, 1]
        if trace[index, 2]:
            drift = np.random.randn(4) * np.array([0.011, 0.011, 0.045, 0.035]) * unsteadiness
            origin_x, origin_y = x, y
        along_x, along_y = x - origin_x, y - origin_y
        x += drift[0] + drift[2] * along_x - drift[3] * along_y
        y += drift[1] + drift[2] * along_y + drift[3] * along_x
        x += bulges[0] * math.sin(3.6 * x + phases[0]) * 1.3
        y += bulges[1] * math.sin(3.6 * y + phases[1]) * 1.3
        x += bulges[2] * math.sin(waves[0] * x + waves[1] * y + phases[2]) * 0.7
        y += bulges[3] * math.sin(waves[2] * x + waves[3] * y + phases[3]) * 0.7
        x, y = x * width, y * height
        placed[index, 0] = x + (slant - turn) * y
        placed[index, 1] = y + turn * x
    placed[:, 0] -= placed[:, 0].min()
    placed[:, 1] -= placed[:, 1].min()
    return placed


@numba.njit(cache=True, fastmath=True)
def _draw_segment(
    canvas: Ink, start: Floats, end: Floats, width: float, force: float, end_force: float
) -> None:
    step_x, step_y = end[0] - start[0], end[1] - start[1]
    inverse_length = 1 / (step_x * step_x + step_y * step_y + 1e-6)
    reach = width * 0.7 + 1
    left = max(0, int(min(start[0], end[0]) - reach))
    right = min(canvas.shape[1], int(max(start[0], end[0]) + reach) + 1)
    top = max(0, int(min(start[1], end[1]) - reach))
    bottom = min(canvas.shape[0], int(max(start[1], end[1]) + reach) + 1)
    for row in range(top, bottom):
        for column in range(left, right):
            x, y = column - start[0], row - start[1]
            share = min(1.0, max(0.0, (x * step_x + y * step_y) * inverse_length))
            distance = math.sqrt((x - share * step_x) ** 2 + (y - share * step_y) ** 2)
            pressure = force + (end_force - force) * share
            cover = min(1.0, (width * (0.2 + 0.3 * pressure) + 0.6 - distance) / 1.2)
            value = cover * min(1.0, 0.25 + 0.68 * pressure) * 255
            if value > canvas[row, column]:
                canvas[row, column] = int(value)


@numba.njit(cache=True, fastmath=True)
def draw(trace: Floats, pen: Pen) -> Ink:
    """Draw a placed trace on a canvas that just holds it."""
    margin = pen.width * 0.7 + 2
    points = trace[:, :2] + np.float32(margin)
    canvas = np.zeros(
        (int(points[:, 1].max() + margin) + 1, int(points[:, 0].max() + margin) + 1), np.uint8
    )
    first = 0
    while first < len(trace):
        last = first
        while last + 1 < len(trace) and not trace[last + 1, 2]:
            last += 1
        lengths = np.zeros(last - first + 1)
        for index in range(first, last):
            step = points[index + 1] - points[index]
            lengths[index - first + 1] = lengths[index - first] + math.hypot(step[0], step[1])
        tail = min(lengths[-1] * 0.5, pen.width * 5) + 1e-3
        lift = pen.taper * np.random.rand()
        base = 1 + pen.unevenness * (np.random.rand() - 0.6)
        phase = np.random.rand() * 2 * math.pi
        forces = base * (1 + 0.6 * pen.unevenness * np.sin(lengths / (pen.width * 3) + phase))
        forces *= 1 - lift * np.maximum(0, 1 - (lengths[-1] - lengths) / tail)
        for index in range(first, max(last, first + 1)):
            end = min(index + 1, last)
            force, end_force = forces[index - first], forces[end - first]
            _draw_segment(canvas, points[index], points[end], pen.width, force, end_force)
        if last + 1 < len(trace) and np.random.rand() < pen.joining:
            drag = np.float32(min(1.0, 0.15 + 1.3 * np.random.rand()))
            goal = points[last] + (points[last + 1] - points[last]) * drag
            faint = np.random.rand() * 0.6
            _draw_segment(canvas, points[last], goal, pen.width, forces[-1] * 0.7, faint)
        if last + 1 < len(trace) and np.random.rand() < pen.hooking:
            arrival = points[last] - points[last + 1] + np.random.randn(2).astype(np.float32) * 6
            reach = min(
                0.6, (1 + 3 * np.random.rand()) * 3.5 / (math.hypot(arrival[0], arrival[1]) + 1)
            )
            hook = points[last + 1] + arrival * np.float32(reach)
            _draw_segment(canvas, hook, points[last + 1], pen.width, 0.4, 0.9)
        first = last + 1
    return canvas
