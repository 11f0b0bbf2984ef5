"""Refuse to write a result under a misleading name, or in the place of an original."""

import zipfile
from collections.abc import Mapping
from pathlib import Path

from ..core.errors import WouldDestroyError, WrongEndingError
from ..core.files import check_writable
from ..document.storage.document_file import SUFFIX
from ..document.storage.records import MANIFEST
from ..pictures import SUFFIXES, holds_picture

# Endings by which other programs, and people, tell what a file holds.
_KNOWN_ENDINGS = {
    *SUFFIXES, SUFFIX, ".txt", ".json", ".csv", ".doc", ".docx", ".wps", ".rtf", ".odt", ".xls",
    ".xlsx", ".et", ".ods", ".ppt", ".pptx", ".ofd", ".htm", ".html", ".xml", ".zip", ".gz",
    ".npz", ".onnx", ".gnt",
}  # fmt: skip
_ALSO_FITTING = {".json": ".txt", ".csv": ".txt"}
_OUR_PDF_MARK = b"+TengxieSong"  # every PDF that we write embeds this font
_ORIGINAL_ENTRIES = {MANIFEST, "pixels.npy"}  # of saved work, and of a data set


def check_ending(target: Path, suffix: str) -> None:
    ending = target.suffix.lower()
    if ending in _KNOWN_ENDINGS and ending not in (suffix, _ALSO_FITTING.get(suffix)):
        raise WrongEndingError(target, endings=suffix)


def format_for(target: Path | None, asked: str | None, suffixes: Mapping[str, str]) -> str:
    """The one asked for, or the one that the target's ending names. The first is the default."""
    ending = target.suffix.lower() if target else ""
    ending = ".json" if ending in (".jsonl", ".ndjson") else ending
    kind = asked or next((each for each in suffixes if ending in ("", suffixes[each])), None)
    if kind is None:
        raise WrongEndingError(target, endings=", ".join(dict.fromkeys(suffixes.values())))
    if target:
        check_ending(target, suffixes[kind])
    return kind


def _is_original(path: Path) -> bool:
    """By content: `-o *.pdf` and `-o IMG*` name an original under an ending that fits."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                return not _ORIGINAL_ENTRIES.isdisjoint(archive.namelist())
        return holds_picture(path) and _OUR_PDF_MARK not in path.read_bytes()
    except OSError, zipfile.BadZipFile:
        return False


def check_target(target: Path) -> None:
    """For a name that nobody was asked to confirm."""
    if target.is_file() and _is_original(target):
        raise WouldDestroyError(target)
    check_writable(target)
