"""Parse the command line. Each command's imports wait until it is chosen, to start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from ..engine.errors import TengxieError

_FORMATS = ("txt", "json", "docx", "pdf", "searchable-pdf", "xlsx")
_COMMANDS = ("read", "classify")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "tengxie",
        usage="tengxie [FILE ...] | tengxie COMMAND ...",
        description="Type up handwritten Chinese. Without a command, opens the window with these files.",
    )
    parser.add_argument("--version", action="version", version=f"tengxie {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, prog="tengxie")

    read = commands.add_parser("read", help="read pages, lines or single characters")
    read.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a picture, PDF, .tengxie file or folder",
    )
    read.add_argument("--format", choices=_FORMATS, help="default: by the ending of OUT, or txt")
    read.add_argument("-o", "--output", type=Path, metavar="OUT", help="default: standard output")
    read.add_argument(
        "--engine",
        choices=("best", "svm"),
        default="best",
        help="svm uses Tengxie's own models only",
    )
    read.add_argument(
        "--reader-model",
        type=Path,
        metavar="ONNX",
        help="a PP-OCR recognition model for --engine best",
    )
    read.add_argument("--password", help="for locked PDF files")
    read.add_argument(
        "--text-size",
        type=int,
        choices=range(8, 37),
        default=14,
        metavar="POINTS",
        help="in docx and pdf",
    )
    read.add_argument(
        "--signatures",
        choices=("typed", "blank", "picture"),
        default="typed",
        help="in docx and pdf",
    )

    classify = commands.add_parser(
        "classify", help="name the one character in each picture, as CSV"
    )
    classify.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a picture or a folder"
    )
    classify.add_argument("--model", type=Path, help="default: the shipped character model")
    classify.add_argument("--alphabet", metavar="CHARS", help="answer only with these characters")
    classify.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="default: standard output"
    )
    return parser


def _run(arguments: Sequence[str]) -> int:
    first = arguments[0] if arguments else ""
    if (
        first not in _COMMANDS
        and not first.startswith("-")
        and (not first or "." in first or os.path.exists(first))
    ):
        from ..gui.application import run

        return run([Path(argument) for argument in arguments])
    options = _parser().parse_args(arguments)
    if options.command == "read":
        from .read import read

        return read(options)
    from .classify import classify

    return classify(options)


def main(arguments: Sequence[str] | None = None) -> int:
    # Our own threads fill the cores; a second pool inside NumPy would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except TengxieError as error:
        print(f"tengxie: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
