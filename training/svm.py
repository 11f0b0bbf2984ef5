"""Turn what scikit-learn fitted into the engine's `Svm`."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.decomposition import PCA
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, LinearSVC

from ..engine.core.arrays import Floats, Integers, log_softmax
from ..engine.core.svm import Svm

type Fitted = SVC | LinearSVC | OneVsRestClassifier
_NOTHING: Floats = np.zeros(0, np.float32)


def _pooled(machines: list[SVC]) -> tuple[Floats, Floats]:
    """Machines that were fitted on the same samples share their support vectors."""
    indices = np.concatenate([each.support_ for each in machines])
    kept, firsts = np.unique(indices, return_index=True)
    coefficients = np.zeros((len(kept), len(machines)), np.float32)
    for column, machine in enumerate(machines):
        coefficients[kept.searchsorted(machine.support_), column] = machine.dual_coef_[0]
    return np.concatenate([each.support_vectors_ for each in machines])[firsts], coefficients


def svm_from(fitted: Fitted, pca: PCA | None = None) -> Svm:
    """Its classes must be numbered from 0, and a kernel's gamma given as a number."""
    counts, kernel, gamma = np.zeros(0, np.int32), "linear", 1.0
    machines = fitted.estimators_ if isinstance(fitted, OneVsRestClassifier) else [fitted]
    intercepts = np.concatenate([each.intercept_ for each in machines])
    if isinstance(machines[0], LinearSVC):
        supports, coefficients = machines[0].coef_, _NOTHING
    elif isinstance(fitted, SVC) and len(fitted.classes_) > 2:
        supports, coefficients, counts = (
            fitted.support_vectors_,
            fitted.dual_coef_.T,
            fitted.n_support_,
        )
    else:
        supports, coefficients = _pooled(machines)
    if isinstance(machines[0], SVC):
        kernel, gamma = machines[0].kernel, float(machines[0].gamma)
    if len(fitted.classes_) == 2:  # they share one machine, which speaks for the second
        coefficients = (coefficients if coefficients.size else np.ones((1, 1))) * [-1, 1]
        intercepts = intercepts * [-1, 1]
    centre, axes = (pca.mean_, pca.components_.T) if pca else (np.zeros(1), _NOTHING)
    centre, axes, supports, coefficients, intercepts = (
        np.ascontiguousarray(each, np.float32)
        for each in (centre, axes, supports, coefficients, intercepts)
    )
    return Svm(centre, axes, kernel, gamma, supports, coefficients, intercepts, counts)


def fit_sharpness(margins: Floats, labels: Integers, most: float = 80) -> float:
    """The factor that turns margins into calibrated log-probabilities."""

    def loss(sharpness: float) -> float:
        return float(-log_softmax(margins * sharpness)[np.arange(len(labels)), labels].mean())

    return float(minimize_scalar(loss, bounds=(0.5, most), options={"xatol": 0.05}).x)


def calibrated(svm: Svm, features: Floats, labels: Integers) -> Svm:
    """On samples that it was not fitted to. If it gets them all right, it must still be able to doubt."""
    return replace(svm, sharpness=fit_sharpness(svm.margins(features), labels, most=10))
