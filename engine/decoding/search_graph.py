"""All that the beam search kept, as a graph, and the forward-backward algorithm over it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..core.arrays import Floats, Integers


@dataclass(frozen=True)
class SearchGraph:
    """A state is a cut with the last few characters before it. Arcs are sorted by step, then target."""

    sources: Integers
    targets: Integers
    edges: Integers  # of all rows in turn; an arc that ends a row has one past the last
    features: Floats  # arc x beam.PATH_FEATURES
    steps: Integers  # where each step's arcs start. No arc follows another of its own step.
    goals: Integers  # the last state of each row

    def scores(self, edge_scores: Floats, path_weights: Floats) -> Floats:
        return np.append(edge_scores, [0])[self.edges] + self.features @ path_weights

    def posteriors(self, scores: Floats, totals: Floats | float = 1.0) -> Floats:
        """The share of each row's total that passes each arc, if paths have these log-odds."""
        ahead, flows = np.zeros((2, self.goals.max() + 1))
        shares, flows[self.goals] = np.zeros(len(scores)), totals
        steps = [slice(*each) for each in pairwise(self.steps.tolist())]
        for step in steps:
            targets, reached = self.targets[step], ahead[self.sources[step]] + scores[step]
            firsts = np.flatnonzero(np.append(True, targets[1:] != targets[:-1]))
            ahead[targets[firsts]] = np.maximum.reduceat(reached, firsts)
            odds = np.exp(reached - ahead[targets])
            ahead[targets[firsts]] += np.log(np.add.reduceat(odds, firsts))
            shares[step] = np.exp(reached - ahead[targets])
        for step in reversed(steps):
            shares[step] *= flows[self.targets[step]]
            np.add.at(flows, self.sources[step], shares[step])
        return shares

    def by_edge(self, shares: Floats) -> Floats:
        return np.bincount(self.edges, shares)[:-1]
