"""Fit the search's weights and edge network by the structured ramp loss, then its confidence."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from sklearn.linear_model import LogisticRegression
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.arrays import Floats, Integers, Mask
from tengxie.engine.core.kinds import KIND_OF, Kind
from tengxie.engine.core.parallel import in_order
from tengxie.engine.core.perceptron import Perceptron
from tengxie.engine.decoding.beam import PATH_FEATURES, Trellis
from tengxie.engine.decoding.decoder import Decoder, InformedRow
from tengxie.engine.decoding.lattice import Lattice
from tengxie.engine.decoding.look_alikes import LOOK_ALIKE_FEATURES
from tengxie.engine.decoding.paths import trust_features
from tengxie.engine.decoding.rescoring import doubt_features, rescore
from tengxie.engine.decoding.score_features import SCORE_FEATURES
from tengxie.engine.decoding.scorers import Scorers
from tengxie.engine.decoding.segments import Segment
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.decoding.writer_adapter import WriterAdapter
from tengxie.engine.language.ngram import LanguageModel

from .examples import TuningPage, same_mark

NAMES = SCORE_FEATURES + LOOK_ALIKE_FEATURES + PATH_FEATURES
# Where fitting starts. The sum of the three main scorers' weights stays put, and sets the scale.
_START = {
    "svm": 0.7, "whole": 0.8, "surely_whole": 0.4, "pruner": 0.4, "outline": 0.5, "fit": 0.5,
    "reader": 0.6, "reader_unsure": 0.1, "skipped": -1.5, "doubled": -2.5, "frequency": -0.1,
    "variant": -1.5, "pause": 1.0, "noise_mass": -2.5, "noise_size": -1.0, "noise_among": -2.0,
    "noise_peaks": -3.0, "is_noise": -2.0, "is_common": 4.0, "is_rare": -0.7, "is_digit": 3.0,
    "is_letter": 0.5, "is_punctuation": 3.0, "is_sign": 1.0, "is_crossed_out": -3.0, "alike": 2.0,
    "noise_read": -5.0, "unseen_sign": 4.0,
    "pooled": 0.3, "as_wide": 0.3, "language": 0.8, "number_goes_on": -1.0, "word_goes_on": -0.5,
}  # fmt: skip
_STRIDES = dict(zip(LOOK_ALIKE_FEATURES + PATH_FEATURES, (6, 6, 1, 2, 1, 3, 3), strict=True))
# The tuning writers wrote no such characters, so fitting would only learn to forbid them.
_UNFITTED = ("is_rare", "variant")
_MENDABLE = 0.3  # less than any right reading gains
# Were the network shown how rare a character is, it would learn to turn unusual names into usual ones.
_HIDDEN_FROM_NETWORK = ("frequency", *_UNFITTED)
_MARGIN, _LINES_A_STEP, _RATE = 4.0, 36, 0.03
_UNITS, _NETWORK_RATE, _DECAY = 40, 0.012, 0.01


@dataclass(frozen=True)
class Example:
    lattices: list[Lattice]
    gains: list[Floats]  # for each edge, about how many errors it saves over leaving its ink out
    truths: list[Integers]  # for each edge, the true character that it lies on
    length: int  # of the true text


def _gains(page: TuningPage, lattice: Lattice, truths: Integers, overlaps: Floats) -> Floats:
    right = same_mark(page.true_code_points[truths]) == same_mark(lattice.code_points)
    kinds, true_kinds = KIND_OF[lattice.code_points], KIND_OF[page.true_code_points[truths]]
    is_mark, true_mark = (
        np.isin(each, (Kind.PUNCTUATION, Kind.SIGN)) for each in (kinds, true_kinds)
    )
    in_number = (
        np.convolve(KIND_OF[page.true_code_points] == Kind.DIGIT, [1, 1, 1], "full")[1:-1] > 0
    )
    worth = np.where(
        true_kinds == Kind.CROSSED_OUT,
        0.7,
        1 + (in_number[truths] & (true_kinds != Kind.COMMON)) / 2,
    )
    # A wrong character in the right box beats none: it is marked, and one key puts it right.
    mendable = (
        (overlaps > 0.55)
        & (is_mark == true_mark)
        & (np.maximum(kinds, true_kinds) < Kind.CROSSED_OUT)
    )
    gains = np.where(
        right & (overlaps > 0.35),
        np.minimum(1, 0.25 + overlaps) * worth,
        np.where(mendable, _MENDABLE, -0.7),
    )
    return np.where(kinds == Kind.NOISE, 0, gains)


def starting_weights() -> Floats:
    return np.array([_START.get(name, 0.0) for name in SCORE_FEATURES])


def lattices_of(
    classifier: Classifier, language: LanguageModel, pruner: Perceptron, with_reader: bool
) -> Callable[[TuningPage], list[Lattice]]:
    scorers = Scorers(classifier, language, pruner, None)
    return lambda page: [
        scorers.lattice(line_image, frames if with_reader else None, WriterAdapter())
        for line_image, frames in zip(page.line_images, page.frames, strict=True)
    ]


def make_examples(
    pages: list[TuningPage], lattices: Callable[[TuningPage], list[Lattice]]
) -> list[Example]:
    def example(page: TuningPage) -> Example:
        own, gains, truths = lattices(page), [], []
        for lattice in own:
            matches, overlaps = page.match(lattice.line_image, lattice.candidates.boxes)
            truths.append(matches[lattice.owners])
            gains.append(_gains(page, lattice, truths[-1], overlaps[lattice.owners]))
        return Example(own, gains, truths, len(page.true_code_points))

    return [each.result() for each in in_order(example, pages)]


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


def _are_right(example: Example, paths: list[Integers]) -> Mask:
    """A digit is right only if nothing beside it was lost, since that too changes the number."""
    gains, truths, code_points = (
        np.concatenate([values[path] for values, path in zip(each, paths, strict=True)])
        for each in (example.gains, example.truths, [each.code_points for each in example.lattices])
    )
    is_lost = np.pad(~np.isin(np.arange(example.length), truths[gains > 0]), 1)
    is_short = (KIND_OF[code_points] == Kind.DIGIT) & (is_lost[truths] | is_lost[truths + 2])
    return (gains > _MENDABLE) & ~is_short


def _calibrated(examples: list[Example], language: LanguageModel, weights: Weights) -> Weights:
    decoder, rows, answers = Decoder(language, weights), [], []
    for example in examples:
        trellises = [row.trellis for row in decoder.inform(example.lattices)]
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


class _Adam:
    """Gives steps of about unit size, for ascent."""

    def __init__(self) -> None:
        self._count, self._momentum, self._energy = 0, np.zeros(1), np.zeros(1)

    def step(self, gradient: Floats) -> Floats:
        self._count += 1
        self._momentum = self._momentum + 0.3 * (gradient - self._momentum)
        self._energy = self._energy + max(0.05, 1 / self._count) * (gradient**2 - self._energy)
        return self._momentum / (np.sqrt(self._energy) + 0.5)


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
        self._inner, self._adams = Perceptron(hidden, np.zeros(_UNITS + 1)), (_Adam(), _Adam())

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
    rng, adam = np.random.default_rng(0), _Adam()
    network = _EdgeNetwork(examples, without, rng)
    trust = np.zeros(
        trust_features(examples[0].lattices[0], np.zeros(1, int), np.zeros(1)).shape[1]
    )
    doubt = np.array([0.6, 0.3, 0, 0, -0.9])
    weights = _with_vector(
        Weights(pruner, network.perceptron(), vector, vector, vector, trust, doubt), vector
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
        # Towards a good path that scores well, and away from a bad one that does.
        tilted: list[Trellis] = [
            replace(row.trellis, scores=row.trellis.scores + sign * _MARGIN * gains)
            for _, gains, row in rows
            for sign in (1, -1)
        ]
        paths = decoder.paths(tilted)
        for (lattice, _, row), good, bad in zip(rows, paths[::2], paths[1::2], strict=True):
            for sign, path, other in ((1, good, bad), (-1, bad, good)):
                gradient += sign * _path_features(language, lattice, row, path)
                inputs.append(lattice.inputs_for(np.setdiff1d(path, other)))
                signs.append(np.full(len(inputs[-1]), sign))
        pace = 1 - step / len(batches)
        vector = vector + _RATE * pace * strides * adam.step(gradient)
        vector[free] *= scale / vector[main].sum()
        network.learn(np.vstack(inputs), np.concatenate(signs), pace)
        weights = replace(_with_vector(weights, vector), edge_network=network.perceptron())
    return _calibrated(examples, language, weights)
