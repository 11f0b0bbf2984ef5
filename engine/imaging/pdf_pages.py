"""Render the pages of a PDF as pictures."""

import math
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import BinaryIO

import pypdfium2 as pdfium

from ..core.arrays import Picture
from ..core.errors import DamagedPictureError, PasswordError, TooManyPagesError
from ..document.model import Char
from .pdf_text import visible_text
from .scans import Scan, encode

_DOTS_PER_POINT = 300 / 72
# Scanning apps often declare a page as large as its pixels, or as small as a stamp.
_FEWEST_PIXELS, _MOST_PIXELS = 2_000_000, 9_000_000
_LONGEST_SIDE = 60_000  # what a JPEG can hold
_PAGES_AN_OPENING = 8  # pdfium keeps whatever it has read of a document until that is closed
# pdfium is not thread-safe, even across documents. The garbage collector may enter a second time.
_ONE_THREAD = threading.RLock()


def _picture_of(page: pdfium.PdfPage, scale: float) -> Picture:
    # Closed here, under the lock, and not by the garbage collector on some other thread.
    with closing(page), closing(page.render(scale, rev_byteorder=True)) as bitmap:
        picture: Picture = bitmap.to_numpy()[..., :3].copy()
        return picture


def _close(documents: list[pdfium.PdfDocument], file: BinaryIO | None = None) -> None:
    with _ONE_THREAD:
        while documents:
            documents.pop().close()
        if file:
            file.close()


class PdfPages:
    """Keeps its file open for as long as any of its scans may still want a page rendered."""

    def __init__(self, file: BinaryIO, name: str, password: str | None) -> None:
        self._file, self._name, self._password = file, name, password
        self._open: list[pdfium.PdfDocument] = []
        self._rendered = 0
        weakref.finalize(self, _close, self._open, file)

    @contextmanager
    def _document(self) -> Iterator[pdfium.PdfDocument]:
        try:
            with _ONE_THREAD:
                if not self._open:
                    self._open.append(pdfium.PdfDocument(self._file, self._password))
                    self._open[0].init_forms()
                yield self._open[0]
        except pdfium.PdfiumError as error:
            locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
            raise (PasswordError if locked else DamagedPictureError)(self._name) from error

    def _render(self, index: int, scale: float, shrink: int) -> Picture:
        with self._document() as document:
            picture = _picture_of(document[index], scale / shrink)
            self._rendered += 1
            if self._rendered % _PAGES_AN_OPENING == 0:
                _close(self._open)
            return picture

    def _text(self, index: int, size: tuple[int, int]) -> tuple[Char, ...]:
        with self._document() as document, closing(document[index]) as page:
            return visible_text(page, size)

    def scans(self, most_pages: int) -> Iterator[Scan]:
        with self._document() as document:
            if len(document) > most_pages:
                raise TooManyPagesError(self._name, limit=most_pages)
            sizes = [document.get_page_size(index) for index in range(len(document))]
        for index, (width, height) in enumerate(sizes):
            if not min(width, height) > 0:
                raise DamagedPictureError(self._name)
            pixels = min(max(width * height * _DOTS_PER_POINT**2, _FEWEST_PIXELS), _MOST_PIXELS)
            scale = min(math.sqrt(pixels / width / height), _LONGEST_SIDE / max(width, height))
            size = (math.ceil(width * scale), math.ceil(height * scale))
            render = partial(self._render, index, scale)
            yield Scan(
                self._name,
                size,
                render,
                lambda scan: encode(scan.level(0), "JPEG"),
                index + 1,
                partial(self._text, index, size),
            )


def count_pages(file: bytes) -> int:
    with _ONE_THREAD, closing(pdfium.PdfDocument(file)) as document:
        return len(document)


def render_page(file: bytes, index: int, dots_per_inch: float) -> Picture:
    """One page of a PDF that we made ourselves."""
    with _ONE_THREAD, closing(pdfium.PdfDocument(file)) as document:
        return _picture_of(document[index], dots_per_inch / 72)
