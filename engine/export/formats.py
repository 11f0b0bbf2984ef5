"""The one way out for the window and the command line. Each format's library loads when first used."""

import os
from pathlib import Path

from ..document import Document
from ..errors import WouldOverwriteError
from .flow import Options
from .plain import json_line

SUFFIXES = {
    "txt": ".txt",
    "json": ".json",
    "docx": ".docx",
    "pdf": ".pdf",
    "searchable-pdf": ".pdf",
    "xlsx": ".xlsx",
}


def refuse_to_overwrite(target: Path, inputs: list[Path]) -> None:
    if os.path.exists(target) and any(
        os.path.exists(each) and target.samefile(each) for each in inputs
    ):
        raise WouldOverwriteError(target)


def export(document: Document, kind: str, options: Options = Options()) -> bytes:
    match kind:
        case "txt":
            return (document.text + "\n").encode(errors="replace")
        case "json":
            return "".join(map(json_line, document.pages)).encode(errors="replace")
        case "docx":
            from .word import word_file

            return word_file(document, options)
        case "pdf":
            from .typeset import typeset_pdf

            return typeset_pdf(document, options)
        case "searchable-pdf":
            from .searchable import searchable_pdf

            return searchable_pdf(document)
        case "xlsx":
            from .spreadsheet import spreadsheet_file

            return spreadsheet_file(document)
    raise ValueError(kind)
