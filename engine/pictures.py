"""Load the files that people bring. The window and the command line both come through here."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from .core.errors import (
    CannotOpenError,
    DamagedPictureError,
    EmptyFolderError,
    FileTooLargeError,
    NotAPictureError,
    TengxieError,
    TooManyPagesError,
)
from .imaging.scans import FORMATS, Scan, decoding, pixels_of, refuse_too_many_pixels

MOST_PAGES, MOST_MEGABYTES = 2000, 1000
SUFFIXES = (
    ".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".webp", ".avif", ".heic", ".heif", ".tif",
    ".tiff", ".pdf",
)  # fmt: skip
_PDF_MARK, _HEAD = b"%PDF-", 1024  # the mark may follow some junk


def holds_picture(path: Path) -> bool:
    """Or a PDF; by its first bytes, whatever its name."""
    with path.open("rb") as file:
        if _PDF_MARK in file.read(_HEAD):
            return True
        try:
            with decoding(path):
                Image.open(file, formats=FORMATS)
        except TengxieError as error:
            return not isinstance(error, NotAPictureError)
    return True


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
    start = file.read(_HEAD)
    if _PDF_MARK in start:
        from .imaging.pdf_pages import PdfPages  # pdfium is slow to load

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


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotOpenError(path, cause=error.strerror) from error


def open_input(path: Path) -> BinaryIO:
    with _opening(path):
        if path.is_dir():
            os.scandir(path).close()  # tells a folder that cannot be read from an empty one
            raise EmptyFolderError(path)
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise FileTooLargeError(path, limit=MOST_MEGABYTES)
        # A pipe cannot seek.
        return path.open("rb") if path.is_file() else io.BytesIO(path.read_bytes())


def display_name(path: Path) -> str:
    """A name in another system's encoding must still be fit to store and to show."""
    return os.fsencode(path).decode(errors="replace")


def load_scans(path: Path, password: str | None = None) -> Iterator[Scan]:
    with _opening(path):
        yield from scans_in(open_input(path), display_name(path), password)
