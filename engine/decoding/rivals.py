"""How near the search came to cutting a line differently, which may add or lose a character."""

import numpy as np

from ..core.arrays import Floats, Integers
from ..language.ngram import LanguageModel
from ..segmentation.page import SIZE
from .beam import Trellis
from .lattice import Lattice, best_of_each
from .marginals import max_marginals

_SAME_PLACE, _BESIDE = 0.2 * SIZE, 0.35 * SIZE


def best_through(
    lattice: Lattice, trellis: Trellis, path: Integers, language: LanguageModel, weights: Floats
) -> tuple[Integers, Floats]:
    """The edges of the path and each candidate's best two, and the score of the best path by each."""
    edges = np.union1d(best_of_each(lattice.owners, trellis.scores, 2), path)
    firsts, ends = trellis.firsts[edges], trellis.ends[edges]
    # Every edge is judged after the path's own text, which keeps this to one pass.
    text = "".join(map(chr, lattice.code_points[path]))
    contexts = np.array(language.contexts(trellis.before + text)[-len(text) - 1 :])
    earlier = contexts[trellis.ends[path].searchsorted(firsts, "right")]
    fluencies = language.features(earlier, trellis.tokens[edges]) @ weights
    return edges, max_marginals(firsts, ends, trellis.scores[edges] + fluencies)


def rival_margins(
    lattice: Lattice, trellis: Trellis, path: Integers, language: LanguageModel, weights: Floats
) -> Floats:
    """For each edge on the path, its lead over the best path that has another character there."""
    if not len(path):
        return np.zeros(0)
    edges, through = best_through(lattice, trellis, path, language, weights)
    lefts, _, rights, _ = lattice.candidates.boxes[lattice.owners[edges]].T
    middles, chosen = (lefts + rights) / 2, edges.searchsorted(path)
    is_same = (abs(middles[:, None] - middles[chosen]) < _SAME_PLACE) & (
        lattice.code_points[edges, None] == lattice.code_points[path]
    )
    is_text = trellis.tokens[edges] != 0
    is_rival = (
        is_text & ~is_same.any(axis=1) & ~np.isin(lattice.owners[edges], lattice.owners[path])
    )
    near = (lefts[:, None] < rights[chosen] + _BESIDE) & (rights[:, None] > lefts[chosen] - _BESIDE)
    unread = ~is_text[:, None] & (lattice.owners[edges, None] == lattice.owners[path])
    rivals = np.where((is_rival[:, None] & near) | unread, through[:, None], -np.inf).max(axis=0)
    return np.asarray(through[chosen] - rivals)
