"""The soft ramp loss over all the paths that a wide search keeps."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import torch
from tengxie.engine.core.arrays import Floats, Integers
from tengxie.engine.decoding.beam import TEMPERATURE, search
from tengxie.engine.decoding.decoder import InformedRow
from tengxie.engine.decoding.lattice import Lattice
from tengxie.engine.decoding.search_graph import SearchGraph
from tengxie.engine.language.ngram import LanguageModel
from torch import Tensor

from .gains import Example

_LINES_A_BATCH = 48
_HOPE, _FEAR = 6.5, 1.0  # log-odds for each unit of gain
_NEGLIGIBLE = 3e-5  # an arc's posterior


@dataclass(frozen=True)
class Row:
    lattice: Lattice
    informed: InformedRow
    gains: Floats
    weight: float


@dataclass(frozen=True)
class Paths:
    graph: SearchGraph
    gains: Floats  # for each arc
    weights: Floats  # for each row

    def loss(self, edge_scores: Tensor, path_weights: Tensor) -> Tensor:
        """Only its gradient is right: from bad paths that score well, towards good ones that do.

        A line whose good paths are out of reach, as when its label is wrong, has little effect.
        """
        graph = self.graph
        scores = graph.scores(edge_scores.detach().numpy(), path_weights.detach().numpy())
        hopes, fears = (
            graph.posteriors(scores / TEMPERATURE + lure * self.gains, self.weights)
            for lure in (_HOPE, -_FEAR)
        )
        on_edges, on_paths = (
            torch.from_numpy(each).float()
            for each in (graph.by_edge(fears - hopes), (fears - hopes) @ graph.features)
        )
        return edge_scores @ on_edges + path_weights @ on_paths


@dataclass(frozen=True)
class Batch:
    paths: Paths  # its graph numbers only the edges that are in it
    rows: Sequence[Row]
    kept: Sequence[Integers]  # those edges, for each row


def descend(
    optimiser: torch.optim.Optimizer,
    scorer: Callable[..., tuple[Tensor, Tensor]],
    batches: Sequence[tuple[Paths, tuple[Tensor, ...]]],
    passes: int,
) -> None:
    """From its inputs in a batch, the scorer gives the edges' scores and the path features' weights."""
    order = torch.cat([torch.randperm(len(batches)) for _ in range(passes)]).tolist()
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / len(order))
    for paths, inputs in map(batches.__getitem__, order):
        optimiser.zero_grad()
        paths.loss(*scorer(*inputs)).backward()
        optimiser.step()
        schedule.step()


def rows_of(examples: Sequence[Example], pages: Sequence[list[InformedRow]]) -> list[Row]:
    return [
        Row(*row, example.weight)
        for example, page in zip(examples, pages, strict=True)
        for row in zip(example.lattices, page, example.gains, strict=True)
    ]


def _batch(rows: Sequence[Row], language: LanguageModel, path_weights: Floats) -> Batch:
    trellises = [row.informed.trellis for row in rows]
    hopeful = [
        replace(trellis, scores=trellis.scores + TEMPERATURE * _HOPE / 2 * row.gains)
        for trellis, row in zip(trellises, rows, strict=True)
    ]
    graph = search(hopeful, language, path_weights, width=1.5)[1]
    scores = graph.scores(np.concatenate([each.scores for each in trellises]), path_weights)
    gains = graph.scores(np.concatenate([row.gains for row in rows]), 0 * path_weights)
    # At three times the temperature, since the weights are yet to move.
    shares = np.maximum(
        *(graph.posteriors((scores / TEMPERATURE + lure * gains) / 3) for lure in (_HOPE, -_FEAR))
    )
    is_kept, is_reached = shares > _NEGLIGIBLE, np.ones(graph.goals.max() + 1, bool)
    is_reached[graph.targets] = False
    for start, end in pairwise(graph.steps):
        is_kept[start:end] &= is_reached[graph.sources[start:end]]
        is_reached[graph.targets[start:end][is_kept[start:end]]] = True
    arcs = np.flatnonzero(is_kept)
    edges, numbers = np.unique(graph.edges[arcs], return_inverse=True)
    graph = SearchGraph(
        graph.sources[arcs],
        graph.targets[arcs],
        numbers,
        graph.features[arcs],
        np.unique(arcs.searchsorted(graph.steps)),
        graph.goals,
    )
    bounds = np.cumsum([0, *(len(row.gains) for row in rows)])
    kept = [edges[(start <= edges) & (edges < end)] - start for start, end in pairwise(bounds)]
    return Batch(Paths(graph, gains[arcs], np.array([row.weight for row in rows])), rows, kept)


def batches_of(
    rows: Sequence[Row], language: LanguageModel, path_weights: Floats
) -> Iterator[Batch]:
    order = torch.randperm(len(rows)).numpy()
    for indices in np.array_split(order, len(rows) // _LINES_A_BATCH + 1):
        yield _batch([rows[at] for at in indices], language, path_weights)
