"""The rarer signs as a pen would draw them, and boxes ticked by hand."""

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.core.alphabet import RARER_SIGNS, SAME_SHAPES
from tengxie.engine.core.arrays import Floats, Ink

from . import fonts
from .traces import Shape, shape_of, skeleton_of

_SIZE = 90


def _mark_in_box(rng: Generator, label: str) -> list[Floats]:
    """The box runs from 0 to 1. A tick often leaves it."""
    if label == "☒":
        strokes = [[(0.1, 0.1), (0.9, 0.9)], [(0.9, 0.1), (0.1, 0.9)]]
    else:
        reach = rng.uniform(0, 0.55)
        strokes = [[(0.12, 0.45), (0.42, 0.85), (0.9 + 0.8 * reach, 0.12 - reach)]]
    return [np.array(each) + rng.normal(0, 0.07, (len(each), 2)) for each in strokes]


def ticked_box(rng: Generator, box: Ink, label: str) -> Ink:
    """A printed box, with room around it."""
    side = len(box)
    ink = np.pad(box, side)
    strokes = [((each + 1) * side).astype(np.int32) for each in _mark_in_box(rng, label)]
    thickness = max(1, round(side * rng.uniform(0.04, 0.11)))
    cv2.polylines(ink, strokes, False, 255, thickness, cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + height, left : left + width]


def rarer_sign_shapes(rng: Generator, count: int) -> dict[str, list[Shape]]:
    """The middle lines of several fonts' glyphs, which the pen then distorts."""
    traced: dict[str, list[Shape]] = {}
    for font in fonts.PRINT_FONTS:
        for label, ink in fonts.render_font(
            font, RARER_SIGNS + "".join(SAME_SHAPES), _SIZE
        ).items():
            if (shape := skeleton_of(ink, 0.82 * _SIZE)) and min(shape.width, shape.height) > 0.03:
                traced.setdefault(label, []).append(shape)
    frame = np.array([(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)], float)
    for label in "☑☒":
        traced[label] = [
            shape_of([frame, *_mark_in_box(rng, label)], unit=1.4) for _ in range(count)
        ]
    return {
        label: [shapes[at] for at in rng.integers(len(shapes), size=count)]
        for label, shapes in traced.items()
    }
