"""Name a file after the text in it."""

import re
from pathlib import Path

from ..core.files import unused_path, write_file
from ..document.model import Document
from ..fields.columns import DATE
from ..fields.mentions import Mentions
from ..fields.records import Record
from ..layout.papers import papers_of
from .formats import SUFFIXES, export

_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_LONGEST = 30
_WINDOWS_DEVICES = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT).", re.IGNORECASE)


def _as_name(text: str) -> str:
    """Without marks, which a file system might act on; but 3.5 and 3/5 must not become 35."""
    parts = ("".join(filter(str.isalnum, part)) for part in _BETWEEN_DIGITS.split(text))
    marks = ["." if each == "." else "-" for each in _BETWEEN_DIGITS.findall(text)]
    return "".join(part + mark for part, mark in zip(parts, [*marks, ""], strict=True))


def _parts_of(document: Document) -> list[str]:
    """A paper's title, first signer and date; or else its first line, or that of each chosen region."""
    page = document.pages[0]
    lines = [name for line in page.lines if (name := _as_name(line.text))]
    if page.framing.regions or not (papers := papers_of(document)):
        return ["_".join(lines[: max(1, len(page.framing.regions))])]
    record = Record(Mentions(papers[0]))
    names, day = [name for _, name in record.parties], record.value(DATE)
    title = _as_name(papers[0].title or record.kind) or "".join(lines[:1])
    return [title, *map(_as_name, names[:1]), *([str(day)] if day else [])]


def title_of(document: Document) -> str:
    """Fit to be a file's name, as in 借条-李建国-2026-03-08."""
    title, *details = _parts_of(document)
    if len(title) > _LONGEST:  # half a number would be another number
        title = re.sub(r"[\d.-]*.$", "", title[: _LONGEST + 1]) or title[:_LONGEST] + "…"
    title = "-".join(filter(None, (title, *details)))
    is_device = _WINDOWS_DEVICES.fullmatch(title.partition(".")[0])
    return f"{title.replace('.', '-')}_" if is_device else title


def write_named(folder: Path, document: Document, kind: str, text_size: float) -> Path:
    """Never in the place of a file that is there."""
    title, content = title_of(document) or "untitled", export(document, kind, text_size)
    write_file(path := unused_path(folder / f"{title}{SUFFIXES[kind]}"), content)
    return path
