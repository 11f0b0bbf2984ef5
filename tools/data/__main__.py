"""Convert a public data set into its place in DATA: `python -m tools.data WHAT PATH... --data DATA`."""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

from tengxie.engine.core.alphabet import COMMON
from tengxie.training.datasets import samples_in

from .characters import convert_strokes, save_scans
from .prose import convert_casia, convert_essays
from .text import convert_text

_FIRST_100 = set(sorted(COMMON)[:100])
_SCANS = {  # with the labels that each takes
    "first100-train": _FIRST_100,
    "first100-test": _FIRST_100,
    "unscanned-classes-test": set(sorted(COMMON)[100::107]),
    "ascii-train": set(map(chr, range(33, 127))),
}
_TEXTS = ("contracts", "laws", "news", "encyclopedia", "places", "words")
_INDEXED = {"casia-prose": convert_casia, "essays": convert_essays}


def _files(paths: Sequence[Path], *suffixes: str) -> list[Path]:
    found = (
        each for path in paths for each in (sorted(path.rglob("*")) if path.is_dir() else [path])
    )
    if not (files := [each for each in found if each.suffix in suffixes]):
        raise SystemExit(f"There is no file that ends in {' or '.join(suffixes)}.")
    return files


def convert(what: str, paths: Sequence[Path], data: Path) -> None:
    for folder in ("characters/strokes", "characters/scans", "mnist", "text"):
        (data / folder).mkdir(parents=True, exist_ok=True)
    if what in ("strokes", "with-symbols"):
        for path in _files(paths, ".pot"):
            name = path.stem.split("-")[0] if what == "strokes" else what
            convert_strokes(path, data / f"characters/strokes/{name}.npz")
    elif what in _SCANS:
        samples = (each for path in paths for each in samples_in(path, print, "test" in what))
        scans = [(label, grey) for _, label, grey in samples if label in _SCANS[what]]
        save_scans(data / f"characters/scans/{what}.npz", scans)
    elif what in _TEXTS:
        convert_text(_files(paths, ".txt", ".md", ".json", ".docx"), data / f"text/{what}.txt.xz")
    elif what in _INDEXED:
        _INDEXED[what](paths[0], data)
    else:
        for path in _files(paths, ".gz"):
            shutil.copy(path, data / "mnist")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tools.data", description=__doc__)
    parser.add_argument(
        "what", choices=["strokes", "with-symbols", *_SCANS, "mnist", *_TEXTS, *_INDEXED]
    )
    parser.add_argument("paths", nargs="+", type=Path, help="see docs/models.md")
    parser.add_argument("--data", type=Path, default=Path("data"))
    options = parser.parse_args()
    convert(options.what, options.paths, options.data)
