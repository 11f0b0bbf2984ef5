"""From what the user names or drops to pages: folders, pictures and saved documents."""

import io
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

from .core.errors import TengxieError
from .core.spool import PictureFile
from .document.model import Document, Page
from .document.storage.document_file import is_document_file, open_document
from .imaging.scans import Scan
from .pictures import SUFFIXES, display_name, holds_picture, load_scans, open_input, scans_of_bytes

_ARCHIVERS_FOLDER = re.compile(r"7z[A-Z][0-9A-F.]+(tmp)?|Rar\$.+")


@dataclass(frozen=True)
class HeldFile:
    """A file's content, taken while the file was still there."""

    path: Path
    content: PictureFile


Input = Path | HeldFile


def path_of(source: Input) -> Path:
    return source.path if isinstance(source, HeldFile) else source


def natural_order(path: Path) -> list[str | int]:
    parts = re.split(r"(\d+)", str(path).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _is_input(path: Path) -> bool:
    try:
        is_named_so = path.suffix.lower() in SUFFIXES or is_document_file(path)
        return is_named_so or (path.is_file() and holds_picture(path))
    except OSError:  # kept, so that loading it reports the cause
        return True


def _inputs_in(folder: Path) -> list[Path]:
    """With the subfolders that cannot be read, so that loading them reports it."""
    found, seen = list[Path](), set[str]()
    for parent, folders, names in os.walk(
        folder, onerror=lambda error: found.append(Path(error.filename)), followlinks=True
    ):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        found.extend(filter(_is_input, (Path(parent, name) for name in names if name[0] != ".")))
    return sorted(found, key=natural_order)


def expand_folders(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for the inputs in it, with 2 before 10; or for itself if it has none."""
    for path in paths:
        yield from (os.path.isdir(path) and _inputs_in(path)) or [path]


def _is_temporary(path: Path) -> bool:
    in_temporary_folder = path.resolve().is_relative_to(Path(tempfile.gettempdir()).resolve())
    return in_temporary_folder or any(map(_ARCHIVERS_FOLDER.fullmatch, path.parts))


def _held(path: Path) -> Input:
    try:
        with open_input(path) as file:
            return HeldFile(path, PictureFile(file.read()))
    except TengxieError, OSError:  # loading it reports the cause
        return path


def hold_temporary_files(paths: Iterable[Path]) -> list[Input]:
    """7-Zip and WinRAR unpack what is dragged out of them, and delete it as soon as it is dropped."""
    groups = (
        map(_held, expand_folders([path])) if _is_temporary(path) else [path] for path in paths
    )
    return [each for group in groups for each in group]


def load_document(source: Input) -> Document:
    if isinstance(source, HeldFile):
        return open_document(source.path, io.BytesIO(source.content.read()))
    return open_document(source)


def is_saved_document(source: Input) -> bool:
    return is_document_file(path_of(source)) and not os.path.isdir(path_of(source))


def load_pages(
    source: Input, password: str | None = None, with_pictures: bool = True
) -> Iterator[tuple[Page, Scan | None]]:
    """The pages of one file, each with its scan unless it comes from a saved document."""
    if is_saved_document(source):
        # Two copies of one document may meet in another.
        yield from ((replace(page, id=uuid4().hex), None) for page in load_document(source).pages)
        return
    scans = (
        scans_of_bytes(source.content.read(), display_name(source.path), password)
        if isinstance(source, HeldFile)
        else load_scans(source, password)
    )
    yield from ((scan.page(with_pictures), scan) for scan in scans)
