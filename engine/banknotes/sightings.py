"""Straighten a note as it is thought to lie, and see which of its parts show, and of what design."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from ..core.arrays import Floats, Integers, Mask
from ..core.geometry import Box, scaling, shifting, transform_points
from ..imaging.scans import Scan
from .cell_network import CELL, COLUMNS, PIXELS_PER_MILLIMETRE, ROWS, CellMaps, CellNetwork
from .designs import DESIGNS, Design, cut_out
from .keypoints import as_pairs

CELL_SIZE = CELL / PIXELS_PER_MILLIMETRE  # millimetres
_STEPS = np.arange(-2, 3)  # in parts, to either side of where a pose puts a cell
_CHANCE = 9 / (len(DESIGNS) * ROWS * COLUMNS)  # that a cell is taken for one of nine given parts
_EVEN = 0.05  # a probability of its parts at which a cell is as likely the note's as not
_MOST_GAIN = 3.0  # nats, from one cell
_CELLS_ALIKE = 6  # neighbours see much the same, so this many are one piece of evidence
_STIFFNESS = 1500  # holds the shape of a note against cells that lie along one line


def view(network: CellNetwork, scan: Scan, pose: Floats, area: Box) -> CellMaps:
    """The `area` is in cells, and the `pose` leads from millimetres to the picture."""
    corners = transform_points(area.corners * CELL_SIZE, pose)
    return network.maps(cut_out(scan, corners, (area.width * CELL, area.height * CELL)))


def middles(area: Box, size: float = CELL_SIZE) -> Floats:
    """Of each cell, in millimetres."""
    axes = np.arange(area.left, area.right), np.arange(area.top, area.bottom)
    return (np.stack(np.meshgrid(*axes), axis=-1) + 0.5) * size


def within(scan: Scan, points: Floats) -> Mask:
    return np.asarray(((points >= 0) & (points < (scan.width, scan.height))).all(axis=-1))


def cells_of(design: Design) -> Box:
    return Box(0, 0, *(round(each / CELL_SIZE) for each in design.size))


@dataclass(frozen=True, eq=False)
class Sighting:
    """Its arrays have an entry for each of the note's cells."""

    design: Design
    pose: Floats
    gains: Floats  # the log-odds that this note is what shows there
    likelihoods: Floats  # for each design, the log-probability of its own part for that cell
    places: Floats  # where on the note the network takes each cell to be, in millimetres

    @property
    def middles(self) -> Floats:
        return middles(cells_of(self.design))

    @cached_property
    def points(self) -> Floats:
        return transform_points(self.middles, self.pose)

    @cached_property
    def shown(self) -> Mask:
        return np.asarray(cv2.GaussianBlur(self.gains, (3, 3), 0) > 0)

    @property
    def to_cells(self) -> Floats:
        """From the picture to indices of the arrays."""
        return shifting(-0.5, -0.5) @ scaling(1 / CELL_SIZE) @ np.linalg.inv(self.pose)

    def without(self, cells: Mask) -> Sighting:
        return replace(self, gains=np.where(cells, -_MOST_GAIN, self.gains).astype(np.float32))

    def distance_to(self, other: Sighting) -> float:
        """In widths of a note, between two of one design."""
        width = np.linalg.norm(self.points[0, -1] - self.points[0, 0])
        return float(np.linalg.norm(self.points - other.points, axis=-1).mean() / width)

    def cells_at(self, places: Floats) -> tuple[Integers, Integers]:
        """Rows and columns, for complex places on the note."""
        cells = (as_pairs(places) // CELL_SIZE).astype(int)
        columns, rows = np.moveaxis(cells.clip(0, np.subtract(self.gains.shape[::-1], 1)), -1, 0)
        return rows, columns

    @property
    def evidence(self) -> float:
        return float(self.gains[self.shown].sum()) / _CELLS_ALIKE

    @property
    def support(self) -> Floats:
        """For each design, in nats, from the cells that show."""
        return self.likelihoods[self.shown].sum(axis=0) / _CELLS_ALIKE

    def refined(self) -> Floats:
        """The pose that best suits the cells which show."""
        cells = self.shown
        weights = np.maximum(self.gains[cells], 0.01) / _MOST_GAIN
        places, slips = self.places[cells], (self.middles - self.places)[cells]
        centre, shift = (np.average(each, axis=0, weights=weights) for each in (places, slips))
        arms = (places - centre) * weights[:, None]
        # Turning and growing are settled even by a strip; any other change of shape is held back.
        turn = (
            (slips - shift)
            @ (1, 1j)
            @ np.conj(arms @ (1, 1j))
            / (np.sum(arms * (places - centre)) + _STIFFNESS / 5)
        )
        change = np.array([[turn.real, turn.imag], [-turn.imag, turn.real]])
        rest = slips - shift - (places - centre) @ change
        change += np.linalg.solve(
            arms.T @ (places - centre) + _STIFFNESS * np.eye(2), arms.T @ rest
        )
        correction = np.eye(3)
        correction[:2, :2] += change.T
        return self.pose @ shifting(*centre + shift) @ correction @ shifting(*-centre)


def sight(network: CellNetwork, scan: Scan, design: Design, pose: Floats) -> Sighting:
    area = cells_of(design)
    maps = view(network, scan, pose, area.grown(1))
    expected, level = middles(area), maps.level[1:-1, 1:-1]
    level = level * within(scan, transform_points(expected, pose))
    seen = level > 0.01
    part_size = np.divide(design.size, (COLUMNS, ROWS))
    columns, rows = np.floor(expected[seen] / part_size).astype(int).T[..., None] + _STEPS
    near = network.chances(maps.embeddings[1:-1, 1:-1][seen], rows, columns)
    chances, places = np.zeros((*level.shape, len(DESIGNS)), np.float32), expected.copy()
    chances[seen] = near[:, 1:-1, 1:-1].sum(axis=(1, 2))
    own = near[..., DESIGNS.index(design)] + 1e-12
    own /= own.sum(axis=(1, 2), keepdims=True)
    found = (own.sum(axis=1) * columns).sum(axis=1), (own.sum(axis=2) * rows).sum(axis=1)
    places[seen] = (np.column_stack(found) + 0.5) * part_size
    odds = level * chances[..., DESIGNS.index(design)] / _EVEN
    gains = np.log(odds + 1e-9).clip(-_MOST_GAIN, _MOST_GAIN).astype(np.float32)
    return Sighting(design, pose, gains, np.log(chances + _CHANCE), places)
