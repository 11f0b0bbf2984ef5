"""Find how a note lies by matching its keypoints with a template's."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..core.arrays import Floats, Integers, Mask, unit_length
from ..core.geometry import transform_points
from ..core.model_files import Arrays
from .designs import DESIGNS, Design, corners_of
from .keypoints import Keypoints, as_complex, as_pairs

_LEAST_LIKENESS, _AS_GOOD = 0.62, 0.07  # cosines of descriptors
_MOST_TEMPLATES, _MOST_LEADERS = 14, 60
LEAST_VOTES = 4


@dataclass(frozen=True, eq=False)
class Template:
    """One edition of a design. Its keypoints and serials are in the design's millimetres."""

    design: Design
    keypoints: Keypoints
    serials: (
        Floats  # complex: the middle of the level serial region, then of the upright one; or NaN
    )

    @property
    def serial_middles(self) -> Floats:
        return self.serials[~np.isnan(self.serials)]


@dataclass(frozen=True)
class Fit:
    template: Template
    pose: Floats  # from the template's frame to the picture
    keypoints: Floats  # complex: those that were found,
    points: Floats  # and where in the picture

    @property
    def corners(self) -> Floats:
        return corners_of(self.template.design, self.pose)

    def slips_under(self, pose: Floats) -> Floats:
        """Complex: by how many millimetres each keypoint was found aside from where a pose puts it."""
        places = transform_points(as_pairs(self.points), np.linalg.inv(pose))
        return as_complex(places) - self.keypoints

    @property
    def strength(self) -> int:
        return len(self.points)

    @property
    def spread(self) -> float:
        """The share of the note over which template keypoints were found."""
        cells = np.unique(
            np.floor(as_pairs(self.keypoints) / self.template.design.size * (8, 4)), axis=0
        )
        return len(cells) / 32


Matches = dict[Template, Integers]  # for each keypoint its likest template keypoint, or -1


class Templates:
    def __init__(self, arrays: Arrays) -> None:
        self._centre, self._axes = arrays["descriptor_centre"], arrays["descriptor_axes"]
        descriptors = unit_length(arrays["descriptors"].astype(np.float32))
        everything = Keypoints(arrays["points"], arrays["arrows"], descriptors)
        self.templates = [
            Template(DESIGNS[design], everything[index], arrays["serials"][index])
            for index, design in enumerate(arrays["designs"])
        ]

    def of(self, design: Design) -> Template:
        """Where the edition is not known, the one that has the most serials."""
        editions = (each for each in self.templates if each.design == design)
        return max(editions, key=lambda each: len(each.serial_middles))

    def shorten(self, keypoints: Keypoints) -> Keypoints:
        descriptors = unit_length((keypoints.descriptors - self._centre) @ self._axes)
        return Keypoints(keypoints.points, keypoints.arrows, descriptors)

    def match(self, keypoints: Keypoints) -> Matches:
        """Editions share most of their print, so a keypoint may match on several templates."""
        likest = np.empty((len(keypoints), len(self.templates)), np.intp)
        likeness, rows = np.empty(likest.shape, np.float32), np.arange(len(keypoints))
        for index, template in enumerate(self.templates):
            table = keypoints.descriptors @ template.keypoints.descriptors.T
            likest[:, index] = table.argmax(axis=1)
            likeness[:, index] = table[rows, likest[:, index]]
        bar = np.maximum(likeness.max(axis=1, keepdims=True) - _AS_GOOD, _LEAST_LIKENESS)
        return dict(zip(self.templates, np.where(likeness >= bar, likest, -1).T, strict=True))

    def ballots(
        self, keypoints: Keypoints, matches: Matches, free: Mask, likely: list[Template]
    ) -> dict[Template, Integers]:
        """For the `likely` templates, and those with the most matches."""
        ranked = sorted(
            self.templates, key=lambda template: -np.count_nonzero(matches[template][free] >= 0)
        )
        return {
            template: self.votes(template, keypoints, matches, free)
            for template in dict.fromkeys(ranked[:_MOST_TEMPLATES] + likely)
        }

    def fit(
        self,
        template: Template,
        keypoints: Keypoints,
        matches: Matches,
        voters: Integers,
        free: Mask,
    ) -> Fit | None:
        places = template.keypoints.points[matches[template][voters]]
        return fit_from(template, keypoints[free], places, keypoints.points[voters])

    def votes(
        self, template: Template, keypoints: Keypoints, matches: Matches, free: Mask
    ) -> Integers:
        """The most free keypoints whose matches on one template agree about how it lies."""
        voters = np.flatnonzero((matches[template] >= 0) & free)
        if len(voters) < LEAST_VOTES:
            return voters[:0]
        marks, which = template.keypoints, matches[template][voters]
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


def fit_from(
    template: Template, keypoints: Keypoints, places: Floats, points: Floats
) -> Fit | None:
    """Start from a few matches, and look for each template keypoint where the pose says it should be."""
    estimate, marks, fit = _estimate(places, points, template.design), template.keypoints, None
    if estimate is None:
        return None
    on_template = keypoints.moved(np.linalg.inv(estimate[0])).points
    nearby = keypoints[
        abs(on_template - complex(*template.design.size) / 2) < 0.7 * template.design.size[0]
    ]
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
        if (estimate := _estimate(places, points, template.design)) is None:
            return fit
        fit = Fit(template, estimate[0], places[estimate[1]], points[estimate[1]])
    return fit
