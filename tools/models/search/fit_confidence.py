"""Fit how likely a character on the best path is to be right."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression
from tengxie.engine.core.arrays import Integers, Mask
from tengxie.engine.core.kinds import KIND_OF, Kind
from tengxie.engine.decoding.decoder import Decoder, InformedRow
from tengxie.engine.decoding.rescoring import doubt_features, rescore
from tengxie.engine.decoding.segments import Segment
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.ngram import LanguageModel

from .gains import MENDABLE, Example


def _are_right(example: Example, paths: list[Integers]) -> Mask:
    """A digit is right only if nothing beside it was lost, since that too changes the number."""
    gains, truths, code_points = (
        np.concatenate([values[path] for values, path in zip(each, paths, strict=True)])
        for each in (example.gains, example.truths, [each.code_points for each in example.lattices])
    )
    is_lost = np.pad(~np.isin(np.arange(example.length), truths[gains > 0]), 1)
    is_short = (KIND_OF[code_points] == Kind.DIGIT) & (is_lost[truths] | is_lost[truths + 2])
    return (gains > MENDABLE) & ~is_short


def calibrated(
    examples: list[Example],
    pages: Iterable[list[InformedRow]],
    language: LanguageModel,
    weights: Weights,
) -> Weights:
    decoder, rows, answers = Decoder(language, weights), [], []
    for example, informed in zip(examples, pages, strict=True):
        trellises = [row.trellis for row in informed]
        passage: list[Segment | str] = []
        paths = [
            path[trellis.tokens[path] != 0]
            for trellis, path in zip(trellises, decoder.paths(trellises), strict=True)
        ]
        trust = []
        for lattice, trellis, path in zip(example.lattices, trellises, paths, strict=True):
            passage += [*decoder.segments(lattice, trellis, path), "" if trellis.after else "\n"]
            trust.append(decoder.trust_features(lattice, trellis, path))
        answers.append(_are_right(example, paths))
        rows.append(
            np.hstack(
                [np.vstack(trust), doubt_features(rescore(passage, language, weights))[:, 1:-1]]
            )
        )
    model = LogisticRegression(C=0.3, max_iter=500).fit(np.vstack(rows), np.concatenate(answers))
    trust_weights, doubt_weights = np.split(model.coef_[0], [len(weights.trust)])
    return replace(weights, trust=trust_weights, doubt=np.append(doubt_weights, model.intercept_))
