"""Fit how much the large language model counts, with every other weight as it is without it."""

from dataclasses import replace

import numpy as np
from tengxie.engine.decoding.decoder import Decoder
from tengxie.engine.decoding.gaps import GAP_FEATURES
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.masked import MaskedLanguageModel
from tengxie.engine.language.ngram import LanguageModel

from .adam import Adam
from .fit_confidence import calibrated
from .fit_weights import hopes_and_fears
from .gains import Example

_PASSES, _LINES_A_STEP, _RATE = 4, 64, 0.03


def fit_gaps(
    examples: list[Example], language: LanguageModel, masked: MaskedLanguageModel, weights: Weights
) -> Weights:
    vector, adam, rng = np.zeros(len(GAP_FEATURES)), Adam(), np.random.default_rng(0)
    decoder = Decoder(language, replace(weights, gaps=vector))
    pages = [decoder.inform(example.lattices, (), masked) for example in examples]
    rows = [
        (row, gains)
        for example, page in zip(examples, pages, strict=True)
        for row, gains in zip(page, example.gains, strict=True)
        if row.gaps.any()
    ]
    order = np.concatenate([rng.permutation(len(rows)) for _ in range(_PASSES)])
    batches = np.array_split(order, len(order) // _LINES_A_STEP + 1)
    for step, indices in enumerate(batches):
        batch = [rows[at] for at in indices]
        pairs = hopes_and_fears(
            decoder, [(row.weighing(vector).trellis, gains) for row, gains in batch]
        )
        gradient = np.zeros(len(vector))
        for (row, _), (good, bad) in zip(batch, pairs, strict=True):
            gradient += row.gaps[good].sum(axis=0) - row.gaps[bad].sum(axis=0)
        vector = vector + _RATE * (1 - step / len(batches)) * adam.step(gradient)
    informed = ([row.weighing(vector) for row in page] for page in pages)
    return calibrated(examples, informed, language, replace(weights, gaps=vector))
