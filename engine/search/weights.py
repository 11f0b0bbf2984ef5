"""The fitted numbers that say how much each witness counts."""

from dataclasses import dataclass
from pathlib import Path

from ..arrays import Floats
from ..errors import ModelError
from ..model_files import SHIPPED_MODELS, load_arrays, save_arrays
from .candidates import Screen
from .terms import TERMS


@dataclass(frozen=True)
class Weights:
    screen: Screen
    terms: Floats  # for terms.TERMS
    alike: Floats  # for look_alikes.ALIKE_TERMS
    path: Floats  # for beam.PATH_TERMS
    trust: Floats  # for paths.trust_terms
    doubt: Floats  # for review.doubt_terms

    def save(self, path: Path) -> None:
        arrays = vars(self) | vars(self.screen)
        del arrays["screen"]
        save_arrays(path, "search", term_names=TERMS, **arrays)


def weights_path(engine: str, folder: Path = SHIPPED_MODELS) -> Path:
    return folder / f"search-{engine}.npz"


def load_weights(path: Path) -> Weights:
    arrays = load_arrays(path, "search")
    if tuple(arrays.get("term_names", ())) != TERMS:  # weights for other terms would read nonsense
        raise ModelError(path)
    screen = Screen(arrays["hidden"], arrays["output"])
    return Weights(screen, *(arrays[name] for name in ("terms", "alike", "path", "trust", "doubt")))
