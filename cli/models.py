"""`tengxie models fetch`."""

from argparse import Namespace

from tqdm import tqdm

from ..engine.core.errors import TengxieError
from ..engine.language.masked import MaskedLanguageModel, large_model_path
from .messages import write_out


def models(options: Namespace) -> int:
    try:
        MaskedLanguageModel(large_model_path())
    except TengxieError:  # it is missing or damaged
        from ..engine.language.fetching import TOTAL_BYTES, fetch_large_model

        with tqdm(total=TOTAL_BYTES, unit="B", unit_scale=True, leave=False, disable=None) as bar:
            fetch_large_model(large_model_path(), options.folder, bar.update)
    write_out(f"{large_model_path()}\n".encode(errors="replace"))
    return 0
