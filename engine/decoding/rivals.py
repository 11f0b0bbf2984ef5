"""How near the search came to reading a place differently, which may add or lose a character."""

import numpy as np

from ..core.arrays import Floats
from ..core.kinds import KIND_OF, Kind
from ..segmentation.page import SIZE
from .beam import BestPath
from .lattice import Lattice

_SAME_PLACE, _BESIDE = 0.2 * SIZE, 0.35 * SIZE
_LEAST = 1e-4


def rivalry(lattice: Lattice, path: BestPath) -> Floats:
    """For each edge on the path, five probabilities of something else there.

    They are of: anything but its character; another reading of its box; no text in its box; and, in
    another box that it touches, a mark or any other character that the path lacks.
    """
    edges, chosen = np.flatnonzero(path.posteriors > _LEAST / 10), path.edges
    (lefts, _, rights, _), (own_lefts, _, own_rights, _) = (
        lattice.candidates.boxes[lattice.owners[each]].T for each in (edges, chosen)
    )
    kinds = KIND_OF[lattice.code_points[edges]][:, None]
    is_same = (abs((lefts + rights)[:, None] - own_lefts - own_rights) < 2 * _SAME_PLACE) & (
        lattice.code_points[edges, None] == lattice.code_points[chosen]
    )
    in_its_box = lattice.owners[edges, None] == lattice.owners[chosen]
    is_text, is_mark = kinds < Kind.CROSSED_OUT, kinds == Kind.PUNCTUATION
    is_new = is_text & ~(is_same | in_its_box).any(axis=1, keepdims=True)
    is_near = (
        is_new & (lefts[:, None] < own_rights + _BESIDE) & (rights[:, None] > own_lefts - _BESIDE)
    )
    kinds_of_rival = (
        in_its_box & is_text & ~is_same,
        in_its_box & ~is_text,
        is_near & is_mark,
        is_near & ~is_mark,
    )
    shares = path.posteriors[edges]
    odds = np.column_stack([1 - shares @ is_same, *(shares @ each for each in kinds_of_rival)])
    return np.clip(odds, _LEAST, 1)
