"""The forward and backward passes of the Viterbi algorithm, over a line's cuts."""

import numpy as np

from ..core.arrays import Floats, Integers


def max_marginals(firsts: Integers, ends: Integers, scores: Floats) -> Floats:
    """The score of the best path through each edge. Edges are sorted by their first cut."""
    edges = list(zip(firsts.tolist(), ends.tolist(), scores.tolist(), strict=True))
    count = int(ends.max())
    ahead, behind = [0.0] + [-np.inf] * count, [-np.inf] * count + [0.0]
    for first, end, score in edges:
        ahead[end] = max(ahead[end], ahead[first] + score)
    for first, end, score in reversed(edges):
        behind[first] = max(behind[first], behind[end] + score)
    return np.asarray(np.take(ahead, firsts) + scores + np.take(behind, ends))
