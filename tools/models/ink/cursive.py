"""Hurry a trace, as people do in running text but not when asked for single characters."""

import math

import numba
import numpy as np
from tengxie.engine.core.arrays import Floats

_STEP = 0.06  # between resampled points, in character sizes


@numba.njit(cache=True, fastmath=True)
def _resample(trace: Floats, joining: float) -> Floats:
    """Evenly spaced points, with the pen kept down between some strokes that lie close."""
    points = np.empty((len(trace) + 900, 3), np.float32)
    points[0], count = trace[0], 1
    for index in range(1, len(trace)):
        x, y = points[count - 1, 0], points[count - 1, 1]
        step_x, step_y = trace[index, 0] - x, trace[index, 1] - y
        length = math.hypot(step_x, step_y)
        if trace[index, 2] and np.random.rand() > joining * (1.25 - 1.5 * length):
            points[count] = trace[index]
            count += 1
            continue
        ends_stroke = index + 1 == len(trace) or trace[index + 1, 2]
        parts = max(1 if ends_stroke else 0, round(length / _STEP))
        for part in range(1, min(parts, 900 + index - count) + 1):
            points[count] = (x + step_x * part / parts, y + step_y * part / parts, 0.0)
            count += 1
    return points[:count]


@numba.njit(cache=True, fastmath=True)
def hurried(trace: Floats, haste: float) -> Floats:
    """At a haste of 1, most near strokes are joined, corners are rounded and small turns are lost."""
    points = _resample(trace, haste * np.random.rand() * 1.2)
    for _ in range(int(haste * np.random.rand() * 4 + 0.5)):
        previous_x, previous_y = points[0, 0], points[0, 1]
        for index in range(1, len(points) - 1):
            x, y = points[index, 0], points[index, 1]
            if not points[index, 2] and not points[index + 1, 2]:
                points[index, 0] = 0.6 * x + 0.2 * (previous_x + points[index + 1, 0])
                points[index, 1] = 0.6 * y + 0.2 * (previous_y + points[index + 1, 1])
            previous_x, previous_y = x, y
    for index in range(1, len(points) - 1):
        starts, ends = points[index, 2], points[index + 1, 2]
        if starts != ends and np.random.rand() < 0.5 * haste:  # strokes overshoot or stop short
            inner = index + 1 if starts else index - 1
            points[index, :2] += (points[index, :2] - points[inner, :2]) * (
                2.6 * np.random.rand() - 1
            )
    return points
