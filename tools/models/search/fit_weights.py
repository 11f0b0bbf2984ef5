"""Fit the search's weights and edge network together."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise, starmap

import numpy as np
import torch
from tengxie.engine.core.arrays import Floats
from tengxie.engine.core.perceptron import Perceptron
from tengxie.engine.decoding.beam import PATH_FEATURES, BestPath
from tengxie.engine.decoding.decoder import Decoder, InformedRow
from tengxie.engine.decoding.lattice import SVM_INPUTS
from tengxie.engine.decoding.look_alikes import LOOK_ALIKE_FEATURES
from tengxie.engine.decoding.paths import trust_features
from tengxie.engine.decoding.score_features import SCORE_FEATURES
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.ngram import LanguageModel
from torch import Tensor, nn

from .fit_confidence import calibrated
from .gains import Example
from .ramp_loss import Batch, Row, batches_of, descend, rows_of

NAMES = SCORE_FEATURES + LOOK_ALIKE_FEATURES + PATH_FEATURES
_GROUP_SIZES = [len(SCORE_FEATURES), len(LOOK_ALIKE_FEATURES), len(PATH_FEATURES)]
_START = {
    "svm": 0.7, "whole": 0.8, "surely_whole": 0.4, "pruner": 0.4, "outline": 0.5, "fit": 0.5,
    "reader": 0.6, "reader_unsure": 0.1, "skipped": -1.5, "doubled": -2.5, "frequency": -0.1,
    "variant": -1.5, "pause": 1.0, "noise_mass": -2.5, "noise_size": -1.0, "noise_among": -2.0,
    "noise_peaks": -3.0, "is_noise": -2.0, "is_common": 4.0, "is_rare": -0.7, "is_digit": 3.0,
    "is_letter": 0.5, "is_punctuation": 3.0, "is_sign": 1.0, "is_crossed_out": -3.0, "alike": 2.0,
    "noise_read": -5.0, "unseen_sign": 4.0, "is_per_mille": 6.0,
    "pooled": 0.3, "as_wide": 0.3, "language": 0.8, "number_goes_on": -1.0, "word_goes_on": -0.5,
}  # fmt: skip
# The tuning writers wrote no such characters, so fitting would only learn to forbid them.
_UNFITTED = ("is_rare", "variant")
# Were the network shown how rare a character is, it would learn to turn unusual names into usual ones.
_HIDDEN_FROM_NETWORK = ("frequency", *_UNFITTED)
_UNITS, _RATE, _DECAY, _NOISE = (96, 32), 0.004, 1.0, 0.4
# Each round searches again, and adds what it finds. The passes over all that has been found so far:
_ROUNDS = (2, 2, 2, 3)
_ROUNDS_THAT_READ = (0, 2)  # look-alikes come from a first reading, which is slow
_LANGUAGE_WEIGHT = 1.5  # sets the scale of scores, which documents store and fixed leads refer to


def starting_weights() -> Floats:
    return np.array([_START.get(name, 0.0) for name in SCORE_FEATURES])


class _EdgeScorer(nn.Module):
    """Its network learns on inputs of unit size."""

    def __init__(self, examples: Sequence[Example], without: Collection[str]) -> None:
        super().__init__()
        inputs = np.vstack(
            [each.inputs_for(np.s_[::5]) for one in examples[::7] for each in one.lattices]
        )
        self._centre, self._scale = inputs.mean(axis=0), 1 / np.maximum(inputs.std(axis=0), 0.35)
        self._scale[: len(SCORE_FEATURES)] *= ~np.isin(
            SCORE_FEATURES, [*_HIDDEN_FROM_NETWORK, *without]
        )
        if "svm" in without:
            self._scale[-SVM_INPUTS:] = 0
        self.vector = nn.Parameter(torch.tensor([_START.get(name, 0.0) for name in NAMES]))
        self._used = torch.tensor([name not in without for name in NAMES])
        self.vector.register_hook(
            lambda gradient: gradient * torch.tensor([name not in _UNFITTED for name in NAMES])
        )
        self.layers = nn.ModuleList(starmap(nn.Linear, pairwise([inputs.shape[1], *_UNITS, 1])))
        nn.init.zeros_(self.layers[-1].weight)

    def inputs_of(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """To the weighted sum, and to the network."""
        pairs = list(zip(batch.rows, batch.kept, strict=True))
        inputs = np.vstack([row.lattice.inputs_for(edges) for row, edges in pairs])
        alike = np.vstack([row.informed.alike[edges] for row, edges in pairs])
        summed = np.hstack([inputs[:, : len(SCORE_FEATURES)], alike], dtype=np.float32)
        return torch.from_numpy(summed), torch.from_numpy((inputs - self._centre) * self._scale)

    def forward(self, summed: Tensor, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The edges' scores, and the weights of the path features."""
        *hidden, last = self.layers
        inputs = inputs + _NOISE * torch.randn_like(inputs)
        for layer in hidden:
            inputs = layer(inputs).relu()
        on_edges, on_paths = (self.vector * self._used).tensor_split([-len(PATH_FEATURES)])
        return summed @ on_edges + 2 * last(inputs)[:, 0], on_paths

    @torch.no_grad()
    def into(self, weights: Weights, factor: float = 1.0) -> Weights:
        first, *later = (torch.vstack([each.weight.T, each.bias]).numpy() for each in self.layers)
        first[:-1] *= self._scale[:, None]
        first[-1] -= self._centre @ first[:-1]
        features, alike, path = (
            each.numpy() for each in (factor * self.vector * self._used).split(_GROUP_SIZES)
        )
        network = Perceptron((first, *later)).scaled(2 * factor)
        return replace(weights, edge_network=network, features=features, alike=alike, path=path)


