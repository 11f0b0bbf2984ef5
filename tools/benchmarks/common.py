"""What the benchmarks share: their options, their test sets and their tables."""

import argparse
import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tengxie.engine.document.model import Char, Page
from tengxie.engine.language.masked import large_model_path
from tengxie.engine.pictures import load_scans
from tengxie.engine.recogniser import Recogniser

from ..models.sources import Sources, Split


@dataclass(frozen=True)
class Case:
    group: str
    source: str
    path: Path
    truth: str

    @property
    def is_one_line(self) -> bool:
        return self.group.endswith("lines")


def parse_sources(description: str | None) -> Sources:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="see docs/models.md")
    parser.add_argument("--work", type=Path, default=Path("work"), help="for generated pages")
    options = parser.parse_args()
    return Sources(options.data, options.work)


def _rows(path: Path) -> list[dict[str, str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def _pictures(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".jpg", ".png"))


def _label_beside(path: Path) -> str:
    return path.with_suffix(".txt").read_text(encoding="utf-8")


def real_cases(sources: Sources) -> Iterator[Case]:
    """Every labelled picture that is kept for measuring."""
    for name in ("casia-pages", "casia-lines", "essays"):
        yield from (Case(name, name, *each) for each in sources.prose(name, Split.MEASURE))
    folder = sources.data / "handwriting"
    for row in _rows(folder / "pages/index.tsv"):
        path = folder / "pages" / row["file"]
        yield Case("handwriting/pages", row["source"], path, _label_beside(path))
    for row in _rows(folder / "lines/labels.tsv"):
        yield Case("handwriting/lines", row["source"], folder / "lines" / row["file"], row["text"])
    for path in _pictures(sources.data / "papers"):
        if path.with_suffix(".txt").exists():
            yield Case("papers", path.parent.name, path, _label_beside(path))


def forms(sources: Sources) -> list[Path]:
    return _pictures(sources.data / "papers/forms")


def casia_pages(sources: Sources) -> list[Case]:
    """Three by one writer."""
    wanted = ("handwriting/pages", "casia")
    return [case for case in real_cases(sources) if (case.group, case.source) == wanted]


def recognisers() -> dict[str, Recogniser]:
    """`large` is the default engine with the large language model, and `best` is that without it."""
    if not large_model_path().exists():
        raise SystemExit("Run `tengxie models fetch` first.")
    return {"svm": Recogniser("svm"), "best": Recogniser(large_model=False), "large": Recogniser()}


def read_file(recogniser: Recogniser, path: Path, known: Sequence[Char] = ()) -> Page:
    return recogniser.read_scan(next(load_scans(path)), known)


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]], end: str = "\n") -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(end=end, flush=True)
