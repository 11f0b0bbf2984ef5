"""The one way out for the window and the command line. Each format's library loads when first used."""

from ..document import Document
from ..notes.tally import entries_of
from . import note_table
from .flow import TEXT_SIZE
from .plain import json_line

SUFFIXES = {
    "txt": ".txt",
    "json": ".json",
    "docx": ".docx",
    "pdf": ".pdf",
    "searchable-pdf": ".pdf",
    "xlsx": ".xlsx",
}
TYPESET = ("docx", "pdf")  # the formats in which signatures may be left blank
NOTE_SUFFIXES = {"notes-csv": ".csv", "notes-json": ".json", "notes-xlsx": ".xlsx"}


def export(document: Document, kind: str, text_size: float = TEXT_SIZE) -> bytes:
    if kind not in (*NOTE_SUFFIXES, "json", "searchable-pdf"):
        document = note_table.with_notes_typed(document)
    match kind:
        case "notes-csv":
            return note_table.notes_csv(entries_of(document.pages))
        case "notes-json":
            return note_table.notes_json(entries_of(document.pages))
        case "notes-xlsx":
            return note_table.notes_workbook(entries_of(document.pages))
        case "txt":
            return (document.text + "\n").encode(errors="replace")
        case "json":
            return "".join(map(json_line, document.pages)).encode(errors="replace")
        case "docx":
            from .word import word_file

            return word_file(document, text_size)
        case "pdf":
            from .typeset import typeset_pdf

            return typeset_pdf(document, text_size)
        case "searchable-pdf":
            from .searchable import searchable_pdf

            return searchable_pdf(document)
        case "xlsx":
            from .spreadsheet import spreadsheet_file

            return spreadsheet_file(document)
    raise ValueError(kind)
