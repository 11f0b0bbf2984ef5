"""The surface on which notes lie, seen from above: where there is note paper, and whose it is."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from ..core.arrays import Floats, Integers, Mask
from ..core.geometry import Box, box_around, scaling, shifting, transform_points
from ..imaging.scans import Scan
from .cell_network import CellNetwork
from .designs import corners_of
from .sightings import CELL_SIZE, Sighting, middles, view, within

SPOT = CELL_SIZE / 2  # millimetres; the masks here have an entry for each spot
_REACH = 50  # cells from the notes that were found, within which more are looked for
_LIKELY_SEAM = 0.7
_CORE = np.ones((3, 3), np.uint8)  # less than this is the slack of an outline
_LEAST_PATCH = 20  # spots
_WEIGHTS = (1, 0.25, 0.2, 0.08)  # of a spot, by the number of known notes that lie there


def _plane(note: Sighting) -> Floats:
    """A note's pose without its perspective, which would go astray far from the note."""
    frame, corners = note.design.frame, corners_of(note.design, note.pose)
    affine = np.linalg.lstsq(np.column_stack([frame, np.ones(4)]), corners)[0].T
    return np.vstack([affine, (0, 0, 1)])


def _large_patches(mask: Mask, weights: Floats) -> Mask:
    labels = cv2.connectedComponents(mask.view(np.uint8))[1]
    return np.asarray(mask & (np.bincount(labels.ravel(), weights.ravel())[labels] >= _LEAST_PATCH))


class Table:
    def __init__(self, network: CellNetwork, scan: Scan, notes: Sequence[Sighting]) -> None:
        """The first of the `notes` sets the scale."""
        plane, known = _plane(notes[0]), [corners_of(each.design, each.pose) for each in notes]
        to_cells = scaling(1 / CELL_SIZE) @ np.linalg.inv(plane)
        near = box_around(transform_points(np.vstack(known), to_cells)).grown(_REACH)
        area = box_around(transform_points(scan.box.corners, to_cells)).grown(1).intersection(near)
        self.pose = plane @ shifting(area.left * CELL_SIZE, area.top * CELL_SIZE)
        maps = view(network, scan, self.pose, Box(0, 0, area.width, area.height))
        self.points = transform_points(middles(Box(0, 0, *maps.paper.shape[::-1]), SPOT), self.pose)
        self._chances = maps.paper * within(scan, self.points)
        self._seams = cv2.resize(maps.seam, None, fx=2, fy=2) > _LIKELY_SEAM
        self._to_picture = self.pose @ scaling(SPOT) @ shifting(0.5, 0.5)

    @property
    def paper(self) -> Mask:
        return np.asarray(self._chances > 0.5)

    def revise(self, spots: Mask, chances: Floats) -> None:
        """With better probabilities that they are note paper."""
        self._chances[spots] = chances

    def _spots_of(self, note: Sighting, cells: Mask) -> Mask:
        to_note, flags = note.to_cells @ self._to_picture, cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        size = self.paper.shape[::-1]
        return np.asarray(cv2.warpPerspective(cells.view(np.uint8), to_note, size, flags=flags) > 0)

    def covered_by(self, notes: Iterable[Sighting]) -> Mask:
        """The spots where they show."""
        nowhere = np.zeros(self.paper.shape, bool)
        return np.any([nowhere, *(self._spots_of(each, each.shown) for each in notes)], axis=0)

    def at(self, mask: Mask, points: Floats) -> Mask:
        """What a mask holds at points of the picture; false beyond the table."""
        spots = np.rint(transform_points(points, np.linalg.inv(self._to_picture))).astype(int) + 1
        columns, rows = np.moveaxis(spots.clip(0, np.add(mask.shape[::-1], 1)), -1, 0)
        return np.pad(mask, 1)[rows, columns]

    def under(self, note: Sighting) -> Mask:
        """The spots where it lies, seen or not."""
        return self._spots_of(note, np.ones_like(note.shown))

    def _layers(self, notes: Sequence[Sighting]) -> Integers:
        return sum(map(self.under, notes), np.zeros(self.paper.shape, int))

    def unexplained(self, notes: Sequence[Sighting], least: float = 0.5) -> Mask:
        """Patches that are note paper with at `least` that probability, and where none of them shows.

        One within their outlines must be larger, since it may be a stain, or many notes' slivers.
        """
        covered = cv2.dilate(self.covered_by(notes).view(np.uint8), _CORE)
        left = ((self._chances > least) & (covered == 0)).view(np.uint8)
        left = cv2.morphologyEx(left, cv2.MORPH_OPEN, _CORE) > 0
        return _large_patches(left, np.take(_WEIGHTS, self._layers(notes), mode="clip"))

    def unexplained_seams(self, notes: Sequence[Sighting]) -> Mask:
        """Edges of one note on another, beside which only one is known.

        Where three or more are known to lie, as at a fan's pivot, their own slivers make such edges.
        """
        near = np.zeros(self._seams.shape, np.uint8)
        for note in notes:
            near += cv2.dilate(self.covered_by([note]).view(np.uint8), _CORE, iterations=3)
        seams = self._seams & self.paper & (near == 1) & (self._layers(notes) < 3)
        return _large_patches(cv2.dilate(seams.view(np.uint8), _CORE) > 0, seams)

    def around(self, mask: Mask) -> Floats | None:
        """A polygon in the picture, round the largest patch."""
        whole = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _CORE, iterations=2)
        contours = cv2.findContours(whole, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if not contours:
            return None
        polygon = cv2.approxPolyDP(max(contours, key=cv2.contourArea), 1.5, True)[:, 0]
        return transform_points(polygon, self._to_picture) if len(polygon) > 2 else None

    def outlines(self, mask: Mask) -> list[Floats]:
        """Four corners in the picture, around each group of patches."""
        joined = cv2.dilate(mask.view(np.uint8), _CORE, iterations=2)
        contours = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        return [
            transform_points(cv2.boxPoints(cv2.minAreaRect(each)), self._to_picture)
            for each in contours
        ]
