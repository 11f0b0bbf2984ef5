"""The fitted numbers that say how much each scorer counts."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..core.arrays import Floats
from ..core.errors import ModelError
from ..core.model_files import SHIPPED_MODELS, load_arrays, save_arrays
from ..core.perceptron import Perceptron
from .score_features import SCORE_FEATURES

_NETWORKS = ("pruner", "edge_network", "trust")


@dataclass(frozen=True)
class Weights:
    pruner: Perceptron  # a candidate's geometric features to the log-odds that it is one character
    edge_network: Perceptron  # its score features, then its candidate's inputs, to a correction
    trust: Perceptron  # paths.trust_features to their part of the log-odds of being right
    features: Floats  # for score_features.SCORE_FEATURES
    alike: Floats  # for look_alikes.LOOK_ALIKE_FEATURES
    path: Floats  # for beam.PATH_FEATURES
    doubt: Floats  # for rescoring.doubt_features
    gaps: Floats  # for gaps.GAP_FEATURES

    def save(self, path: Path) -> None:
        arrays = {name: each for name, each in vars(self).items() if name not in _NETWORKS}
        for name in _NETWORKS:
            layers = enumerate(getattr(self, name).layers)
            arrays |= {f"{name}_{depth}": each.astype(np.float32) for depth, each in layers}
        save_arrays(path, "search", feature_names=SCORE_FEATURES, **arrays)


def weights_path(engine: str, folder: Path = SHIPPED_MODELS) -> Path:
    return folder / f"search-{engine}.npz"


def load_weights(path: Path) -> Weights:
    arrays = load_arrays(path, "search")
    if tuple(arrays.get("feature_names", ())) != SCORE_FEATURES:  # others would read nonsense
        raise ModelError(path)
    pruner, edges, trust = (
        Perceptron(tuple(each for key, each in arrays.items() if key.startswith(name)))
        for name in _NETWORKS
    )
    vectors = (arrays[name] for name in ("features", "alike", "path", "doubt", "gaps"))
    return Weights(pruner, edges, trust, *vectors)
