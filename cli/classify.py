"""`tengxie classify`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from ..engine.arrays import Ink
from ..engine.characters.own_model import load_model
from ..engine.characters.single import glyph_in, grey_of
from ..engine.document import Page
from ..engine.errors import NotAPictureError
from ..engine.export.plain import csv_rows
from ..engine.parallel import in_order
from ..engine.scans import Scan
from .batch import Batch
from .messages import UsageError, tell

_AT_ONCE = 256


def _glyph(page: Page, scan: Scan | None) -> tuple[str, Ink]:
    if scan is None:
        raise NotAPictureError(page.source)
    return page.source, glyph_in(grey_of(scan))


def classify(options: Namespace) -> int:
    model = load_model(options.model)
    spellings = {model.spelling(each): each for each in options.alphabet or ""}
    if unknown := "".join(spellings[each] for each in spellings if each not in model.labels):
        if len(unknown) == len(spellings):
            raise UsageError(f"the model does not know {unknown}")
        tell(f"the model does not know {unknown}")
    batch = Batch(options.paths, options.output)
    batch.choose_format("csv", {"csv": ".csv"})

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
        found = batch.results(
            _glyph, threads=0
        )  # so small a job would cost more to hand over than to do
        while chunk := list(islice(found, _AT_ONCE)):
            yield chunk

    answers = (each.result() for each in in_order(rows, chunks()))
    batch.write(chain([csv_rows([("file", "label", "confidence")])], answers), is_csv=True)
    return batch.exit_status
