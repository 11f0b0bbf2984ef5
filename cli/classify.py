"""`tengxie classify`."""

import csv
import io
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ..engine.arrays import Ink
from ..engine.characters.alphabet import CROSSED_OUT, FULL_WIDTH, NOT_A_CHARACTER
from ..engine.characters.classifier import Classifier
from ..engine.characters.single import glyph_in, probabilities
from ..engine.pictures import load_pages
from .batch import Batch

_AT_ONCE = 256


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A lone sign is none."""
    return f"'{cell}" if len(cell) > 1 and cell[0] in "=+-@\t\r" else cell


def _csv(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def _glyphs(path: Path) -> Iterator[tuple[Path, Ink]]:
    return ((path, glyph_in(picture)) for _, picture in load_pages(path))


def classify(options: Namespace) -> int:
    classifier = Classifier(options.model) if options.model else Classifier()
    spellings = {FULL_WIDTH.get(each, each): each for each in options.alphabet or ""}
    if unknown := "".join(spellings[each] for each in spellings if each not in classifier.classes):
        print(f"tengxie: the model does not know {unknown}", file=sys.stderr)
        if len(unknown) == len(spellings):
            return 2
    alphabet = "".join(spellings)
    spellings |= {NOT_A_CHARACTER: "", CROSSED_OUT: ""}
    batch = Batch(options.paths, options.output)

    def rows() -> Iterator[bytes]:
        found = batch.results(_glyphs)
        while chunk := list(islice(found, _AT_ONCE)):
            odds = probabilities(classifier, np.stack([glyph for _, glyph in chunk]), alphabet)
            labels = (classifier.classes[index] for index in odds.argmax(axis=1))
            yield _csv(
                (str(path), spellings.get(label, label), f"{confidence:.4f}")
                if glyph.any()
                else (str(path), "", "0.0000")
                for (path, glyph), label, confidence in zip(
                    chunk, labels, odds.max(axis=1), strict=True
                )
            )

    # Excel needs the byte-order mark to see that a file is UTF-8.
    mark = "\ufeff" if options.output else ""
    batch.write(chain([_csv([(mark + "file", "label", "confidence")])], rows()))
    return batch.exit_status
