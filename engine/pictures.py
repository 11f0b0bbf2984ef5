"""Load the files that people bring. The window and the command line both come through here."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from .errors import (
    CannotOpenError,
    DamagedPictureError,
    EmptyFolderError,
    FileTooLargeError,
    TooManyPagesError,
)
from .scans import FORMATS, Scan, decoding, pixels_of, refuse_too_many_pixels

MOST_PAGES, MOST_MEGABYTES = 2000, 1000
SUFFIXES = (
    ".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".webp", ".heic", ".heif", ".tif", ".tiff", ".pdf",
)  # fmt: skip


def natural_order(path: Path) -> list[str | int]:
    parts = re.split(r"(\d+)", str(path).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def expand_folders(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for the pictures in it, with 2 before 10; or for itself if it has none."""
    for path in paths:
        inside = path.rglob("*") if os.path.isdir(path) else ()
        pictures = [
            each
            for each in inside
            if each.suffix.lower() in SUFFIXES
            and not each.name.startswith(".")
            and not os.path.isdir(each)
        ]
        yield from sorted(pictures, key=natural_order) or [path]


def _frames(image: Image.Image, name: str) -> Iterator[Scan]:
    for index in range(image.n_frames):  # type: ignore[attr-defined]
        with decoding(name):
            image.seek(index)
            refuse_too_many_pixels(image, name)
            frame = image.copy()
            scan = Scan(name, frame.size, partial(pixels_of, frame), number=index + 1)
        yield scan


def _count_frames(image: Image.Image, name: str) -> int:
    """Further frames in other formats are animation or previews, not pages."""
    count = 1
    while image.format == "TIFF":
        try:
            image.seek(count)
        except EOFError:
            break
        if (count := count + 1) > MOST_PAGES:
            raise TooManyPagesError(name, limit=MOST_PAGES)
    return count


def scans_in(file: BinaryIO, name: str, password: str | None = None) -> Iterator[Scan]:
    """One for each page. The content decides the format, not the name. Closes the file when done."""
    start = file.read(1024)
    if b"%PDF-" in start:
        from .pdf_pages import PdfPages  # pdfium is slow to load

        yield from PdfPages(file, name, password).scans(MOST_PAGES)
        return
    with file:
        if not start.strip(b"\0"):
            raise DamagedPictureError(name)
        with decoding(name):
            image = Image.open(file, formats=FORMATS)
            refuse_too_many_pixels(image, name)
            count = _count_frames(image, name)
        if count > 1:
            yield from _frames(image, name)
            return
        file.seek(0)
        scan = Scan.of_file(file.read(), name)
    yield scan


def scans_of_bytes(file: bytes, name: str, password: str | None = None) -> Iterator[Scan]:
    return scans_in(io.BytesIO(file), name, password)


def load_scans(path: Path, password: str | None = None) -> Iterator[Scan]:
    if os.path.isdir(path):
        raise EmptyFolderError(path)
    try:
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise FileTooLargeError(path, limit=MOST_MEGABYTES)
        file = (
            path.open("rb") if path.is_file() else io.BytesIO(path.read_bytes())
        )  # a pipe cannot seek
        # A name in another system's encoding must still be fit to store and to show.
        yield from scans_in(file, os.fsencode(path).decode(errors="replace"), password)
    except OSError as error:
        raise CannotOpenError(path, cause=error.strerror) from error
