"""Results on standard output, and messages on standard error."""

import os
import sys
import traceback

from ..engine.core.errors import TengxieError, explained
from ..engine.core.files import writing


class UsageError(Exception):
    pass


def tell(message: object) -> None:
    from tqdm import tqdm  # it clears a progress bar first; the window need not load it

    tqdm.write(f"tengxie: {' '.join(str(message).splitlines())}", file=sys.stderr)


def tell_of_failure(error: Exception, name: object) -> None:
    if os.environ.get("TENGXIE_TRACEBACK"):
        traceback.print_exception(error)
    tell(explained(error, name))


def write_out(content: bytes) -> None:
    try:
        with writing("Standard output"):
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
    except TengxieError, BrokenPipeError:
        # Or Python would try what is left again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
