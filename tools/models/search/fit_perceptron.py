"""Fit a small network to give the log-odds of a yes."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from tengxie.engine.core.arrays import Floats, Mask
from tengxie.engine.core.perceptron import Perceptron


def fit_perceptron(
    inputs: Floats, answers: Mask, units: tuple[int, ...], penalty: float
) -> Perceptron:
    network = MLPClassifier(
        units, alpha=penalty, batch_size=512, learning_rate_init=0.004, max_iter=12, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(inputs.astype(np.float32), answers)
    return Perceptron(tuple(map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True))))
