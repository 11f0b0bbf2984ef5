"""The network that says, for each 5 mm cell of a picture, which part of which design it shows."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ..core.arrays import Floats, Integers, Picture, unit_length
from ..core.inference import start_session
from ..core.model_files import SHIPPED_MODELS, Arrays, load_arrays
from .designs import DESIGNS

MODEL_FILE = SHIPPED_MODELS / "banknote-cells.npz"
PIXELS_PER_MILLIMETRE = 1.6
CELL = 8  # pixels
ROWS, COLUMNS = 14, 30  # the parts into which every design is divided
MOST_TILT = 14  # degrees; the parts of a note that is turned further are not known
# The network's outputs. Paper is given for each quarter of a cell.
LEVEL, SEAM, PAPER, EMBEDDING = 0, 1, slice(2, 6), slice(6, None)
_LOGS = np.log(np.arange(256, dtype=np.float32) + 6)
_OPPONENTS = np.array([[0.8, 1.2, 0.5], [3, -3, 0], [1.5, 1.5, -3]], np.float32)


def planes_of(picture: Picture) -> Floats:
    """Lightness against its surroundings, and two tints. None changes with the amount of light."""
    planes = cv2.transform(cv2.LUT(picture, _LOGS), _OPPONENTS)
    planes[..., 0] -= cv2.blur(planes[..., 0], (33, 33))
    return planes.transpose(2, 0, 1)


def _logistic(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


@dataclass(frozen=True)
class CellMaps:
    outputs: Floats  # row x column x output

    @cached_property
    def level(self) -> Floats:
        """The probability of a note that lies level and the right way up."""
        return _logistic(self.outputs[..., LEVEL])

    @property
    def seam(self) -> Floats:
        """The probability of a note's edge with another note under it."""
        return _logistic(self.outputs[..., SEAM])

    @property
    def paper(self) -> Floats:
        """The probability of a note at any angle, twice as finely as the cells."""
        rows, columns = self.outputs.shape[:2]
        quarters = self.outputs[..., PAPER].reshape(rows, columns, 2, 2)
        return _logistic(quarters.transpose(0, 2, 1, 3).reshape(2 * rows, 2 * columns))

    @property
    def embeddings(self) -> Floats:
        return unit_length(self.outputs[..., EMBEDDING])


class CellNetwork:
    def __init__(self, arrays: Arrays) -> None:
        self._session = start_session(arrays["network"].tobytes())
        parts = unit_length(arrays["parts"].astype(np.float32)) * arrays["sharpness"]
        self._parts = np.ascontiguousarray(parts.reshape(-1, parts.shape[-1]).T)

    def maps(self, picture: Picture) -> CellMaps:
        return CellMaps(self._session.run(None, {"planes": planes_of(picture)[None]})[0][0])

    def likeliest(self, embeddings: Floats) -> tuple[Integers, ...]:
        """For each cell: the design, row and column of the part that it is most like."""
        best = (embeddings @ self._parts).argmax(axis=1)
        return np.unravel_index(best, (len(DESIGNS), ROWS, COLUMNS))

    def chances(self, embeddings: Floats, rows: Integers, columns: Integers) -> Floats:
        """Cell x row x column x design: the probability of those parts, if the note there is level."""
        odds = embeddings @ self._parts
        totals = np.exp(odds, out=odds) @ np.ones(odds.shape[1], np.float32)
        odds, cells = odds.reshape(len(odds), len(DESIGNS), ROWS, COLUMNS), np.arange(len(odds))
        rows, columns = rows[:, :, None], columns[:, None]
        near = odds[cells[:, None, None], :, rows.clip(0, ROWS - 1), columns.clip(0, COLUMNS - 1)]
        on_note = (rows >= 0) & (rows < ROWS) & (columns >= 0) & (columns < COLUMNS)
        return near * (on_note / totals[:, None, None])[..., None]


def load_cell_network() -> CellNetwork:
    return CellNetwork(load_arrays(MODEL_FILE, "cells"))
