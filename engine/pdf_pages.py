"""Render the pages of a PDF as pictures."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium

from .arrays import Picture
from .errors import DamagedPictureError, PasswordError, TooManyPagesError

_DOTS_PER_POINT = 300 / 72
# Scanning apps often declare a page as large as its pixels, or as small as a stamp.
_FEWEST_PIXELS, _MOST_PIXELS = 2_000_000, 9_000_000
_ONE_THREAD = threading.Lock()  # pdfium is not thread-safe, even across documents


def render_pdf(file: bytes, name: str, password: str | None, most_pages: int) -> Iterator[Picture]:
    try:
        with _ONE_THREAD:
            document = pdfium.PdfDocument(file, password)
            document.init_forms()
            count = len(document)
        try:
            if count > most_pages:
                raise TooManyPagesError(name, limit=most_pages)
            for index in range(count):
                yield _render(document, index)
        finally:
            with _ONE_THREAD:
                document.close()
    except pdfium.PdfiumError as error:
        locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
        raise (PasswordError if locked else DamagedPictureError)(name) from error


def _render(document: pdfium.PdfDocument, index: int) -> Picture:
    with _ONE_THREAD:
        page = document[index]
        area = max(1.0, page.get_width() * page.get_height())
        pixels = min(max(area * _DOTS_PER_POINT**2, _FEWEST_PIXELS), _MOST_PIXELS)
        return _picture_of(page, math.sqrt(pixels / area))


def _picture_of(page: pdfium.PdfPage, scale: float) -> Picture:
    # Closed here, under the lock, and not by the garbage collector on some other thread.
    with closing(page), closing(page.render(scale, rev_byteorder=True)) as bitmap:
        picture: Picture = bitmap.to_numpy()[..., :3].copy()
        return picture


def count_pages(file: bytes) -> int:
    with _ONE_THREAD, closing(pdfium.PdfDocument(file)) as document:
        return len(document)


def render_page(file: bytes, index: int, dots_per_inch: float) -> Picture:
    """One page of a PDF that we made ourselves."""
    with _ONE_THREAD, closing(pdfium.PdfDocument(file)) as document:
        return _picture_of(document[index], dots_per_inch / 72)
