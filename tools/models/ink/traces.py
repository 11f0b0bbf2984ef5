"""Pen traces in the unit square, from recorded strokes, stroke medians or pictures."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from skimage.morphology import skeletonize
from tengxie.engine.core.arrays import Floats, Ink


class Shape(NamedTuple):
    """A trace with its natural size, where a usual character is 1 high."""

    trace: Floats
    width: float
    height: float


def shape_of(strokes: Iterable[Sequence[Sequence[float]] | Floats], unit: float) -> Shape:
    rows = []
    for stroke in strokes:
        points = np.asarray(stroke, np.float32).reshape(-1, 2)
        rows.append(np.column_stack([points, np.arange(len(points)) == 0]))
    trace = np.concatenate(rows).astype(np.float32)
    trace[:, :2] -= trace[:, :2].min(axis=0)
    size = np.maximum(trace[:, :2].max(axis=0), unit * 0.01)
    trace[:, :2] /= size
    return Shape(trace, float(size[0] / unit), float(size[1] / unit))


def load_writer(path: Path) -> dict[str, Shape]:
    """One CASIA writer's characters."""
    with np.load(path) as archive:
        labels, points = archive["labels"], archive["points"].astype(np.float32)
        stroke_counts = archive["stroke_counts"].astype(int)
        point_counts = archive["point_counts"].astype(int)
        sizes = archive["sizes"].astype(float)
    stroke_starts = np.cumsum(point_counts) - point_counts
    starts = stroke_starts[np.cumsum(stroke_counts) - stroke_counts]
    ends = np.append(starts[1:], len(points))
    points /= np.repeat(np.maximum(np.maximum.reduceat(points, starts), 1), ends - starts, axis=0)
    traces = np.column_stack([points, np.zeros(len(points), np.float32)])
    traces[stroke_starts, 2] = 1
    sizes /= np.median(sizes[:, 1])
    return {
        chr(label): Shape(traces[start:end], width, height)
        for label, start, end, (width, height) in zip(
            labels.tolist(), starts.tolist(), ends.tolist(), sizes.tolist(), strict=True
        )
    }


def load_median(folder: Path, character: str) -> Shape | None:
    """The textbook strokes of a character, from the hanzi-writer-data package."""
    path = folder / f"{character}.json"
    if not path.exists():
        return None
    medians = json.loads(path.read_text(encoding="utf-8"))["medians"]
    return shape_of((np.array(median) * (1, -1) for median in medians), unit=820)


def skeleton_of(ink: Ink, unit: float) -> Shape | None:
    """Retrace a picture along its middle, so that it can be drawn with any pen."""
    skeleton = skeletonize(np.pad(ink, 1) > 90).astype(np.uint8)
    contours, _ = cv2.findContours(skeleton, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    if not contours:
        return None
    paths = [cv2.approxPolyDP(contour, 0.9, True)[:, 0] for contour in contours]
    shape = shape_of((np.vstack([path, path[:1]]) for path in paths), unit)
    shape.trace[:, 2] *= RETRACED
    return shape


RETRACED = 2  # marks strokes whose order and direction mean nothing


def has_stroke_order(shape: Shape) -> bool:
    return bool(shape.trace[0, 2] != RETRACED)
