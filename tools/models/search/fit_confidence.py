"""Fit how likely a character on the best path is to be right."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression
from tengxie.engine.core.arrays import Floats, Integers, Mask
from tengxie.engine.core.kinds import KIND_OF, Kind
from tengxie.engine.decoding.decoder import Decoder, InformedRow
from tengxie.engine.decoding.paths import trust_features
from tengxie.engine.decoding.rescoring import doubt_features, rescore
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.ngram import LanguageModel

from .fit_perceptron import fit_perceptron
from .gains import MENDABLE, Example

_USUAL_TRUST = 2.0


def _are_right(example: Example, paths: list[Integers]) -> Mask:
    """Only if no character beside it was lost, which has no box to mark. For a digit, no mark either."""
    gains, truths, code_points = (
        np.concatenate([values[path] for values, path in zip(each, paths, strict=True)])
        for each in (example.gains, example.truths, [each.code_points for each in example.lattices])
    )
    is_lost = ~np.isin(np.arange(len(example.true_code_points)), truths[gains > 0])
    is_word = KIND_OF[example.true_code_points] == Kind.COMMON
    any_lost, word_lost = (
        each[truths] | each[truths + 2]
        for each in (np.pad(is_lost, 1), np.pad(is_lost & is_word, 1))
    )
    is_short = np.where(KIND_OF[code_points] == Kind.DIGIT, any_lost, word_lost)
    return (gains > MENDABLE) & ~is_short


def calibrated(
    examples: list[Example],
    pages: Iterable[list[InformedRow]],
    language: LanguageModel,
    weights: Weights,
) -> Weights:
    decoder, trusts, doubts, answers = Decoder(language, weights), list[Floats](), [], []
    for example, informed in zip(examples, pages, strict=True):
        trellises = [row.trellis for row in informed]
        paths = decoder.text_paths(trellises)
        passage = decoder.passage(example.lattices, trellises, paths)
        trusts += map(trust_features, example.lattices, paths, strict=True)
        answers.append(_are_right(example, [path.edges for path in paths]))
        doubts.append(doubt_features(rescore(passage, language, weights))[:, 1:-1])
    # In two steps, since only the doubt features can be had again once the lattice is gone.
    inputs, are_right = np.vstack(trusts), np.concatenate(answers)
    trust = fit_perceptron(inputs, are_right, (32,), 0.3)
    model = LogisticRegression(C=0.3, max_iter=500).fit(
        np.column_stack([trust(inputs), np.vstack(doubts)]), are_right
    )
    scale, doubt = model.coef_[0, 0], np.append(model.coef_[0, 1:], model.intercept_)
    # A segment's trust is also compared with fixed levels, so a usual character's is always the same.
    usual = scale * float(np.median(trust(inputs)))
    doubt[-1] += usual - _USUAL_TRUST
    return replace(weights, trust=trust.scaled(scale, _USUAL_TRUST - usual), doubt=doubt)
