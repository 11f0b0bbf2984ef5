"""Personal forms of characters, of kinds that the network is never trained on.

Real writers have them, so the search's weights must be fitted to pages that have them too.
"""

import numpy as np

from .cursive import hurried
from .traces import Shape


def uneven(shape: Shape, rng: np.random.Generator) -> Shape:
    """Hasty writers leave a gap inside one character and squeeze the next."""
    kind = rng.random()
    if kind < 0.2:
        return shape._replace(width=shape.width * rng.uniform(0.55, 0.8))
    if kind > 0.45:
        return shape
    trace, gap = shape.trace.copy(), rng.uniform(0.12, 0.35)
    strokes = np.cumsum(trace[:, 2] > 0) - 1
    middles = np.bincount(strokes, trace[:, 0]) / np.bincount(strokes)
    trace[:, 0] = (trace[:, 0] + gap * (middles[strokes] > 0.42)) / (1 + gap)
    return Shape(trace, shape.width * (1 + gap) * rng.uniform(1, 1.2), shape.height)


def personal_form(shape: Shape, other: Shape, rng: np.random.Generator) -> Shape:
    trace, kind = hurried(shape.trace, 0.5), rng.random()
    if kind < 0.3:  # part of it left out
        start, count = int(rng.integers(len(trace))), int(len(trace) * rng.uniform(0.15, 0.3))
        trace = np.delete(trace, np.s_[start + 1 : start + count], axis=0)
    elif kind < 0.6:  # part of it written another way
        axis, side, foreign = rng.integers(2), rng.choice([-1, 1]), hurried(other.trace, 1.0)
        own_part, foreign_part = ((each[:, axis] - 0.5) * side > 0.14 for each in (trace, foreign))
        for points, kept in ((trace, ~own_part), (foreign, foreign_part)):
            points[1:, 2] += ~kept[:-1]
        trace = np.vstack([trace[~own_part], foreign[foreign_part]])
    elif kind < 0.8:  # its strokes out of place
        strokes = np.cumsum(trace[:, 2] > 0) + np.arange(len(trace)) // 14
        trace[:, :2] += rng.normal(0, 0.075, (strokes.max() + 1, 2))[strokes]
    else:  # cut down to a small squiggle
        trace = hurried(trace[::3].copy(), 2.0)
        shape = Shape(trace, shape.width * 0.7, shape.height * 0.75)
    if len(trace) < 3:
        return shape
    trace[:, 2], trace[0, 2] = trace[:, 2] > 0, 1
    return shape._replace(trace=np.ascontiguousarray(trace, np.float32))
