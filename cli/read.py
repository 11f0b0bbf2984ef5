"""`tengxie read`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from ..engine.characters.own_model import load_own_model
from ..engine.checks.doubts import doubts_on
from ..engine.document import Char, Document, Page, Signatures
from ..engine.editing.keeping import keep_corrections
from ..engine.export.flow import untyped_names
from ..engine.export.formats import SUFFIXES, TYPESET, export
from ..engine.export.naming import write_named
from ..engine.recogniser import EXAMPLES_FROM_OTHER_PAGES, Examined, Recogniser
from ..engine.scans import Scan
from ..engine.storage.files import check_writable, make_folder
from .batch import Batch
from .messages import UsageError, tell, write_out


def _without_evidence(page: Page) -> Page:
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
        count = "1 place needs" if places == 1 else f"{places} places need"
        quotes = "; doubtful numbers: " + " ".join(f"“{each}”" for each in numbers)
        yield f"{page.source}, page {page.number}: {count} checking{quotes * bool(numbers)}"


def _tell_of_signatures(document: Document, kind: str) -> None:
    for signatures, names in untyped_names(document).items() if kind in TYPESET else ():
        fate = "left blank" if signatures is Signatures.BLANK else "kept as pictures"
        tell(f"signatures {fate}: {', '.join(names)}")


def read(options: Namespace) -> int:
    batch = Batch(options.paths, options.output, options.password)
    if options.each_into and options.output:
        raise UsageError("give either -o or --each-into")
    kind = (
        (options.format or "txt")
        if options.each_into
        else batch.choose_format(options.format, SUFFIXES)
    )
    if options.each_into:
        make_folder(options.each_into)
        check_writable(options.each_into / "untitled")
    doubts: list[str] = []  # told last, so that the text does not bury them
    recogniser = Recogniser(options.engine, options.reader_model)
    recogniser.listen_to(options.model and load_own_model(options.model))

    def examine(page: Page, scan: Scan | None) -> tuple[Page, Examined | None]:
        if scan and options.region:
            regions = tuple(scan.box.share(*each) for each in options.region)
            page = replace(page, framing=replace(page.framing, regions=regions))
        return page, recogniser.examine(
            page, recogniser.sheets(scan, page.framing)
        ) if scan else None

    def pages() -> Iterator[Page]:
        known: list[Char] = []
        with_pictures = kind == "searchable-pdf" or options.signatures == "picture"
        for page, examined in batch.results(examine, with_pictures):
            known = known if page.number > 1 else []  # another file may be in another hand
            try:
                if examined is not None:
                    page = keep_corrections(page, recogniser.decide(page, examined, known))
            except Exception as error:
                batch.fail(error, page.source)
                continue
            known = (known + [char for _, char in page.places()])[-EXAMPLES_FROM_OTHER_PAGES:]
            if not page.text and not page.notes:
                tell(f"no text was found in {page.source}, page {page.number}")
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
        batch.write(
            gap * bool(index) + export(Document((page,)), kind)
            for index, page in enumerate(pages())
        )
    elif (document := Document(tuple(map(_without_evidence, pages())))).pages:
        batch.write([export(document, kind, options.text_size)])
        _tell_of_signatures(document, kind)
    for doubt in doubts:
        tell(doubt)
    return batch.exit_status
