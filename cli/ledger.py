"""`tengxie ledger`."""

from argparse import Namespace

from ..engine.batch import Batch
from ..engine.document.model import Document
from ..engine.export.formats import LEDGER_SUFFIXES, export
from ..engine.fields.ledger import ledger_of
from ..engine.pipeline import Content, Pipeline
from .messages import tell
from .read import without_evidence
from .run import Run


def ledger(options: Namespace) -> int:
    run = Run(options.paths, options.output)
    kind = run.choose_format(options.format and f"ledger-{options.format}", LEDGER_SUFFIXES)
    pipeline = Pipeline(options.engine, large_model=not options.no_large_model)
    batch = Batch(pipeline, Content.WRITING, options.password, with_pictures=False)
    pages = map(without_evidence, run.successes(batch.read(run.files())))
    if (document := Document(tuple(pages))).pages:
        run.write([export(document, kind, language=options.language)], is_csv=kind == "ledger-csv")
        records = ledger_of(document).records
        tell(
            f"papers: {len(records)}; fields to check: {sum(len(each.doubtful) for each in records)}"
        )
    return run.exit_status
