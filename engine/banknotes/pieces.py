"""A note that is creased, torn or folded over shows as two pieces, and must be counted once."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from ..core.arrays import Floats, Mask
from .sightings import Sighting
from .table import Table

_NEAR = 0.3  # of a note's width
_MOST_TWICE = 0.55  # of the smaller piece; pieces that lie close take some of each other's cells


class Kinship(Enum):
    TWO_NOTES = auto()
    ONE_PIECE = auto()  # with a crease
    ONE_NOTE = auto()  # though two that are folded opposite ways may lie so too
    EITHER = auto()  # torn halves that lie apart look like two notes folded opposite ways


def _paper(note: Sighting) -> Mask:
    """The cells that show, as seen from the front."""
    return note.shown if note.design.side == "front" else note.shown[:, ::-1]


def _lies_under(note: Sighting, covered: Mask, table: Table) -> bool:
    return bool(table.at(covered, note.points[~note.shown]).mean() > 0.5)


def _distance(first: Floats, second: Floats) -> float:
    return float(np.linalg.norm(first - second, axis=-1).min())


def kinship(first: Sighting, second: Sighting, notes: Sequence[Sighting], table: Table) -> Kinship:
    """No part of one note can show twice, which is also why two serials are two notes."""
    if first.design[:2] != second.design[:2]:
        return Kinship.TWO_NOTES
    if (_paper(first) & _paper(second)).sum() > _MOST_TWICE * min(
        first.shown.sum(), second.shown.sum()
    ):
        return Kinship.TWO_NOTES
    if first.design == second.design and first.distance_to(second) < 0.1:
        return Kinship.ONE_PIECE if first.distance_to(second) < 0.04 else Kinship.ONE_NOTE
    others = table.covered_by(each for each in notes if each not in (first, second))
    if _lies_under(first, others, table) or _lies_under(second, others, table):
        return Kinship.TWO_NOTES
    if first.design == second.design:
        return Kinship.ONE_NOTE if first.distance_to(second) < _NEAR else Kinship.EITHER
    width = np.linalg.norm(first.points[0, -1] - first.points[0, 0])
    gap = _distance(first.points[first.shown][:, None], second.points[second.shown]) / width
    return Kinship.ONE_NOTE if gap < 0.08 else Kinship.TWO_NOTES
