"""The commands and their options."""

import argparse
import math
from pathlib import Path

from .. import __version__
from ..training.recipe import FEATURES, KERNELS


def positive(text: str) -> float:
    if not 0 < (number := float(text)) < math.inf:
        raise ValueError(text)
    return number


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def features(text: str) -> dict[str, float]:
    parts = (each.strip().partition("=") for each in text.split(","))
    weights = {name: positive(weight or "1") for name, _, weight in parts}
    if not set(weights) <= set(FEATURES):
        raise argparse.ArgumentTypeError(f"choose among {', '.join(FEATURES)}")
    return weights


def region(text: str) -> tuple[float, ...]:
    left, top, right, bottom = shares = tuple(float(each) / 100 for each in text.split(","))
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        raise ValueError(text)
    return shares


def _add_files(command: argparse.ArgumentParser, kinds: str) -> None:
    command.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=kinds)
    command.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="default: standard output"
    )


def _add_engine(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--engine", choices=("best", "svm"), default="best", help="svm uses our own models only")
    add("--no-large-model", action="store_true", help="quicker, but with more errors")
    add("--password", help="for locked PDF files")


def _read(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    _add_files(command, "a picture, PDF, .tengxie file or folder")
    formats = ("txt", "json", "docx", "pdf", "searchable-pdf", "xlsx")
    add("--format", choices=formats, help="default: by the ending of OUT, or txt")
    _add_engine(command)
    add("--model", type=Path, help="one made by `train`, to be used beside the shipped models")
    add("--reader-model", type=Path, metavar="ONNX", help="a PP-OCR recognition model")
    add(
        "--region",
        type=region,
        action="append",
        metavar="L,T,R,B",
        help="read only this part, in percent of the picture; may be repeated",
    )
    add("--debug", type=Path, metavar="FOLDER", help="write a picture of each stage there")
    add("--each-into", type=Path, metavar="FOLDER", help="a file for each page, named by its text")
    add(
        "--text-size",
        type=int,
        choices=range(8, 37),
        default=14,
        metavar="POINTS",
        help="in docx and pdf",
    )
    add(
        "--signatures",
        choices=("typed", "blank", "picture"),
        help="in docx and pdf; default: typed, or as a saved document has them",
    )


def _banknotes(command: argparse.ArgumentParser) -> None:
    _add_files(command, "a photo, PDF, .tengxie file or folder")
    command.add_argument(
        "--format", choices=("csv", "json", "xlsx"), help="default: by the ending of OUT, or csv"
    )
    command.add_argument("--password", help="for locked PDF files")


def _ledger(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    _add_files(command, "a picture, PDF, .tengxie file or folder")
    add(
        "--format",
        choices=("csv", "json", "xlsx", "pdf"),
        help="default: by the ending of OUT, or csv",
    )
    add("--language", choices=("en", "zh"), default="en", help="of the headings")
    _add_engine(command)


def _classify(command: argparse.ArgumentParser) -> None:
    _add_files(command, "a picture or a folder")
    command.add_argument("--model", type=Path, help="default: the shipped character model")
    command.add_argument("--alphabet", metavar="CHARS", help="answer only with these characters")


_DATASET = (
    "a folder with a subfolder for each label, or of MNIST files; a .gnt, .npz or .tengxie file"
)


def _train(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("datasets", nargs="+", type=Path, metavar="DATASET", help=_DATASET)
    add("-o", "--output", type=Path, required=True, metavar="MODEL")
    add("--onnx", type=Path, metavar="OUT", help="also export the SVM")
    add(
        "--features",
        type=features,
        metavar="NAME[=WEIGHT],...",
        help=f"among {', '.join(FEATURES)}; default: learnt=1,gradients=2",
    )
    add("--pca", type=count, metavar="AXES", help="0 for none; default: 128")
    add(
        "--kernel",
        choices=KERNELS,
        help="default: rbf; linear above 300 labels",
    )
    add("--strategy", choices=("ovo", "ovr"), help="one against one, or against the rest")
    add("-C", dest="penalty", type=positive, metavar="C", help="default: 10")
    add("--gamma", type=positive, help="default: from the spread of the features")
    add("--search", action="store_true", help="cross-validate C and gamma around those")
    add(
        "--most-of-each", type=count, default=10**9, metavar="N", help="pictures to use for a label"
    )


def _evaluate(command: argparse.ArgumentParser) -> None:
    command.add_argument("model", type=Path, metavar="MODEL")
    command.add_argument("dataset", type=Path, metavar="DATASET", help=_DATASET)
    command.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("report"),
        metavar="REPORT_FOLDER",
        help="default: report",
    )


def _study(command: argparse.ArgumentParser) -> None:
    command.add_argument("experiment", choices=("hanzi10", "mnist"))
    command.add_argument("dataset", type=Path, metavar="DATASET")
    command.add_argument("-o", "--output", type=Path, required=True, metavar="REPORT_FOLDER")
    command.add_argument(
        "--subset",
        type=count,
        default=6000,
        metavar="N",
        help="mnist: training pictures for comparing kernels",
    )


def _models(command: argparse.ArgumentParser) -> None:
    command.add_argument("action", choices=("fetch",))
    command.add_argument(
        "--from",
        dest="folder",
        type=Path,
        metavar="FOLDER",
        help="one with its model.safetensors and vocab.txt; default: download them from Hugging Face",
    )


COMMANDS = {
    "read": (_read, "read pages, lines or single characters"),
    "notes": (_banknotes, "give the face value and serial number of Renminbi notes"),
    "ledger": (_ledger, "list who, how much and when, for a pile of papers"),
    "classify": (_classify, "name the one character in each picture, as CSV"),
    "train": (_train, "train an SVM on your own characters"),
    "evaluate": (_evaluate, "measure a model, and write a report"),
    "study": (_study, "rerun a classic experiment beside our default"),
    "models": (_models, "fetch the large language model, with which `read` makes fewer errors"),
}


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        "tengxie",
        usage="tengxie [FILE ...] | tengxie COMMAND ...",
        description="Type up handwritten Chinese. Without a command, opens the window with these files.",
    )
    main.add_argument("--version", action="version", version=f"tengxie {__version__}")
    commands = main.add_subparsers(dest="command", required=True, prog="tengxie")
    for name, (add_options, summary) in COMMANDS.items():
        add_options(commands.add_parser(name, help=summary, description=summary))
    return main
