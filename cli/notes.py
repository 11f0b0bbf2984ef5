"""`tengxie notes`."""

from argparse import Namespace

from ..engine.document import Document, Page
from ..engine.export.formats import NOTE_SUFFIXES, export
from ..engine.notes.reader import NoteReader
from ..engine.notes.tally import Flag, counts_of, entries_of, in_capitals, total_of
from ..engine.scans import Scan
from .batch import Batch
from .messages import tell


def _summary(document: Document) -> str:
    entries = entries_of(document.pages)
    counts, total = counts_of(entries), total_of(entries)
    parts = [", ".join(f"{count} x {value}" for value, count in counts.items())] * bool(counts)
    parts.append(f"{total} yuan ({in_capitals(total)})")
    for words, count in (
        ("not recognised", sum(Flag.NOT_RECOGNISED in each.flags for each in entries)),
        ("doubtful", sum(each.is_doubtful for each in entries)),
        ("with a repeated serial", sum(Flag.REPEATED_SERIAL in each.flags for each in entries)),
        (
            "perhaps the back of a front",
            sum(Flag.BACK_OF_A_FRONT in each.flags for each in entries),
        ),
    ):
        parts += [f"{count} {words}"] * bool(count)
    return "; ".join(parts)


def notes(options: Namespace) -> int:
    batch, reader = Batch(options.paths, options.output, options.password), NoteReader()
    kind = batch.choose_format(options.format and f"notes-{options.format}", NOTE_SUFFIXES)

    def read(page: Page, scan: Scan | None) -> Page:
        return reader.read_page(page, scan) if scan else page

    if (document := Document(tuple(batch.results(read)))).pages:
        batch.write([export(document, kind)], is_csv=kind == "notes-csv")
        tell(_summary(document))
    return batch.exit_status
