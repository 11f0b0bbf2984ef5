"""`tengxie notes`."""

from argparse import Namespace

from ..engine.banknotes.tally import Flag, counts_of, entries_of, is_incomplete, total_of
from ..engine.batch import Batch
from ..engine.document.model import Document
from ..engine.export.formats import BANKNOTE_SUFFIXES, export
from ..engine.language.numerals import in_capitals
from ..engine.pipeline import Content, Pipeline
from .messages import tell
from .run import Run


def _summary(document: Document) -> str:
    entries = entries_of(document.pages)
    counts, total = counts_of(entries), total_of(entries)
    parts = [", ".join(f"{count} x {value}" for value, count in counts.items())] * bool(counts)
    parts.append(f"{'at least ' * is_incomplete(entries)}{total} yuan ({in_capitals(total)})")
    for words, count in (
        ("not recognised", sum(Flag.NOT_RECOGNISED in each.flags for each in entries)),
        (
            "with notes that may be hidden (spread them out and take another photo)",
            sum(bool(page.uncounted) for page in document.pages),
        ),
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
    run = Run(options.paths, options.output)
    kind = run.choose_format(options.format and f"notes-{options.format}", BANKNOTE_SUFFIXES)
    batch = Batch(Pipeline(), Content.BANKNOTES, options.password, with_pictures=False)
    if (document := Document(tuple(run.successes(batch.read(run.files()))))).pages:
        run.write([export(document, kind)], is_csv=kind == "notes-csv")
        tell(_summary(document))
    return run.exit_status
