"""A chosen box with its readings: what is left of the search once the cuts are settled."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..core.alphabet import code_points_of
from ..core.arrays import Floats, Integers
from ..document.model import Evidence

_shared = lru_cache(1 << 14)(float)  # a long document has millions of scores, but few distinct ones


def _rounded(scores: Floats) -> tuple[float, ...]:
    return tuple(map(_shared, scores.round(2).tolist()))


@dataclass(frozen=True)
class Segment:
    embedding: Floats
    code_points: Integers
    scores: Floats
    trust: float
    text: str  # its reading so far
    context: Floats  # what the large language model adds to each reading
    glyph: bytes = b""

    def evidence(self) -> Evidence:
        return Evidence(
            self.embedding.astype("<f2").tobytes(),
            "".join(map(chr, self.code_points.tolist())),
            _rounded(self.scores),
            round(self.trust, 2),
            self.glyph,
            _rounded(self.context) if self.context.any() else (),
        )


def segment_from(evidence: Evidence, text: str) -> Segment:
    code_points, scores = code_points_of(evidence.readings), np.array(evidence.scores)
    context = np.array(evidence.context) if evidence.context else 0 * scores
    return Segment(
        evidence.vector, code_points, scores, evidence.trust, text, context, evidence.glyph
    )
