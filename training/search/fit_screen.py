"""Fit the tiny network that screens candidate boxes by their outline."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from ...engine.search.candidates import Screen, list_candidates
from ...engine.search.cuts import cut
from ...engine.search.lattice import best_of_each
from .examples import TuningPage


def fit_screen(pages: list[TuningPage], with_reader: bool) -> Screen:
    traits, answers = [], []
    for page in pages:
        for strip, frames in zip(page.strips, page.frames, strict=True):
            slices = cut(strip.ink, frames.borders() if with_reader else np.zeros(0))
            candidates = list_candidates(slices, frames if with_reader else None)
            truths, overlaps = page.match(strip, candidates.boxes)
            right = np.zeros(len(truths), bool)
            right[best_of_each(truths, overlaps, 1)] = True
            traits.append(candidates.traits)
            answers.append(right & (overlaps > 0.5))
    network = MLPClassifier(
        32, alpha=0.02, batch_size=512, learning_rate_init=0.004, max_iter=20, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(np.concatenate(traits).astype(np.float32), np.concatenate(answers))
    (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
    return Screen(np.vstack([hidden, hidden_bias]), np.append(output, output_bias))
