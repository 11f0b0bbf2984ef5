"""What the benchmarks share: their options, their test sets and their tables."""

import argparse
import csv
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `tengxie` command does

from tengxie.engine.document import Char, Page
from tengxie.engine.pictures import load_scans
from tengxie.engine.recogniser import Recogniser
from tengxie.training.sources import Sources


@dataclass(frozen=True)
class Case:
    group: str
    source: str
    path: Path
    truth: str


def parse_sources(description: str | None) -> Sources:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="see docs/models.md")
    parser.add_argument("--work", type=Path, default=Path("work"), help="for generated pages")
    options = parser.parse_args()
    return Sources(options.data, options.work)


def _rows(path: Path) -> list[dict[str, str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def real_cases(sources: Sources) -> Iterator[Case]:
    folder = sources.data / "handwriting"
    for row in _rows(folder / "lines/labels.tsv"):
        yield Case("real lines", row["source"], folder / "lines" / row["file"], row["text"])
    for row in _rows(folder / "pages/index.tsv"):
        path = folder / "pages" / row["file"]
        yield Case(
            "real pages", row["source"], path, path.with_suffix(".txt").read_text(encoding="utf-8")
        )


def casia_pages(sources: Sources) -> list[Case]:
    return [
        case for case in real_cases(sources) if (case.group, case.source) == ("real pages", "casia")
    ]


def read_file(recogniser: Recogniser, path: Path, known: Sequence[Char] = ()) -> Page:
    return recogniser.read_scan(next(load_scans(path)), known)


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]], end: str = "\n") -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(end=end, flush=True)
