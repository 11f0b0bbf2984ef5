"""Fit the tiny network that prunes candidate boxes by their outline."""

import numpy as np
from tengxie.engine.core.perceptron import Perceptron
from tengxie.engine.decoding.candidates import list_candidates
from tengxie.engine.decoding.cuts import cut
from tengxie.engine.decoding.lattice import best_of_each

from .examples import TuningPage
from .fit_perceptron import fit_perceptron


def fit_pruner(pages: list[TuningPage], with_reader: bool) -> Perceptron:
    geometric_features, answers = [], []
    for page in pages:
        for line_image, frames in zip(page.line_images, page.frames, strict=True):
            line_image = line_image.with_faint_marks(frames.marks) if with_reader else line_image
            slices = cut(line_image.ink, frames.borders() if with_reader else np.zeros(0))
            candidates = list_candidates(slices, frames if with_reader else None)
            truths, overlaps = page.match(line_image, candidates.boxes)
            right = np.zeros(len(truths), bool)
            right[best_of_each(truths, overlaps, 1)] = True
            geometric_features.append(candidates.geometric_features)
            answers.append(right & (overlaps > 0.5))
    return fit_perceptron(
        np.concatenate(geometric_features), np.concatenate(answers), (64, 24), 0.02
    )
