"""Find how a note lies from its landmarks: keypoints that most pictures of it share."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Floats, Integers, Mask, unit_length
from ..geometry import transform_points
from ..model_files import Arrays
from .designs import DESIGNS, Design, corners_of
from .keypoints import Keypoints, as_complex, as_pairs

_LEAST_LIKENESS, _AS_GOOD = 0.62, 0.07  # cosines of descriptors
_MOST_PLATES, _MOST_LEADERS = 14, 60
LEAST_VOTES = 4


@dataclass(frozen=True, eq=False)
class Plate:
    """One edition of a design. Its landmarks and serials are in the design's millimetres."""

    design: Design
    landmarks: Keypoints
    serials: Floats  # complex: the middle of the level printing, then of the upright one; or NaN


@dataclass(frozen=True)
class Fit:
    plate: Plate
    pose: Floats  # from the plate's frame to the picture
    landmarks: Floats  # complex: those that were found,
    points: Floats  # and where in the picture

    @property
    def corners(self) -> Floats:
        return corners_of(self.plate.design, self.pose)

    def slips_under(self, pose: Floats) -> Floats:
        """Complex: by how many millimetres each landmark was found aside from where a pose puts it."""
        places = transform_points(as_pairs(self.points), np.linalg.inv(pose))
        return as_complex(places) - self.landmarks

    @property
    def strength(self) -> int:
        return len(self.points)

    @property
    def spread(self) -> float:
        """The share of the note over which landmarks were found."""
        cells = np.unique(
            np.floor(as_pairs(self.landmarks) / self.plate.design.size * (8, 4)), axis=0
        )
        return len(cells) / 32


Matches = dict[Plate, Integers]  # for each keypoint its likest landmark, or -1


