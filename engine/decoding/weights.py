"""The fitted numbers that say how much each scorer counts."""

from dataclasses import dataclass
from pathlib import Path

from ..core.arrays import Floats
from ..core.errors import ModelError
from ..core.model_files import SHIPPED_MODELS, load_arrays, save_arrays
from .candidates import Pruner
from .score_features import SCORE_FEATURES


@dataclass(frozen=True)
class Weights:
    pruner: Pruner
    features: Floats  # for score_features.SCORE_FEATURES
    alike: Floats  # for look_alikes.LOOK_ALIKE_FEATURES
    path: Floats  # for beam.PATH_FEATURES
    trust: Floats  # for paths.trust_features
    doubt: Floats  # for rescoring.doubt_features

    def save(self, path: Path) -> None:
        arrays = vars(self) | vars(self.pruner)
        del arrays["pruner"]
        save_arrays(path, "search", feature_names=SCORE_FEATURES, **arrays)


def weights_path(engine: str, folder: Path = SHIPPED_MODELS) -> Path:
    return folder / f"search-{engine}.npz"


def load_weights(path: Path) -> Weights:
    arrays = load_arrays(path, "search")
    if (
        tuple(arrays.get("feature_names", ())) != SCORE_FEATURES
    ):  # weights for other features would read nonsense
        raise ModelError(path)
    pruner = Pruner(arrays["hidden"], arrays["output"])
    return Weights(
        pruner, *(arrays[name] for name in ("features", "alike", "path", "trust", "doubt"))
    )
