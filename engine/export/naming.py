"""Name a file after the text in it."""

import re
from pathlib import Path

from ..core.files import unused_path, write_file
from ..document.model import Document, Page
from .formats import SUFFIXES, export

_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_LONGEST = 30
_WINDOWS_DEVICES = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT).", re.IGNORECASE)


def _as_name(text: str) -> str:
    """Without marks, which a file system might act on; but 3.5 and 3/5 must not become 35."""
    parts = ("".join(filter(str.isalnum, part)) for part in _BETWEEN_DIGITS.split(text))
    marks = ["." if each == "." else "-" for each in _BETWEEN_DIGITS.findall(text)]
    return "".join(part + mark for part, mark in zip(parts, [*marks, ""], strict=True))


def title_of(page: Page) -> str:
    """The first line, or that of each chosen region, fit to be a file's name."""
    lines = [name for line in page.lines if (name := _as_name(line.text))]
    title = "_".join(lines[: max(1, len(page.framing.regions))])
    if len(title) > _LONGEST:  # half a number would be another number
        title = re.sub(r"[\d.-]*.$", "", title[: _LONGEST + 1]) or title[:_LONGEST] + "…"
    return (
        f"{title.replace('.', '-')}_"
        if _WINDOWS_DEVICES.fullmatch(title.partition(".")[0])
        else title
    )


def write_named(folder: Path, document: Document, kind: str, text_size: float) -> Path:
    """Never in the place of a file that is there."""
    title, content = title_of(document.pages[0]) or "untitled", export(document, kind, text_size)
    write_file(path := unused_path(folder / f"{title}{SUFFIXES[kind]}"), content)
    return path
