"""What the window's training process runs."""

from multiprocessing.connection import Connection
from pathlib import Path

from ..engine.characters.own_model import KIND
from ..engine.core.errors import explained
from ..engine.core.model_files import save_arrays
from .datasets import load_dataset
from .recipe import Stage


def train_and_tell(folder: Path, target: Path, window: Connection) -> None:
    """Sends steps of progress, errors, and at last whether the model was written."""
    try:
        from .fit import train  # scikit-learn, which the window itself never loads

        dataset = load_dataset(
            [folder], window.send, lambda done: window.send((Stage.READING, done, None))
        )
        save_arrays(target, KIND, **train(dataset, progress=lambda *step: window.send(step)).arrays)
        window.send(True)
    except Exception as error:
        window.send(explained(error, folder))
        window.send(False)
