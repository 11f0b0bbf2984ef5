"""Models are plain arrays with a format number, never pickles."""

import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import ModelError

SHIPPED_MODELS = Path(__file__).parent.parent / "models"
FORMAT = 1

Arrays = dict[str, NDArray[Any]]


def load_arrays(path: Path, kind: str) -> Arrays:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            if archive["kind"] != kind or archive["format"] > FORMAT:
                raise ModelError(path)
            return dict(archive)
    except (OSError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(path) from error


def save_arrays(path: Path, kind: str, /, **arrays: Any) -> None:
    np.savez_compressed(path, kind=kind, format=FORMAT, **arrays)
