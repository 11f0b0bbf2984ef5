"""Guess at the notes in unexplained paper, by turning it until their parts are known."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ..core.arrays import Floats, Mask
from ..core.geometry import Box, box_around, transform_points, turning
from ..imaging.scans import Scan
from .cell_network import COLUMNS, ROWS, CellMaps, CellNetwork
from .designs import DESIGNS, Design
from .sightings import CELL_SIZE, middles, view
from .table import Table

_TURNS = np.arange(16) * 22.5  # degrees; every note is level at one of them
_LEAST_CELLS, _CONTEXT = 7, 3
_SLACK = 4.5  # millimetres
_MOST_CHANGE = 0.5  # of size and direction, as a complex ratio less one


@dataclass(frozen=True)
class Proposal:
    design: Design
    pose: Floats
    points: Floats  # of the cells that speak for it, in the picture


def _poses(places: Floats, points: Floats) -> Iterator[tuple[Floats, Mask]]:
    """Several notes of one design may show, each with its own cells."""
    free = np.ones(len(places), bool)
    while free.sum() >= _LEAST_CELLS:
        pose, agree = cv2.estimateAffinePartial2D(
            places[free], points[free], None, cv2.RANSAC, _SLACK, 300
        )
        if pose is None or agree.sum() < _LEAST_CELLS:
            return
        own = np.zeros_like(free)
        own[free] = agree.ravel()
        if abs(complex(*pose[:, 0]) - 1) < _MOST_CHANGE:
            yield np.vstack([pose, (0, 0, 1)]), own
        free &= ~own


def _proposals(
    network: CellNetwork, maps: CellMaps, area: Box, turned: Floats, table: Table, unexplained: Mask
) -> Iterator[Proposal]:
    cells = middles(area)
    wanted = (maps.level > 0.25) & table.at(unexplained, transform_points(cells, turned))
    if wanted.sum() < _LEAST_CELLS:
        return
    designs, rows, columns = network.likeliest(maps.embeddings[wanted])
    shares = (np.column_stack([columns, rows]) + 0.5) / (COLUMNS, ROWS)
    for index in np.flatnonzero(np.bincount(designs) >= _LEAST_CELLS):
        design, points = DESIGNS[index], cells[wanted][designs == index]
        for pose, own in _poses(shares[designs == index] * design.size, points):
            yield Proposal(design, turned @ pose, transform_points(points[own], turned))


def propose(network: CellNetwork, scan: Scan, table: Table, unexplained: Mask) -> list[Proposal]:
    """The best supported first. All the turns together also say better what is note paper at all."""
    proposals, chances = list[Proposal](), []
    for degrees in _TURNS:
        turned = table.pose @ turning(degrees)
        spots = transform_points(table.points[unexplained], np.linalg.inv(turned)) / CELL_SIZE
        maps = view(network, scan, turned, area := box_around(spots).grown(_CONTEXT))
        columns, rows = (2 * (spots - area[:2])).astype(int).T
        chances.append(maps.paper[rows, columns])
        proposals += _proposals(network, maps, area, turned, table, unexplained)
    table.revise(unexplained, np.mean(chances, axis=0))
    return sorted(proposals, key=lambda each: -len(each.points))
