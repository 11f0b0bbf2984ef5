"""Run a command, or open the window. Imports wait until they are needed, to start quickly."""

import ctypes
import glob
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path

from ..engine.core.errors import WrongEndingError
from ..engine.core.parallel import CORES
from .arguments import COMMANDS, parser
from .messages import UsageError, tell, tell_of_failure

_M_ARENA_MAX = -8


def _expand_wildcards(paths: Iterable[Path]) -> list[Path]:
    """cmd and PowerShell leave `*.jpg` to the program. A name that exists, or matches nothing, stays."""
    expanded = []
    for path in paths:
        pattern = str(path).replace("[", "[[]")  # brackets are ordinary in Windows' wildcards
        if not os.path.lexists(path) and (matches := glob.glob(pattern)):
            from ..engine.inputs import natural_order

            expanded += sorted(map(Path, matches), key=natural_order)
        else:
            expanded.append(path)
    return expanded


def _exit_cleanly_when_terminated() -> None:
    """As an exception, so that a file that is being written is cleared away."""
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            if (number := getattr(signal, name, None)) and signal.getsignal(
                number
            ) == signal.SIG_DFL:
                signal.signal(number, lambda number, _: sys.exit(128 + number))


def _run_command(arguments: Sequence[str]) -> int:
    options = parser().parse_args(arguments)
    _exit_cleanly_when_terminated()
    module = "train" if options.command in ("evaluate", "study") else options.command
    try:
        for name in {"paths", "datasets"} & set(vars(options)):
            setattr(options, name, _expand_wildcards(getattr(options, name)))
        return getattr(import_module(f".{module}", __package__), options.command)(options)
    except (UsageError, WrongEndingError) as error:
        tell(error)
        return 2
    except BrokenPipeError:
        return 1
    except Exception as error:
        tell_of_failure(error, "the input")
        return 1


def main(arguments: Sequence[str] | None = None) -> int:
    # Our own threads fill the cores; a second pool inside NumPy would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", str(max(1, CORES // 2)))
    if (
        sys.platform == "linux"
    ):  # with a heap for each thread, each keeps the most that it ever needed
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    warnings.filterwarnings("ignore", module="PIL")  # about faults in metadata, which we do not use
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    first = arguments[0] if arguments else ""
    may_be_a_file = not first or os.path.exists(first) or any(each in first for each in ".*?")
    try:
        if first in COMMANDS or first.startswith("-") or not may_be_a_file:
            return _run_command(arguments)
        from ..gui.application import run

        return run(_expand_wildcards(map(Path, arguments)))
    except KeyboardInterrupt:
        return 130
