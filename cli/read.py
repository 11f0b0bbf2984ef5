"""`tengxie read`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..engine.document import Char, Document, Page
from ..engine.editing.keeping import keep_corrections
from ..engine.export.flow import Options, Signatures
from ..engine.export.formats import SUFFIXES, export
from ..engine.pictures import load_pages, picture_of
from ..engine.recogniser import EXAMPLES_FROM_OTHER_PAGES, Recogniser
from ..engine.storage.document_file import is_document_file, open_document
from .batch import Batch


def _format_of(options: Namespace) -> str:
    ending = options.output.suffix.lower() if options.output else ""
    return options.format or next(
        (kind for kind, suffix in SUFFIXES.items() if suffix == ending), "txt"
    )


def read(options: Namespace) -> int:
    kind = _format_of(options)
    is_text = kind in ("txt", "json")
    if not is_text and options.output is None and sys.stdout.isatty():
        print(
            f"tengxie: a {kind} file cannot be shown in a terminal; name one with -o",
            file=sys.stderr,
        )
        return 2
    batch = Batch(options.paths, options.output)
    recogniser = cache(lambda: Recogniser(options.engine, options.reader_model))

    def pages_of(path: Path) -> Iterator[Page]:
        known: list[Char] = []
        stored = (
            [(page, None) for page in open_document(path).pages] if is_document_file(path) else None
        )
        for page, picture in stored if stored is not None else load_pages(path, options.password):
            if page.unread:
                sheet = recogniser().prepare(
                    picture_of(page) if picture is None else picture, page.framing
                )
                page = keep_corrections(page, recogniser().read_page(page, sheet, known))
            known = (known + [char for _, char in page.places()])[-EXAMPLES_FROM_OTHER_PAGES:]
            if not page.text:
                batch.tell(f"no text was found in {path}, page {page.number}")
            yield (
                page
                if kind == "searchable-pdf" or options.signatures == "picture"
                else replace(page, picture=b"")
            )

    pages = batch.results(pages_of)
    if is_text:
        gap = b"\n" if kind == "txt" else b""
        batch.write(
            gap * bool(index) + export(Document((page,)), kind) for index, page in enumerate(pages)
        )
    elif (document := Document(tuple(pages))).pages:
        batch.write(
            [export(document, kind, Options(options.text_size, Signatures(options.signatures)))]
        )
    return batch.exit_status
