"""Fit how much the large language model counts, with every other weight as it is without it."""

from dataclasses import replace

import numpy as np
import torch
from tengxie.engine.decoding.decoder import Decoder
from tengxie.engine.decoding.gaps import GAP_FEATURES
from tengxie.engine.decoding.weights import Weights
from tengxie.engine.language.masked import MaskedLanguageModel
from tengxie.engine.language.ngram import LanguageModel

from .fit_confidence import calibrated
from .gains import Example
from .ramp_loss import batches_of, descend, rows_of

_PASSES, _RATE = 6, 0.03


def fit_gaps(
    examples: list[Example], language: LanguageModel, masked: MaskedLanguageModel, weights: Weights
) -> Weights:
    torch.manual_seed(0)
    vector, path = torch.zeros(len(GAP_FEATURES), requires_grad=True), torch.tensor(weights.path)
    decoder = Decoder(language, replace(weights, gaps=np.zeros(len(vector))))
    pages = [decoder.inform(example.lattices, (), masked) for example in examples]
    asked = [row for row in rows_of(examples, pages) if row.informed.gaps.any()]
    found = []
    for batch in batches_of(asked, language, weights.path):
        rows = [(row.informed, edges) for row, edges in zip(batch.rows, batch.kept, strict=True)]
        scores = np.concatenate(
            [row.trellis.scores[edges] for row, edges in rows], dtype=np.float32
        )
        gaps = np.vstack([row.gaps[edges] for row, edges in rows])
        found.append((batch.paths, (torch.from_numpy(scores), torch.from_numpy(gaps))))
    optimiser = torch.optim.Adam([vector], _RATE)
    descend(optimiser, lambda scores, gaps: (scores + gaps @ vector, path), found, _PASSES)
    weights = replace(weights, gaps=vector.detach().numpy())
    informed = ([row.weighing(weights.gaps) for row in page] for page in pages)
    return calibrated(examples, informed, language, weights)
