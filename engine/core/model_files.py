"""Models are plain arrays with a format number, never pickles."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import FileTooLargeError, ModelError, OutOfMemoryError, TooNewError, reading
from .files import replacing

SHIPPED_MODELS = Path(__file__).parents[2] / "models"
FORMAT = 1
MOST_UNPACKED_MEGABYTES = 1500

Arrays = dict[str, NDArray[Any]]


def load_arrays(path: Path, *kinds: str) -> Arrays:
    """A model that the user made fails like any file of theirs; a shipped one calls for reinstalling."""
    try:
        with reading(path), path.open("rb") as file:
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(file).infolist())
            if unpacked > MOST_UNPACKED_MEGABYTES * 2**20:
                raise FileTooLargeError(path, limit=MOST_UNPACKED_MEGABYTES)
            with np.lib.npyio.NpzFile(file) as archive:
                if archive["format"] > FORMAT:
                    raise TooNewError(path)
                if archive["kind"] not in kinds:
                    raise ValueError(archive["kind"])
                return dict(archive)
    except Exception as error:
        if path.parent == SHIPPED_MODELS and not isinstance(error, OutOfMemoryError):
            raise ModelError(path) from error
        raise


def save_arrays(path: Path, kind: str, /, **arrays: Any) -> None:
    with replacing(path) as file:
        np.savez_compressed(file, allow_pickle=False, kind=kind, format=FORMAT, **arrays)
