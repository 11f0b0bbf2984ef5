"""Handwritten digits, letters and signs at their natural size, split like the writers."""

from collections import defaultdict

import numpy as np
from tengxie.engine.core.alphabet import DIGITS, FULL_WIDTH, LETTERS, SYMBOLS
from tengxie.training.datasets import npz_samples

from ..sources import Sources, Split
from .symbols import invent_symbols
from .traces import Shape, skeleton_of

_UNIPEN_LABELS = DIGITS + LETTERS + "?!()%/+=#&@*~"
_SHORT_LETTERS = "acemnorsuvwxz"


def natural_height(label: str) -> float:
    if label in _SHORT_LETTERS or label in "+*":
        return 0.48
    return {"=": 0.26, "~": 0.2, "（": 0.95, "）": 0.95}.get(label, 0.74)


def resized(shape: Shape, height: float) -> Shape:
    scale = min(height / shape.height, 1.0 / shape.width)
    return Shape(shape.trace, shape.width * scale, shape.height * scale)


def load_symbols(sources: Sources, split: Split) -> dict[str, list[Shape]]:
    """UNIPEN has no writer ids, so a tenth of its samples each stand in for tuning and measuring."""
    residues = {Split.TRAIN: range(8), Split.TUNE: [8], Split.MEASURE: [9]}[split]
    shapes: dict[str, list[Shape]] = defaultdict(list)
    path = sources.data / "characters/scans/ascii-train.npz"
    scans = [(label, 255 - grey) for _, label, grey in npz_samples(path)]
    for index, (label, ink) in list(enumerate(scans))[:: sources.scaled(1, 7)]:
        if index % 10 in residues and label in _UNIPEN_LABELS and (shape := skeleton_of(ink, 64)):
            label = FULL_WIDTH.get(label, label)
            if max(shape.width, shape.height) > 0.3:
                shapes[label].append(resized(shape, natural_height(label)))
    rng = np.random.default_rng(split.value.start)
    for _ in range(sources.scaled(30, 1) * len(residues)):
        for label, shape in invent_symbols(rng).items():
            shapes[label].append(shape)
    return {label: shapes[label] for label in SYMBOLS if label in shapes}
