"""Fit the search's weights as a structured SVM (ramp loss), then calibrate its confidence."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression
from tengxie.engine.characters.classifier import Classifier
from tengxie.engine.core.arrays import Floats, Integers
from tengxie.engine.core.kinds import KIND_OF, Kind
from tengxie.engine.decoding.beam import PATH_FEATURES, Trellis
from tengxie.engine.decoding.candidates import Pruner
from tengxie.engine.decoding.decoder import Decoder, InformedRow
from tengxie.engine.decoding.lattice import Lattice
from tengxie.engine.decoding.look_alikes import LOOK_ALIKE_FEATURES
from tengxie.engine.decoding.paths import segments_on_path, trust_features
from tengxie.engine.decoding.rescoring import doubt_features, rescore
from tengxie.engine.decoding.score_features import SCORE_FEATURES
from tengxie.engine.decoding.scorers import Scorers
from tengxie.engine.decoding.segments import Segment
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.decoding.writer_adapter import WriterAdapter
from tengxie.engine.language.ngram import LanguageModel

from .examples import TuningPage

NAMES = SCORE_FEATURES + LOOK_ALIKE_FEATURES + PATH_FEATURES
# Where fitting starts. The sum of the three main scorers' weights stays put, and sets the scale.
_START = {
    "svm": 0.7, "whole": 0.8, "surely_whole": 0.4, "pruner": 0.4, "outline": 0.5, "fit": 0.5,
    "reader": 0.6, "reader_unsure": 0.1, "skipped": -1.5, "doubled": -2.5, "frequency": -0.1,
    "variant": -1.5, "pause": 1.0, "noise_mass": -2.5, "noise_size": -1.0, "noise_among": -2.0,
    "noise_peaks": -3.0, "is_noise": -2.0, "is_common": 4.0, "is_rare": -0.7, "is_digit": 3.0,
    "is_letter": 0.5, "is_punctuation": 3.0, "is_sign": 1.0, "is_crossed_out": -3.0, "alike": 2.0,
    "noise_read": -5.0,
    "pooled": 0.3, "as_wide": 0.3, "language": 0.8, "number_goes_on": -1.0, "word_goes_on": -0.5,
}  # fmt: skip
_STRIDES = dict(zip(LOOK_ALIKE_FEATURES + PATH_FEATURES, (6, 6, 1, 2, 1, 3, 3), strict=True))
# The tuning writers wrote no such characters, so fitting would only learn to forbid them.
_UNFITTED = ("is_rare", "variant")
_MENDABLE = 0.3  # less than any right reading gains
_MARGIN, _PAGES_A_STEP, _RATE = 4.0, 3, 0.035


@dataclass(frozen=True)
class Example:
    lattices: list[Lattice]
    gains: list[Floats]  # for each edge, about how many errors it saves over leaving its ink out


def _gains(page: TuningPage, lattice: Lattice) -> Floats:
    truths, overlaps = (
        each[lattice.owners] for each in page.match(lattice.line_image, lattice.candidates.boxes)
    )
    right = page.true_code_points[truths] == lattice.code_points
    kinds, true_kinds = KIND_OF[lattice.code_points], KIND_OF[page.true_code_points[truths]]
    is_mark, true_mark = (
        np.isin(each, (Kind.PUNCTUATION, Kind.SIGN)) for each in (kinds, true_kinds)
    )
    worth = np.where(
        true_mark | (true_kinds == Kind.CROSSED_OUT), 0.6, 1 + (true_kinds == Kind.DIGIT) / 2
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


def make_examples(
    pages: list[TuningPage],
    classifier: Classifier,
    language: LanguageModel,
    pruner: Pruner,
    with_reader: bool,
) -> list[Example]:
    scorers, examples = Scorers(classifier, language, pruner, None), []
    for page in pages:
        lattices = [
            scorers.lattice(line_image, frames if with_reader else None, WriterAdapter())
            for line_image, frames in zip(page.line_images, page.frames, strict=True)
        ]
        examples.append(Example(lattices, [_gains(page, lattice) for lattice in lattices]))
    return examples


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


def _calibrated(examples: list[Example], language: LanguageModel, weights: Weights) -> Weights:
    decoder, rows, answers = Decoder(language, weights), [], []
    for example in examples:
        trellises = [row.trellis for row in decoder.inform(example.lattices)]
        passage: list[Segment | str] = []
        trust = []
        for lattice, gains, trellis, path in zip(
            example.lattices, example.gains, trellises, decoder.paths(trellises), strict=True
        ):
            path = path[trellis.tokens[path] != 0]
            passage += [
                *segments_on_path(lattice, trellis.scores, path, weights.trust),
                "" if trellis.after else "\n",
            ]
            trust.append(trust_features(lattice, path))
            answers.append(gains[path] > _MENDABLE)
        rows.append(
            np.hstack(
                [np.vstack(trust), doubt_features(rescore(passage, language, weights))[:, 1:-1]]
            )
        )
    model = LogisticRegression(C=0.3, max_iter=500).fit(np.vstack(rows), np.concatenate(answers))
    trust_weights, doubt_weights = np.split(model.coef_[0], [len(weights.trust)])
    return replace(weights, trust=trust_weights, doubt=np.append(doubt_weights, model.intercept_))


def fit_weights(
    examples: list[Example],
    language: LanguageModel,
    pruner: Pruner,
    passes: int = 5,
    without: Collection[str] = (),
) -> Weights:
    """`without` names features to hold at zero, for the ablation study."""
    vector = np.array([0 if name in without else _START.get(name, 0.0) for name in NAMES])
    free = np.array([name not in (*without, *_UNFITTED) for name in NAMES])
    unused = ~np.any(
        [each.features.any(axis=0) for example in examples for each in example.lattices], axis=0
    )
    vector[: len(SCORE_FEATURES)][unused] = 0
    trust = np.zeros(trust_features(examples[0].lattices[0], np.zeros(1, int)).shape[1])
    weights = _with_vector(
        Weights(pruner, vector, vector, vector, trust, np.array([0.6, 0.3, 0, 0, -0.9])), vector
    )
    # Terms that are small or rare need larger steps.
    features = np.vstack(
        [lattice.features for example in examples[::7] for lattice in example.lattices]
    )
    reach = np.sqrt(np.square(features).sum(axis=0) / np.maximum(1, (features != 0).sum(axis=0)))
    strides = (
        np.append(
            3 / np.maximum(reach, 0.7), [_STRIDES[name] for name in NAMES[len(SCORE_FEATURES) :]]
        )
        * free
    )
    rng, momentum, energy = np.random.default_rng(0), np.zeros(len(NAMES)), np.zeros(len(NAMES))
    main = [NAMES.index(name) for name in ("svm", "reader", "language")]
    scale = vector[main].sum()
    step, step_count = 0, passes * (len(examples) // _PAGES_A_STEP)
    for _ in range(passes):
        for batch in np.array_split(rng.permutation(len(examples)), len(examples) // _PAGES_A_STEP):
            decoder = Decoder(language, weights)
            rows = [
                each
                for index in batch
                for each in zip(
                    examples[index].lattices,
                    examples[index].gains,
                    decoder.inform(examples[index].lattices),
                    strict=True,
                )
            ]
            gradient = np.zeros(len(NAMES))
            for sign in (
                1,
                -1,
            ):  # towards a good path that scores well, away from a bad one that does
                tilted: list[Trellis] = [
                    replace(row.trellis, scores=row.trellis.scores + sign * _MARGIN * gains)
                    for _, gains, row in rows
                ]
                for (lattice, _, row), path in zip(rows, decoder.paths(tilted), strict=True):
                    gradient += sign * _path_features(language, lattice, row, path)
            step += 1
            momentum += 0.3 * (gradient - momentum)
            energy += max(0.05, 1 / step) * (gradient**2 - energy)
            vector = vector + _RATE * (1 - step / step_count) * strides * momentum / (
                np.sqrt(energy) + 0.5
            )
            vector[free] *= scale / vector[main].sum()
            weights = _with_vector(weights, vector)
    return _calibrated(examples, language, weights)
