"""`tengxie classify`."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ..engine.characters.own_model import load_model
from ..engine.characters.single import glyph_in, grey_of
from ..engine.core.arrays import Ink
from ..engine.core.errors import TengxieError, explained
from ..engine.core.parallel import in_order
from ..engine.export.plain import csv_rows
from ..engine.pictures import load_scans
from .messages import UsageError, tell
from .run import Run

_AT_ONCE = 256


def _glyphs(paths: Iterable[Path]) -> Iterator[tuple[str, Ink] | TengxieError]:
    for path in paths:
        try:
            yield from ((scan.name, glyph_in(grey_of(scan))) for scan in load_scans(path))
        except Exception as error:
            yield explained(error, path)


def classify(options: Namespace) -> int:
    model = load_model(options.model)
    spellings = {model.spelling(each): each for each in options.alphabet or ""}
    if unknown := "".join(spellings[each] for each in spellings if each not in model.labels):
        if len(unknown) == len(spellings):
            raise UsageError(f"the model does not know {unknown}")
        tell(f"the model does not know {unknown}")
    run = Run(options.paths, options.output)
    run.choose_format("csv", {"csv": ".csv"})

    def rows(chunk: list[tuple[str, Ink]]) -> bytes:
        odds = model.probabilities(np.stack([glyph for _, glyph in chunk]), spellings)
        labels = (model.labels[index] for index in odds.argmax(axis=1))
        return csv_rows(
            (name, spellings.get(label, label), f"{confidence:.4f}")
            if glyph.any()
            else (name, "", "0.0000")
            for (name, glyph), label, confidence in zip(
                chunk, labels, odds.max(axis=1), strict=True
            )
        )

    def chunks() -> Iterator[list[tuple[str, Ink]]]:
        found = run.successes(_glyphs(run.files()))
        while chunk := list(islice(found, _AT_ONCE)):
            yield chunk

    answers = (each.result() for each in in_order(rows, chunks()))
    run.write(chain([csv_rows([("file", "label", "confidence")])], answers), is_csv=True)
    return run.exit_status
