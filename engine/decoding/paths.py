"""Turn the edges on a path into segments."""

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.kinds import KIND_OF, Kind
from .beam import BestPath, Trellis
from .candidates import outlines_of
from .lattice import Lattice
from .rivals import rivalry
from .score_features import SCORE_FEATURES
from .segments import Segment

_MOST_READINGS = 18
_NOTICEABLE_MASS = 1.6
_CLEARLY_NOT_TEXT = 4.0


def without_dirt(lattice: Lattice, path: Integers) -> Integers:
    """Noise keeps its box only if it is large, or might be a lost part of the number beside it."""
    kinds, candidates = (
        KIND_OF[lattice.code_points[path]],
        lattice.candidates.take(lattice.owners[path]),
    )
    is_digit = np.pad(kinds == Kind.DIGIT, 1)
    widths, heights, drops = outlines_of(candidates.boxes).T
    like_a_digit = (heights > 0.25) & ((widths > 0.2) | (heights > 0.5)) & (np.abs(drops) < 0.3)
    # Between digits, even a dot or a dash changes the number.
    between_digits = is_digit[:-2] & is_digit[2:] & (candidates.masses > 0.05)
    beside_digit = like_a_digit & (is_digit[:-2] | is_digit[2:])
    like_a_minus = (widths > 0.2) & (widths > 1.8 * heights) & (np.abs(drops) < 0.25)
    beside_digit |= like_a_minus & is_digit[2:] & (candidates.gaps[:, 1] < 0.5)
    is_large = (candidates.masses > _NOTICEABLE_MASS) | like_a_digit & (widths > 0.35) & (
        heights > 0.65
    )
    noticeable = is_large | beside_digit | between_digits
    return path[(kinds != Kind.NOISE) | noticeable]


def trust_features(lattice: Lattice, best: BestPath) -> Floats:
    path, rivals = best.edges, rivalry(lattice, best)
    is_digit = KIND_OF[lattice.code_points[path]] == Kind.DIGIT
    # A digit in loose pieces may have swallowed a sign, and room beside one may have held a sign.
    loose, chosen = (
        np.cumsum(lattice.slices.are_loose),
        lattice.candidates.take(lattice.owners[path]),
    )
    others = np.column_stack(
        [
            np.log(rivals) / 3 + 3,
            3 * np.sqrt(rivals),
            np.minimum(loose[chosen.ends - 1] - loose[chosen.firsts], 2),
            np.clip(chosen.gaps, 0, 0.5),
        ]
    )
    return np.hstack([lattice.inputs_for(path), others, others * is_digit[:, None]])


def segments_on_path(
    lattice: Lattice, trellis: Trellis, path: Integers, trusts: Floats
) -> list[Segment]:
    scores, context = np.broadcast_arrays(trellis.scores, trellis.context)
    bounds = lattice.owners.searchsorted(np.arange(len(lattice.embeddings) + 1))
    text_scores = np.where(KIND_OF[lattice.code_points] < Kind.CROSSED_OUT, scores, -np.inf)
    # A digit's box in which the line reader saw two characters may have swallowed one.
    extra = np.maximum(lattice.candidates.counts[lattice.owners[path]] - 1.3, 0)
    is_digit = KIND_OF[lattice.code_points[path]] == Kind.DIGIT
    trusts = trusts - 15 * extra * is_digit
    # A light cross leaves a character legible, so the SVM's suspicion of one must at least be shown.
    crossed = (KIND_OF[lattice.code_points] == Kind.CROSSED_OUT) & (
        lattice.features[:, SCORE_FEATURES.index("svm")] > -4
    )
    trusts -= 5 * np.isin(lattice.owners[path], lattice.owners[crossed])
    segments = []
    for edge, trusted in zip(path.tolist(), trusts.tolist(), strict=True):
        owner = lattice.owners[edge]
        first, end = bounds[owner : owner + 2]
        best = first + np.argsort(-text_scores[first:end])[:_MOST_READINGS]
        best = best[text_scores[best] > -np.inf]
        if edge not in best and text_scores[edge] > -np.inf:
            best[-1] = edge
        if text_scores[edge] == -np.inf:  # left out; trusted only if no reading comes near
            trusted = float(scores[edge] - scores[best[0]]) - _CLEARLY_NOT_TEXT
        text = chr(lattice.code_points[edge])
        embedding, by_ink = lattice.embeddings[owner], scores[best] - context[best]
        segments.append(
            Segment(embedding, lattice.code_points[best], by_ink, trusted, text, context[best])
        )
    return segments
