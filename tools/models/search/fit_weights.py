"""Fit the search's weights and edge network by the structured ramp loss."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from tengxie.engine.core.arrays import Floats, Integers
from tengxie.engine.core.perceptron import Perceptron
from tengxie.engine.decoding.beam import PATH_FEATURES, Trellis
from tengxie.engine.decoding.decoder import Decoder, InformedRow
from tengxie.engine.decoding.lattice import Lattice
from tengxie.engine.decoding.look_alikes import LOOK_ALIKE_FEATURES
from tengxie.engine.decoding.paths import trust_features
from tengxie.engine.decoding.score_features import SCORE_FEATURES
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.ngram import LanguageModel

from .adam import Adam
from .fit_confidence import calibrated
from .gains import Example

NAMES = SCORE_FEATURES + LOOK_ALIKE_FEATURES + PATH_FEATURES
# Where fitting starts. The sum of the three main scorers' weights stays put, and sets the scale.
_START = {
    "svm": 0.7, "whole": 0.8, "surely_whole": 0.4, "pruner": 0.4, "outline": 0.5, "fit": 0.5,
    "reader": 0.6, "reader_unsure": 0.1, "skipped": -1.5, "doubled": -2.5, "frequency": -0.1,
    "variant": -1.5, "pause": 1.0, "noise_mass": -2.5, "noise_size": -1.0, "noise_among": -2.0,
    "noise_peaks": -3.0, "is_noise": -2.0, "is_common": 4.0, "is_rare": -0.7, "is_digit": 3.0,
    "is_letter": 0.5, "is_punctuation": 3.0, "is_sign": 1.0, "is_crossed_out": -3.0, "alike": 2.0,
    "noise_read": -5.0, "unseen_sign": 4.0, "is_per_mille": 6.0,
    "pooled": 0.3, "as_wide": 0.3, "language": 0.8, "number_goes_on": -1.0, "word_goes_on": -0.5,
}  # fmt: skip
_STRIDES = dict(zip(LOOK_ALIKE_FEATURES + PATH_FEATURES, (6, 6, 1, 2, 1, 3, 3), strict=True))
# The tuning writers wrote no such characters, so fitting would only learn to forbid them.
_UNFITTED = ("is_rare", "variant")
# Were the network shown how rare a character is, it would learn to turn unusual names into usual ones.
_HIDDEN_FROM_NETWORK = ("frequency", *_UNFITTED)
_MARGIN, _LINES_A_STEP, _RATE = 4.0, 36, 0.03
_UNITS, _NETWORK_RATE, _DECAY = 40, 0.012, 0.01


def starting_weights() -> Floats:
    return np.array([_START.get(name, 0.0) for name in SCORE_FEATURES])


def _path_features(
    language: LanguageModel, lattice: Lattice, row: InformedRow, path: Integers
) -> Floats:
    text = "".join(map(chr, lattice.code_points[path]))
    contexts = np.array(language.contexts(row.trellis.before + text)[-len(text) - 1 : -1])
    fluency = language.features(contexts, row.trellis.tokens[path])
    return np.hstack([lattice.features[path], row.alike[path], fluency]).sum(axis=0)


def _with_vector(weights: Weights, vector: Floats) -> Weights:
    features, alike, path = np.split(
        vector, [len(SCORE_FEATURES), len(SCORE_FEATURES) + len(LOOK_ALIKE_FEATURES)]
    )
    return replace(weights, features=features, alike=alike, path=path)


class _EdgeNetwork:
    """Learns on inputs of unit size, and hands out a perceptron that takes them as they come."""

    def __init__(self, examples: list[Example], without: Collection[str], rng: Generator) -> None:
        inputs = np.vstack(
            [each.inputs_for(np.s_[::5]) for one in examples[::7] for each in one.lattices]
        )
        self._centre, self._scale = inputs.mean(axis=0), 1 / np.maximum(inputs.std(axis=0), 0.35)
        self._scale[: len(SCORE_FEATURES)] *= ~np.isin(
            SCORE_FEATURES, [*_HIDDEN_FROM_NETWORK, *without]
        )
        if "svm" in without:
            self._scale[-3:-1] = 0
        hidden = rng.normal(0, len(self._scale) ** -0.5, (len(self._scale) + 1, _UNITS))
        self._inner, self._adams = Perceptron(hidden, np.zeros(_UNITS + 1)), (Adam(), Adam())

    def perceptron(self) -> Perceptron:
        weights = self._inner.hidden[:-1] * self._scale[:, None]
        hidden = np.vstack([weights, self._inner.hidden[-1] - self._centre @ weights])
        return Perceptron(hidden.astype(np.float32), self._inner.output.astype(np.float32))

    def learn(self, inputs: Floats, signs: Floats, pace: float) -> None:
        """Raise the score of each edge, or lower it, by its sign."""
        inputs = (inputs - self._centre) * self._scale
        active = self._inner.activations(inputs)
        back = signs[:, None] * (active > 0) * self._inner.output[:-1]
        gradients = (np.vstack([inputs.T @ back, back.sum(axis=0)]), np.append(signs @ active, 0))
        hidden, output = (
            layer + pace * _NETWORK_RATE * (adam.step(gradient) - _DECAY * layer)
            for layer, adam, gradient in zip(
                vars(self._inner).values(), self._adams, gradients, strict=True
            )
        )
        self._inner = Perceptron(hidden, output)


def hopes_and_fears(
    decoder: Decoder, rows: list[tuple[Trellis, Floats]]
) -> list[tuple[Integers, Integers]]:
    """For each row with its gains, a good path that scores well, and a bad one that does."""
    paths = decoder.paths(
        [
            replace(row, scores=row.scores + sign * _MARGIN * gains)
            for row, gains in rows
            for sign in (1, -1)
        ]
    )
    return list(zip(paths[::2], paths[1::2], strict=True))


def _batches(examples: list[Example], rng: Generator) -> list[list[Example]]:
    shuffled = [examples[at] for at in rng.permutation(len(examples))]
    steps = np.cumsum([len(each.lattices) for each in shuffled]) // _LINES_A_STEP
    return [[shuffled[at] for at in np.flatnonzero(steps == step)] for step in np.unique(steps)]


def fit_weights(
    examples: list[Example],
    language: LanguageModel,
    pruner: Perceptron,
    passes: int = 3,
    without: Collection[str] = (),
) -> Weights:
    """`without` names features to hold at zero, for the ablation study."""
    vector = np.array([0 if name in without else _START.get(name, 0.0) for name in NAMES])
    free = np.array([name not in (*without, *_UNFITTED) for name in NAMES])
    unused = ~np.any(
        [each.features.any(axis=0) for example in examples for each in example.lattices], axis=0
    )
    vector[: len(SCORE_FEATURES)][unused] = 0
    rng, adam = np.random.default_rng(0), Adam()
    network = _EdgeNetwork(examples, without, rng)
    width = trust_features(examples[0].lattices[0], np.zeros(1, int), np.zeros(1)).shape[1]
    trust = Perceptron(np.zeros((width + 1, 1)), np.zeros(2))
    doubt = np.array([0.6, 0.3, 0, 0, -0.9])
    weights = _with_vector(
        Weights(pruner, network.perceptron(), trust, vector, vector, vector, doubt, np.zeros(0)),
        vector,
    )
    # Features that are small or rare need larger steps.
    features = np.vstack([each.features for example in examples[::7] for each in example.lattices])
    reach = np.sqrt(np.square(features).sum(axis=0) / np.maximum(1, (features != 0).sum(axis=0)))
    others = [_STRIDES[name] for name in NAMES[len(SCORE_FEATURES) :]]
    strides = np.append(3 / np.maximum(reach, 0.7), others) * free
    main = [NAMES.index(name) for name in ("svm", "reader", "language")]
    scale, batches = (
        vector[main].sum(),
        [each for _ in range(passes) for each in _batches(examples, rng)],
    )
    for step, batch in enumerate(batches):
        decoder = Decoder(language, weights)
        rows = [
            row
            for each in batch
            for row in zip(each.lattices, each.gains, decoder.inform(each.lattices), strict=True)
        ]
        gradient, inputs, signs = np.zeros(len(NAMES)), [], []
        pairs = hopes_and_fears(decoder, [(row.trellis, gains) for _, gains, row in rows])
        for (lattice, _, row), (good, bad) in zip(rows, pairs, strict=True):
            for sign, path, other in ((1, good, bad), (-1, bad, good)):
                gradient += sign * _path_features(language, lattice, row, path)
                inputs.append(lattice.inputs_for(np.setdiff1d(path, other)))
                signs.append(np.full(len(inputs[-1]), sign))
        pace = 1 - step / len(batches)
        vector = vector + _RATE * pace * strides * adam.step(gradient)
        vector[free] *= scale / vector[main].sum()
        network.learn(np.vstack(inputs), np.concatenate(signs), pace)
        weights = replace(_with_vector(weights, vector), edge_network=network.perceptron())
    informed = map(Decoder(language, weights).inform, (each.lattices for each in examples))
    return calibrated(examples, informed, language, weights)
