"""Tuning pages as the search meets them, with the truth about every candidate box."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.arrays import Floats, Integers
from tengxie.engine.core.geometry import transform_points
from tengxie.engine.lines.reader import Frames, LineReader
from tengxie.engine.pictures import load_scans
from tengxie.engine.segmentation.line_images import LineImage, straighten
from tengxie.engine.segmentation.normalise import normalise_page
from tengxie.engine.segmentation.rows import find_rows

from ..pages.generate import generate_pages, load_truth
from ..sources import Sources, Split


@dataclass(frozen=True)
class TuningPage:
    line_images: list[LineImage]
    frames: list[Frames]
    to_picture: Floats
    true_boxes: Floats
    true_code_points: Integers

    def match(self, line_image: LineImage, boxes: Integers) -> tuple[Integers, Floats]:
        """For each box on a line image, the true character that it overlaps most, and by how much."""
        corners = transform_points(line_image.corners_of(boxes), self.to_picture)
        starts, ends = corners.min(axis=1)[:, None], corners.max(axis=1)[:, None]
        true_starts, true_ends = self.true_boxes[:, :2], self.true_boxes[:, 2:]
        # A margin keeps a dot or a thin stroke from failing by a pixel.
        margin = 0.06 * np.median(true_ends - true_starts)
        shared = np.maximum(
            np.minimum(ends, true_ends) - np.maximum(starts, true_starts) + margin, 0
        ).prod(2)
        areas = (ends - starts + margin).prod(2) + (true_ends - true_starts + margin).prod(1)
        overlaps = shared / (areas - shared)
        return overlaps.argmax(axis=1), overlaps.max(axis=1)


def load_tuning_page(path: Path, classifier: Classifier, reader: LineReader) -> TuningPage:
    normalised = normalise_page(next(load_scans(path)), classifier)
    line_images = [
        straighten(normalised, row) for row in find_rows(normalised.ink, normalised.size)
    ]
    chars = [char for line in load_truth(path) for char in line]
    return TuningPage(
        line_images,
        [reader.read(line_image.soft_ink) for line_image in line_images],
        np.linalg.inv(normalised.from_picture),
        np.array([char.box for char in chars]),
        np.array([ord(char.text) for char in chars]),
    )


def load_tuning_pages(sources: Sources, classifier: Classifier) -> list[TuningPage]:
    reader = LineReader()
    return [
        load_tuning_page(path, classifier, reader) for path in generate_pages(sources, Split.TUNE)
    ]
