"""Tengxie from Python. `tengxie` hands out these names; docs/python.md describes them."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from .engine.banknotes.tally import Entry, entries_of
from .engine.batch import Batch
from .engine.core.errors import TengxieError
from .engine.document.model import Document
from .engine.document.storage.document_file import is_document_file, save_document
from .engine.export.flow import TEXT_SIZE, TEXT_SIZES
from .engine.export.formats import BANKNOTE_SUFFIXES, LEDGER_SUFFIXES, SUFFIXES, export_file
from .engine.export.ledger_table import json_record
from .engine.export.targets import check_target, format_for
from .engine.fields.ledger import ledger_of
from .engine.inputs import expand_folders
from .engine.pipeline import Content, Pipeline
from .engine.recogniser import ENGINES

PathName = str | os.PathLike[str]


@lru_cache(maxsize=len(ENGINES))
def _pipeline(engine: str, model: Path | None = None, model_written: int = 0) -> Pipeline:
    """Kept, so that only the first call loads the models; a model that changes is loaded again."""
    pipeline = Pipeline(engine)
    if model:
        pipeline.use_model(model).result()
    return pipeline


def _read(batch: Batch, path: PathName | Iterable[PathName]) -> Document:
    names = [path] if isinstance(path, str | os.PathLike) else path
    pages = []
    for outcome in batch.read(expand_folders(map(Path, names))):
        if isinstance(outcome, TengxieError):
            raise outcome
        pages.append(outcome)
    return Document(tuple(pages))


def read(
    path: PathName | Iterable[PathName],
    engine: str = "best",
    *,
    password: str | None = None,
    model: PathName | None = None,
) -> Document:
    """Read the writing in a picture, a PDF, a saved document or a folder, as `tengxie read` does."""
    if engine not in ENGINES:
        raise ValueError(f"engine must be one of {', '.join(ENGINES)}")
    own = Path(model).resolve() if model else None
    written = own.stat().st_mtime_ns if own and own.exists() else 0
    return _read(Batch(_pipeline(engine, own, written), Content.WRITING, password), path)


def read_banknotes(path: PathName | Iterable[PathName], *, password: str | None = None) -> Document:
    """Find Renminbi notes, as `tengxie notes` does. `tally` lists them."""
    return _read(Batch(_pipeline("best", None, 0), Content.BANKNOTES, password), path)


def tally(document: Document) -> list[Entry]:
    """An entry for each banknote, and one without a value for each photo in which none was found."""
    return entries_of(page for page in document.pages if page.shows_banknotes)


def ledger(document: Document) -> list[dict[str, object]]:
    """For each paper, what `tengxie ledger --format json` prints."""
    return list(map(json_record, ledger_of(document).records))


def export(
    document: Document, path: PathName, format: str | None = None, *, text_size: float = TEXT_SIZE
) -> None:
    """Write a file in the format given, or the one that its ending names."""
    target = Path(path)
    if is_document_file(target) and format is None:
        save_document(document, target)
        return
    tables = {kind.removeprefix("notes-"): suffix for kind, suffix in BANKNOTE_SUFFIXES.items()}
    suffixes = SUFFIXES | tables | LEDGER_SUFFIXES
    if format is not None and format not in suffixes:
        raise ValueError(f"format must be one of {', '.join(suffixes)}")
    if not TEXT_SIZES[0] <= text_size <= TEXT_SIZES[-1]:
        raise ValueError(f"text_size must be from {TEXT_SIZES[0]} to {TEXT_SIZES[-1]}")
    kind = format_for(target, format, suffixes)
    check_target(target)
    is_table = kind == "csv" or (
        kind in tables and all(page.shows_banknotes for page in document.pages)
    )
    export_file(document, f"notes-{kind}" if is_table else kind, target, text_size)
