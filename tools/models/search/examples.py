"""Tuning pages as the search meets them, with the truth about every candidate box."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.alphabet import code_points_of
from tengxie.engine.core.arrays import Floats, Integers
from tengxie.engine.core.geometry import transform_points
from tengxie.engine.document.model import Framing
from tengxie.engine.lines.reader import Frames, LineReader
from tengxie.engine.pictures import load_scans
from tengxie.engine.segmentation.line_images import LineImage, straighten
from tengxie.engine.segmentation.networks import Segmenter
from tengxie.engine.segmentation.normalise import normalise_page

from ..pages.generate import load_truth

_UPRIGHT = Framing(turns=0, columns=False)
_SAME_MARK = np.arange(0x110000)
for _group in ('"“”', "'‘’", "-—―"):
    _SAME_MARK[code_points_of(_group)] = ord(_group[0])


@dataclass(frozen=True)
class TuningPage:
    line_images: list[LineImage]
    frames: list[Frames]
    to_picture: Floats
    true_boxes: Floats
    true_code_points: Integers
    weight: float = 1.0  # in fitting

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


def same_mark(code_points: Integers) -> Integers:
    """Labels do not tell these apart."""
    return _SAME_MARK[code_points]


def _restyled(image: LineImage, stretch: float, slant: float) -> LineImage:
    height, width = image.ink.shape
    columns = (np.arange(int(width * stretch)) / stretch).astype(int)
    transform = np.array([[stretch, slant, -slant * height / 2], [0, 1, 0]])
    ink, soft_ink = (
        cv2.warpAffine(each, transform, (len(columns), height), flags=cv2.INTER_CUBIC)
        for each in (image.ink, image.soft_ink)
    )
    by_column = {name: getattr(image, name)[columns] for name in ("struck", "lined", "middles")}
    return replace(image, ink=ink, soft_ink=soft_ink, **by_column)


class PageLoader:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier, self._segmenter, self._reader = classifier, Segmenter(), LineReader()

    def unlabelled(self, path: Path, framing: Framing = _UPRIGHT) -> TuningPage:
        normalised = normalise_page(
            next(load_scans(path)), self._segmenter, self._classifier, framing
        )
        images = (straighten(normalised, line, self._segmenter) for line in normalised.lines)
        inked = [image for image in images if image.has_ink]
        frames = [self._reader.read(image.soft_ink) for image in inked]
        return TuningPage(
            inked, frames, np.linalg.inv(normalised.from_picture), np.zeros(0), np.zeros(0)
        )

    def restyled(self, page: TuningPage, stretch: float, slant: float) -> TuningPage:
        """As a writer with a wider or narrower hand, leaning another way, might have written it."""
        images = [_restyled(each, stretch, slant) for each in page.line_images]
        frames = [self._reader.read(image.soft_ink) for image in images]
        return replace(page, line_images=images, frames=frames)

    def generated(self, path: Path) -> TuningPage:
        chars = [char for line in load_truth(path) for char in line]
        return replace(
            self.unlabelled(path, Framing()),
            true_boxes=np.array([char.box for char in chars]),
            true_code_points=np.array([ord(char.text) for char in chars]),
        )
