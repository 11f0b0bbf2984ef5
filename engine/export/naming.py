"""Name a file after the text in it."""

import os
import re
from itertools import count
from pathlib import Path

from ..document import Document, Page
from ..storage.files import write_file
from .flow import Options
from .formats import SUFFIXES, export

_LONGEST = 30
_WINDOWS_DEVICES = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT).", re.IGNORECASE)


def title_of(page: Page) -> str:
    """The first line, or that of each chosen region, with nothing that a file system would act on."""
    lines = ("".join(filter(str.isalnum, line.text)) for line in page.lines)
    title = "_".join([each for each in lines if each][: max(1, len(page.framing.regions))])[
        :_LONGEST
    ]
    return f"{title}_" if _WINDOWS_DEVICES.fullmatch(title) else title


def write_named(folder: Path, document: Document, kind: str, options: Options) -> Path:
    """Never in the place of a file that is there."""
    title, content = title_of(document.pages[0]) or "untitled", export(document, kind, options)
    paths = (
        folder / f"{title}{f' ({number})' * (number > 1)}{SUFFIXES[kind]}" for number in count(1)
    )
    path = next(each for each in paths if not os.path.lexists(each))
    write_file(path, content)
    return path
