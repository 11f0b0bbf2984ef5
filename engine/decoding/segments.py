"""A chosen box with its readings: what is left of the search once the cuts are settled."""

from dataclasses import dataclass

import numpy as np

from ..core.alphabet import code_points_of
from ..core.arrays import Floats, Integers
from ..document.model import Evidence


@dataclass(frozen=True)
class Segment:
    embedding: Floats
    code_points: Integers
    scores: Floats
    trust: float
    text: str  # its reading so far

    def evidence(self) -> Evidence:
        readings = "".join(map(chr, self.code_points.tolist()))
        scores = tuple(self.scores.round(2).tolist())
        return Evidence(
            self.embedding.astype("<f2").tobytes(), readings, scores, round(self.trust, 2)
        )


def embedding_of(evidence: Evidence) -> Floats:
    return np.frombuffer(evidence.embedding, "<f2").astype(np.float32)


def segment_from(evidence: Evidence, text: str) -> Segment:
    code_points, scores = code_points_of(evidence.readings), np.array(evidence.scores)
    return Segment(embedding_of(evidence), code_points, scores, evidence.trust, text)