def _weighed(row: Row, decoder: Decoder, weights: Weights) -> Row:
    alike, trellis = row.informed.alike, row.informed.trellis
    scores = decoder.trellis(row.lattice).scores + alike @ weights.alike
    return replace(row, informed=InformedRow(replace(trellis, scores=scores), alike))


def _uncalibrated(examples: Sequence[Example], pruner: Perceptron) -> Weights:
    lattice, none = examples[0].lattices[0], np.zeros(0)
    path = BestPath(np.zeros(1, int), np.ones(len(lattice.owners)))
    trust = Perceptron((np.zeros((trust_features(lattice, path).shape[1] + 1, 1)),))
    return Weights(pruner, trust, trust, none, none, none, np.array([0.6, 0.3, 0, 0, -0.9]), none)


def fit_weights(
    examples: list[Example],
    language: LanguageModel,
    pruner: Perceptron,
    without: Collection[str] = (),
) -> Weights:
    """`without` names features to hold at zero, for the ablation study."""
    torch.manual_seed(0)
    scorer, rows, found = _EdgeScorer(examples, without), list[Row](), []
    weights = scorer.into(_uncalibrated(examples, pruner))
    groups = [
        {"params": scorer.layers.parameters(), "weight_decay": _DECAY, "lr": _RATE},
        {"params": [scorer.vector], "weight_decay": 0, "lr": 4 * _RATE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99))
    for index, passes in enumerate(_ROUNDS):
        decoder = Decoder(language, weights)
        if index in _ROUNDS_THAT_READ:
            rows = rows_of(examples, [decoder.inform(each.lattices) for each in examples])
        else:
            rows = [_weighed(row, decoder, weights) for row in rows]
        found += [
            (batch.paths, scorer.inputs_of(batch))
            for batch in batches_of(rows, language, weights.path)
        ]
        descend(optimiser, scorer, found, passes)
        weights = scorer.into(weights)
    if weights.path[0]:
        weights = scorer.into(weights, _LANGUAGE_WEIGHT / weights.path[0])
    informed = map(Decoder(language, weights).inform, (each.lattices for each in examples))
    return calibrated(examples, informed, language, weights)
