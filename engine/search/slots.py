"""A chosen box with its readings: what is left of the search once the cuts are settled."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..document import Evidence
from ..language.model import code_points_of

LOOK_BYTES = 2 * 256


@dataclass(frozen=True)
class Slot:
    look: Floats
    code_points: Integers
    scores: Floats
    trust: float
    text: str  # its reading so far

    def evidence(self) -> Evidence:
        readings = "".join(map(chr, self.code_points.tolist()))
        scores = tuple(self.scores.round(2).tolist())
        return Evidence(self.look.astype("<f2").tobytes(), readings, scores, round(self.trust, 2))


def look_of(evidence: Evidence) -> Floats:
    return np.frombuffer(evidence.look, "<f2").astype(np.float32)


def slot_from(evidence: Evidence, text: str) -> Slot:
    code_points, scores = code_points_of(evidence.readings), np.array(evidence.scores)
    return Slot(look_of(evidence), code_points, scores, evidence.trust, text)
