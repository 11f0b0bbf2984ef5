"""Keypoints: spots of a picture that can be found again at any size and angle."""

from dataclasses import dataclass, fields

import cv2
import numpy as np

from ..core.arrays import Floats, Integers, Mask, unit_length
from ..imaging.scans import Scan

_PIXELS_FOR_EACH = 140


@dataclass(frozen=True)
class Keypoints:
    points: Floats  # complex: x + iy
    arrows: Floats  # complex: each one's size and direction
    descriptors: Floats  # of unit length

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, which: Integers | Mask | int) -> Keypoints:
        return Keypoints(*(getattr(self, field.name)[which] for field in fields(self)))

    def moved(self, transform: Floats) -> Keypoints:
        points, tips = (
            as_complex(cv2.perspectiveTransform(as_pairs(each)[None], transform)[0])
            for each in (self.points, self.points + self.arrows)
        )
        return Keypoints(points, tips - points, self.descriptors)


def as_pairs(points: Floats) -> Floats:
    return np.stack([points.real, points.imag], axis=-1).astype(np.float32)


def as_complex(pairs: Floats) -> Floats:
    return (pairs[..., 0] + 1j * pairs[..., 1]).astype(np.complex64)


def find_keypoints(scan: Scan, scale: float) -> Keypoints:
    """Looked for with the picture resized by `scale`, but given in its own pixels."""
    grey = cv2.cvtColor(scan.resized(scale), cv2.COLOR_RGB2GRAY).astype(np.float32)
    # With contrast evened out, a pale or shaded note holds its own against a patterned cloth.
    reach = (max(grey.shape) // 12 | 1,) * 2
    detail = grey - cv2.blur(cv2.blur(grey, reach), reach)
    contrast = cv2.blur(cv2.blur(abs(detail), reach), reach)
    even = np.clip(128 + 36 * detail / (contrast + 2 + 0.4 * contrast.mean()), 0, 255)
    sift = cv2.SIFT_create(max(300, grey.size // _PIXELS_FOR_EACH), contrastThreshold=0.03)
    found, descriptors = sift.detectAndCompute(even.astype(np.uint8), None)
    x, y, size, angle = np.reshape([(*each.pt, each.size, each.angle) for each in found], (-1, 4)).T
    height, width = np.array([scan.height, scan.width]) / grey.shape
    return Keypoints(
        ((x + 0.25) * width + 1j * (y + 0.25) * height).astype(np.complex64),
        (size * width * np.exp(1j * np.radians(angle))).astype(np.complex64),
        unit_length(np.sqrt(descriptors)) if found else np.zeros((0, 128), np.float32),
    )
