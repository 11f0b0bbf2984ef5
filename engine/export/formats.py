"""The one way out for the window and the command line. Each format's library loads when first used."""

from pathlib import Path

from ..banknotes.tally import entries_of
from ..core.files import write_file
from ..core.progress import Progress, quietly
from ..document.model import Document
from . import banknote_table
from .flow import TEXT_SIZE
from .plain import BYTE_ORDER_MARK, json_line

SUFFIXES = {
    "txt": ".txt",
    "json": ".json",
    "docx": ".docx",
    "pdf": ".pdf",
    "searchable-pdf": ".pdf",
    "xlsx": ".xlsx",
}
TYPESET = ("docx", "pdf")  # the formats in which signatures may be left blank
BANKNOTE_SUFFIXES = {"notes-csv": ".csv", "notes-json": ".json", "notes-xlsx": ".xlsx"}
LEDGER_SUFFIXES = {f"ledger-{each}": f".{each}" for each in ("csv", "json", "xlsx", "pdf")}
_LEDGER_TEXT_SIZE = 11
EVERY_SUFFIX = SUFFIXES | BANKNOTE_SUFFIXES | LEDGER_SUFFIXES


def _ledger(document: Document, kind: str, language: str, progress: Progress) -> bytes:
    from ..fields.ledger import ledger_of
    from . import ledger_table

    ledger = ledger_of(document)
    match kind:
        case "ledger-csv":
            return ledger_table.ledger_csv(ledger, language)
        case "ledger-json":
            return ledger_table.ledger_json(ledger)
        case "ledger-xlsx":
            return ledger_table.ledger_workbook(ledger, language)
    page = ledger_table.ledger_page(ledger, language)
    return export(Document((page,)), "pdf", _LEDGER_TEXT_SIZE, progress)


def export(
    document: Document,
    kind: str,
    text_size: float = TEXT_SIZE,
    progress: Progress = quietly,
    language: str = "en",  # of a table's headings
) -> bytes:
    if kind in LEDGER_SUFFIXES:
        return _ledger(document, kind, language, progress)
    if kind not in (*BANKNOTE_SUFFIXES, "json", "searchable-pdf"):
        document = banknote_table.with_banknotes_typed(document)
    match kind:
        case "notes-csv":
            return banknote_table.banknotes_csv(entries_of(document.pages))
        case "notes-json":
            return banknote_table.banknotes_json(entries_of(document.pages))
        case "notes-xlsx":
            return banknote_table.banknotes_workbook(entries_of(document.pages), language)
        case "txt":
            return (document.text + "\n").encode(errors="replace")
        case "json":
            return "".join(map(json_line, document.pages)).encode(errors="replace")
        case "docx":
            from .word import word_file

            return word_file(document, text_size, progress)
        case "pdf":
            from .typeset import typeset_pdf

            return typeset_pdf(document, text_size, progress)
        case "searchable-pdf":
            from .searchable import searchable_pdf

            return searchable_pdf(document, progress)
        case "xlsx":
            from .spreadsheet import spreadsheet_file

            return spreadsheet_file(document, progress)
    raise ValueError(kind)


def export_file(
    document: Document,
    kind: str,
    path: Path,
    text_size: float = TEXT_SIZE,
    progress: Progress = quietly,
    language: str = "en",
) -> None:
    content = export(document, kind, text_size, progress, language)
    progress(1)  # the last chance to cancel
    write_file(path, BYTE_ORDER_MARK * kind.endswith("csv") + content)
