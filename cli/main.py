"""Run a command, or open the window. Imports wait until they are needed, to start quickly."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from .arguments import COMMANDS, parser


def _run_command(arguments: Sequence[str]) -> int:
    options = parser().parse_args(arguments)
    from .batch import UsageError, tell, tell_of_failure

    module = "train" if options.command in ("evaluate", "study") else options.command
    try:
        return getattr(import_module(f".{module}", __package__), options.command)(options)
    except UsageError as error:
        tell(error)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        tell_of_failure(error, "The input")
        return 1


def main(arguments: Sequence[str] | None = None) -> int:
    # Our own threads fill the cores; a second pool inside NumPy would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    warnings.filterwarnings("ignore", module="PIL")  # about faults in metadata, which we do not use
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    first = arguments[0] if arguments else ""
    try:
        if (
            first in COMMANDS
            or first.startswith("-")
            or (first and "." not in first and not os.path.exists(first))
        ):
            return _run_command(arguments)
        from ..gui.application import run

        return run([Path(argument) for argument in arguments])
    except KeyboardInterrupt:
        return 130
