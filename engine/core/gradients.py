"""Gradient directions: the classic features for characters, which also describe a banknote's print."""

from functools import cache

import numpy as np

from .arrays import Floats, Ink

_AT_ONCE = 32  # keeps the direction planes in the processor's cache


@cache
def _windows(length: int, count: int) -> Floats:
    """Count x length: overlapping bells, so that a stroke moves smoothly from cell to cell."""
    centres = (np.arange(count) + 0.5) * length / count
    distances = (np.arange(length) + 0.5 - centres[:, None]) / (0.45 * length / count)
    bells = np.exp(-0.5 * distances**2)
    return (bells / bells.sum(axis=1, keepdims=True)).astype(np.float32)


def _planes(images: Ink) -> Floats:
    padded = np.pad(images, ((0, 0), (1, 1), (1, 1)), "edge").astype(np.float32)
    x, y = padded[:, :, 2:] - padded[:, :, :-2], padded[:, 2:] - padded[:, :-2]
    x, y = x[:, :-2] + 2 * x[:, 1:-1] + x[:, 2:], y[..., :-2] + 2 * y[..., 1:-1] + y[..., 2:]
    # Each gradient is split between the axis and the diagonal on either side of it.
    axes = [x - abs(y), y - abs(x), -x - abs(y), -y - abs(x)]
    diagonals = [1.414 * np.minimum(a, b) for a in (x, -x) for b in (y, -y)]
    return np.maximum(np.stack(axes + diagonals, axis=1), 0)


def gradient_directions(images: Ink, rows: int, columns: int) -> Floats:
    """Image x 8 directions x rows x columns: the root of the edge strength in each cell."""
    down, across = _windows(images.shape[1], rows), _windows(images.shape[2], columns).T
    batches = (images[start : start + _AT_ONCE] for start in range(0, len(images), _AT_ONCE))
    return np.sqrt(np.concatenate([down @ (_planes(batch) @ across) for batch in batches]))
