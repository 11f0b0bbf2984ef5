"""`tengxie read`."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePath

from ..engine.batch import Batch
from ..engine.core.files import check_writable, make_folder, write_file
from ..engine.document.model import Document, Page, Signatures
from ..engine.export.formats import SUFFIXES, TYPESET, export
from ..engine.export.naming import write_named
from ..engine.export.signing import untyped_names
from ..engine.fields.doubts import doubts_on
from ..engine.imaging.scans import Scan, encode
from ..engine.pipeline import Content, Pipeline, Started
from .messages import UsageError, tell, write_out
from .run import Run


def without_evidence(page: Page) -> Page:
    """Most of a page's size, and no use to a typed copy."""
    lines = (
        replace(
            line, chars=tuple(replace(char, evidence=None, alternatives=()) for char in line.chars)
        )
        for line in page.lines
    )
    return replace(page, lines=tuple(lines))


def _doubt_about(page: Page) -> Iterator[str]:
    places, numbers = doubts_on(page)
    if places:
        need = "1 place needs" if places == 1 else f"{places} places need"
        quotes = "; doubtful numbers: " + " ".join(f"“{each}”" for each in numbers)
        yield f"{page.source}, page {page.number}: {need} checking{quotes * bool(numbers)}"


def _tell_of_signatures(document: Document, kind: str) -> None:
    for signatures, names in untyped_names(document).items() if kind in TYPESET else ():
        fate = "left blank" if signatures is Signatures.BLANK else "kept as pictures"
        tell(f"signatures {fate}: {', '.join(names)}")


def _stage_writer(folder: Path) -> Callable[[Page, Scan, Started], None]:
    from ..engine.stage_pictures import stage_pictures

    make_folder(folder)
    check_writable(folder / "stage.png")
    numbers = count(1)

    def write(page: Page, scan: Scan, started: Started) -> None:
        name = f"{next(numbers):03}-{PurePath(page.source).stem[:40]}"
        for stage, picture in stage_pictures(page, scan, started.lattices):
            write_file(folder / f"{name}-{stage}.png", encode(picture, "PNG"))

    return write


def _batch(options: Namespace, kind: str) -> Batch:
    inspect = _stage_writer(options.debug) if options.debug else None
    pipeline = Pipeline(options.engine, options.reader_model, not options.no_large_model)
    loading = pipeline.use_model(options.model)  # it goes on while the first picture is decoded
    if options.model:
        loading.result()
    if options.reader_model:
        pipeline.recogniser.wait_for_models()  # a bad one is reported once, and not for each page
    with_pictures = kind == "searchable-pdf" or options.signatures == "picture"
    return Batch(
        pipeline, Content.WRITING, options.password, with_pictures, options.region or (), inspect
    )


def read(options: Namespace) -> int:
    if options.each_into and options.output:
        raise UsageError("give either -o or --each-into")
    run = Run(options.paths, options.output)
    if options.each_into:
        kind = options.format or "txt"
        make_folder(options.each_into)
        check_writable(options.each_into / "untitled")
    else:
        kind = run.choose_format(options.format, SUFFIXES)
    batch = _batch(options, kind)
    doubts: list[str] = []  # told last, so that the text does not bury them

    def pages() -> Iterator[Page]:
        for page in run.successes(batch.read(run.files())):
            if not page.text and not page.banknotes:
                tell(f"no text was found in {page.source}, page {page.number}")
            if page.set_aside:
                tell(f"{page.source} also shows banknotes, which `tengxie notes` counts")
            if kind != "json":
                doubts.extend(_doubt_about(page))
            yield replace(page, signatures=Signatures(options.signatures or page.signatures))

    if options.each_into:
        for page in pages():
            path = write_named(options.each_into, Document((page,)), kind, options.text_size)
            write_out(f"{page.source}\t{page.number}\t{path}\n".encode(errors="replace"))
            _tell_of_signatures(Document((page,)), kind)
    elif kind in ("txt", "json"):
        gap = b"\n" if kind == "txt" else b""
        run.write(
            gap * bool(index) + export(Document((page,)), kind)
            for index, page in enumerate(pages())
        )
    elif (document := Document(tuple(map(without_evidence, pages())))).pages:
        run.write([export(document, kind, options.text_size)])
        _tell_of_signatures(document, kind)
    for doubt in doubts:
        tell(doubt)
    return run.exit_status
