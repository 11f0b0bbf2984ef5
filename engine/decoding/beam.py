"""The beam search. All rows advance together, a cut at a time, to keep the work in NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Integers, find_sorted
from ..language.ngram import LanguageModel
from .lattice import best_of_each
from .search_graph import SearchGraph

_BEAM, _BEAM_REACH, _EDGE_REACH = 12, 14.0, 19.0
# Weighted like the lattice's features, but dependent on the path: see `LanguageModel.features`.
PATH_FEATURES = ("language", "number_goes_on", "word_goes_on")
TEMPERATURE = 2.0  # of score, for one of log-odds


@dataclass(frozen=True)
class Trellis:
    """One row's edges, each from a cut to a later one, and the text around the row."""

    firsts: Integers
    ends: Integers
    tokens: Integers  # 0 for ink that is not text
    scores: Floats
    before: str = "\n"
    after: str = ""
    context: Floats | float = 0.0  # the large language model's part in the scores


@dataclass(frozen=True)
class BestPath:
    edges: Integers
    posteriors: Floats  # for every edge of the row, the probability that the true path takes it


def best_paths(rows: Sequence[Trellis], language: LanguageModel, weights: Floats) -> list[BestPath]:
    """For each row, from its first cut to its last."""
    if not rows:
        return []
    paths, graph = search(rows, language, weights)
    scores = graph.scores(np.concatenate([row.scores for row in rows]), weights)
    posteriors = graph.by_edge(graph.posteriors(scores / TEMPERATURE))
    parts = np.split(posteriors, np.cumsum([len(row.tokens) for row in rows[:-1]], dtype=int))
    return list(map(BestPath, paths, parts, strict=True))


def search(
    rows: Sequence[Trellis], language: LanguageModel, weights: Floats, width: float = 1
) -> tuple[list[Integers], SearchGraph]:
    """The best path through each row, and every rival that was kept by `width` times the usual beam."""
    steps, first_nodes, end_nodes, origins = [], [], [], [0]
    for row in rows:
        cuts = np.union1d(row.firsts, row.ends)
        steps.append(cuts.searchsorted(row.ends))
        first_nodes.append(origins[-1] + cuts.searchsorted(row.firsts))
        end_nodes.append(origins[-1] + steps[-1])
        origins.append(origins[-1] + len(cuts))
    step_of, firsts, ends = map(np.concatenate, (steps, first_nodes, end_nodes))
    tokens = np.concatenate([row.tokens for row in rows])
    own_scores = np.concatenate([row.scores for row in rows])

    beam, arcs = round(_BEAM * width), []
    shape = (origins[-1], beam)
    scores, contexts = np.full(shape, -np.inf), np.zeros(shape, np.int64)
    came_by, came_from = np.zeros(shape, int), np.zeros(shape, int)
    scores[origins[:-1], 0] = 0
    contexts[origins[:-1], 0] = [language.context(row.before) for row in rows]

    order = step_of.argsort(kind="stable")
    best_at = np.full(len(scores), -np.inf)
    for arriving in np.split(order, np.flatnonzero(np.diff(step_of[order])) + 1):
        hopes = scores[firsts[arriving]] + own_scores[arriving, None]
        # Noise pays nothing to the language model, so it must not set the bar for text.
        np.maximum.at(best_at, ends[arriving], hopes[:, 0] - 6 * (tokens[arriving] == 0))
        which, entries = np.nonzero(hopes > best_at[ends[arriving], None] - _EDGE_REACH * width)
        edges = arriving[which]
        nodes, earlier = ends[edges], contexts[firsts[edges], entries]
        features = language.features(earlier, tokens[edges])
        totals = hopes[which, entries] + features @ weights
        later = language.advance(earlier, tokens[edges])
        keys = (nodes - ends[arriving[0]]) * 0x9E3779B97F4A7C1 ^ later
        distinct = best_of_each(keys, totals, 1)
        kept = distinct[best_of_each(nodes[distinct], totals[distinct], beam)]
        leaders = nodes[kept].searchsorted(nodes[kept])
        close = totals[kept] > totals[kept][leaders] - _BEAM_REACH * width
        kept, ranks = kept[close], (np.arange(len(kept)) - leaders)[close]
        at = nodes[kept], ranks
        scores[at], contexts[at], came_by[at], came_from[at] = (
            totals[kept],
            later[kept],
            edges[kept],
            entries[kept],
        )
        # Hypotheses that were merged into a kept one lead to its state too.
        by_key = keys[kept].argsort()
        places, found = find_sorted(keys[kept][by_key], keys)
        targets = (nodes[kept] * beam + ranks)[by_key][places]
        taken = np.flatnonzero(found)[targets[found].argsort()]
        sources = firsts[edges] * beam + entries
        arcs.append((sources[taken], targets[taken], edges[taken], features[taken]))

    lasts = np.array(origins[1:]) - 1
    upcoming = language.upcoming([row.after for row in rows])[:, None]
    onwards = language.continuation(contexts[lasts], upcoming)
    finals, goals = scores[lasts] + onwards @ weights, scores.size + np.arange(len(rows))
    ended, entries = np.nonzero(np.isfinite(finals))
    arcs.append(
        (
            lasts[ended] * beam + entries,
            goals[ended],
            0 * ended + len(tokens),
            onwards[ended, entries],
        )
    )
    sources, targets, edges, features = map(np.concatenate, zip(*arcs, strict=True))
    bounds = np.cumsum([0, *(len(each[0]) for each in arcs)])
    paths, offset = [], 0
    for row, origin, node, entry in zip(rows, origins, lasts, finals.argmax(axis=1), strict=False):
        path = []
        while node != origin:
            edge, entry = came_by[node, entry], came_from[node, entry]
            path.append(edge - offset)
            node = firsts[edge]
        paths.append(np.array(path[::-1]))
        offset += len(row.tokens)
    return paths, SearchGraph(sources, targets, edges, features, bounds, goals)