class Plates:
    def __init__(self, arrays: Arrays) -> None:
        self._centre, self._axes = arrays["descriptor_centre"], arrays["descriptor_axes"]
        descriptors = unit_length(arrays["descriptors"].astype(np.float32))
        everything = Keypoints(arrays["points"], arrays["arrows"], descriptors)
        self.plates = [
            Plate(DESIGNS[design], everything[index], arrays["serials"][index])
            for index, design in enumerate(arrays["designs"])
        ]

    def shorten(self, keypoints: Keypoints) -> Keypoints:
        descriptors = unit_length((keypoints.descriptors - self._centre) @ self._axes)
        return Keypoints(keypoints.points, keypoints.arrows, descriptors)

    def match(self, keypoints: Keypoints) -> Matches:
        """Editions share most of their print, so a keypoint may match on several plates."""
        landmarks = np.empty((len(keypoints), len(self.plates)), np.intp)
        likeness, rows = np.empty(landmarks.shape, np.float32), np.arange(len(keypoints))
        for index, plate in enumerate(self.plates):
            table = keypoints.descriptors @ plate.landmarks.descriptors.T
            landmarks[:, index] = table.argmax(axis=1)
            likeness[:, index] = table[rows, landmarks[:, index]]
        bar = np.maximum(likeness.max(axis=1, keepdims=True) - _AS_GOOD, _LEAST_LIKENESS)
        return dict(zip(self.plates, np.where(likeness >= bar, landmarks, -1).T, strict=True))

    def ballots(
        self, keypoints: Keypoints, matches: Matches, free: Mask, likely: list[Plate]
    ) -> dict[Plate, Integers]:
        """For the `likely` plates, and those with the most matches."""
        ranked = sorted(self.plates, key=lambda plate: -np.count_nonzero(matches[plate][free] >= 0))
        return {
            plate: self.votes(plate, keypoints, matches, free)
            for plate in dict.fromkeys(ranked[:_MOST_PLATES] + likely)
        }

    def fit(
        self, plate: Plate, keypoints: Keypoints, matches: Matches, voters: Integers, free: Mask
    ) -> Fit | None:
        places = plate.landmarks.points[matches[plate][voters]]
        return fit_from(plate, keypoints[free], places, keypoints.points[voters])

    def votes(self, plate: Plate, keypoints: Keypoints, matches: Matches, free: Mask) -> Integers:
        """The most free keypoints whose matches on one plate agree about how it lies."""
        voters = np.flatnonzero((matches[plate] >= 0) & free)
        if len(voters) < LEAST_VOTES:
            return voters[:0]
        marks, which = plate.landmarks, matches[plate][voters]
        points, places = keypoints.points[voters], marks.points[which]
        turns = keypoints.arrows[voters] / marks.arrows[which]
        leaders = slice(None, None, len(voters) // _MOST_LEADERS + 1)
        apart = places - places[leaders, None]
        misses = abs((points - points[leaders, None]) / turns[leaders, None] - apart)
        agree = (misses < 3 + 0.25 * abs(apart)) & (abs(turns / turns[leaders, None] - 1) < 0.45)
        return voters[agree[agree.sum(axis=1).argmax()]]


def _estimate(places: Floats, points: Floats, design: Design) -> tuple[Floats, Mask] | None:
    """A pose with no more freedom than the points can settle."""
    if len(places) < LEAST_VOTES:
        return None
    sources, targets = as_pairs(places), as_pairs(points)
    slack = 1.6 * float(np.std(points) / (np.std(places) + 1e-3))  # millimetres, in pixels
    ordered, strays = np.sort(sources, axis=0), len(places) // 12
    extent = (ordered[-1 - strays] - ordered[strays]) / design.size
    if len(places) >= 14 and extent.min() > 0.35:
        pose, kept = cv2.findHomography(sources, targets, cv2.USAC_FAST, slack, maxIters=300)
    else:
        is_broad = len(places) >= 8 and extent.min() > 0.2
        method = cv2.estimateAffine2D if is_broad else cv2.estimateAffinePartial2D
        pose, kept = method(sources, targets, None, cv2.RANSAC, 1.5 * slack, 200)
        pose = pose if pose is None else np.vstack([pose, (0, 0, 1)])
    return (pose, kept.ravel() > 0) if pose is not None and _is_possible(pose, design) else None


def _is_possible(pose: Floats, design: Design) -> bool:
    corners = as_complex(corners_of(design, pose))
    sides = np.roll(corners, -1) - corners
    scales = abs(sides) / np.tile(design.size, 2)
    if not scales.min() > 0.4 * scales.max():
        return False
    bends = np.angle(np.roll(sides, -1) / sides, deg=True)
    return bool(((bends > 50) & (bends < 130)).all())


def fit_from(plate: Plate, keypoints: Keypoints, places: Floats, points: Floats) -> Fit | None:
    """Start from a few matches, and look for every landmark where the pose says it should be."""
    estimate, marks, fit = _estimate(places, points, plate.design), plate.landmarks, None
    if estimate is None:
        return None
    on_plate = keypoints.moved(np.linalg.inv(estimate[0])).points
    nearby = keypoints[abs(on_plate - complex(*plate.design.size) / 2) < 0.7 * plate.design.size[0]]
    likeness = marks.descriptors @ nearby.descriptors.T
    ours, theirs = np.divmod(np.flatnonzero(likeness > _LEAST_LIKENESS - 0.07), len(nearby) or 1)
    for reach in (7, 4):  # millimetres
        if not len(ours):
            return fit
        seen = nearby.moved(np.linalg.inv(estimate[0]))
        close = abs(seen.points[theirs] - marks.points[ours]) < reach
        close &= abs(seen.arrows[theirs] / marks.arrows[ours] - 1) < 0.45
        pairs = np.flatnonzero(close)
        pairs = pairs[np.argsort(-likeness[ours[pairs], theirs[pairs]])]
        # SIFT gives a spot once for each of its directions, which is still one piece of evidence.
        pairs = pairs[np.sort(np.unique(nearby.points[theirs[pairs]], return_index=True)[1])]
        pairs = pairs[np.unique(ours[pairs], return_index=True)[1]]
        places, points = marks.points[ours[pairs]], nearby.points[theirs[pairs]]
        if (estimate := _estimate(places, points, plate.design)) is None:
            return fit
        fit = Fit(plate, estimate[0], places[estimate[1]], points[estimate[1]])
    return fit
