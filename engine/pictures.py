"""Load the files that people bring. The window and the command line both come through here."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pi_heif
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from .arrays import Picture
from .document import Page
from .errors import (
    CannotOpenError,
    DamagedPictureError,
    EmptyFolderError,
    FileTooLargeError,
    NotAPictureError,
    PictureTooLargeError,
    TooManyPagesError,
)

MOST_MEGAPIXELS, MOST_PAGES, MOST_MEGABYTES = 210, 2000, 1000
SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".png",
    ".bmp",
    ".gif",
    ".webp",
    ".heic",
    ".heif",
    ".tif",
    ".tiff",
    ".pdf",
)
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "HEIF", "TIFF")
_DECODING_ERRORS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    TypeError,
    RuntimeError,
    LookupError,
)

Image.MAX_IMAGE_PIXELS = None  # our own limit has a clearer message
pi_heif.register_heif_opener()


def natural_order(path: Path) -> list[str | int]:
    parts = re.split(r"(\d+)", str(path).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def expand_folders(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for the pictures in it, with 2 before 10; or for itself if it has none."""
    for path in paths:
        inside = path.rglob("*") if path.is_dir() else ()
        pictures = [
            each
            for each in inside
            if each.suffix.lower() in SUFFIXES and each.is_file() and not each.name.startswith(".")
        ]
        yield from sorted(pictures, key=natural_order) or [path]


def _to_picture(image: Image.Image, name: object) -> Picture:
    if image.width * image.height > MOST_MEGAPIXELS * 10**6:
        raise PictureTooLargeError(name, limit=MOST_MEGAPIXELS)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image, np.float32)
        image = Image.fromarray((levels * (255 / max(levels.max(), 1e-6))).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        pixels = np.asarray(image)[::2, ::2]
        opaque = pixels[..., 3] > 127
        # Light strokes on nothing would vanish on white paper.
        light_ink = 0 < opaque.mean() < 0.5 and np.percentile(pixels[opaque][:, :3], 1) > 170
        paper = Image.new("RGBA", image.size, "black" if light_ink else "white")
        image = Image.alpha_composite(paper, image)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def decode(file: bytes, name: str, longest_side: int | None = None) -> Picture:
    try:
        image: Image.Image = Image.open(io.BytesIO(file), formats=_FORMATS)
        if longest_side is None:
            return _to_picture(image, name)
        image.draft(None, (longest_side * image.width // max(image.size) + 1, 1))
        image = Image.fromarray(_to_picture(image, name))
        image.thumbnail((longest_side, longest_side), Image.Resampling.BOX)
        return np.asarray(image)
    except _DECODING_ERRORS as error:
        raise DamagedPictureError(name) from error


def picture_of(page: Page) -> Picture:
    return decode(page.picture, page.source)


def encode(picture: Picture, kind: str) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, kind, quality=92, compress_level=1)
    return file.getvalue()


def _page(name: str, number: int, picture: Picture, file: bytes) -> tuple[Page, Picture]:
    return Page(name, number, picture.shape[1], picture.shape[0], file), picture


def pages_in(file: bytes, name: str, password: str | None = None) -> Iterator[tuple[Page, Picture]]:
    """Each page, unread, with its picture. The content decides the format, not the name."""
    if b"%PDF-" in file[:1024]:
        from .pdf_pages import render_pdf  # pdfium is slow to load

        for number, picture in enumerate(render_pdf(file, name, password, MOST_PAGES), start=1):
            yield _page(name, number, picture, encode(picture, "JPEG"))
        return
    try:
        image = Image.open(io.BytesIO(file), formats=_FORMATS)
        # Further frames in other formats are animation or previews, not pages.
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if count > MOST_PAGES:
            raise TooManyPagesError(name, limit=MOST_PAGES)
        for number, frame in enumerate(
            ImageSequence.Iterator(image) if count > 1 else [image], start=1
        ):
            picture = _to_picture(frame, name)
            yield _page(name, number, picture, encode(picture, "PNG") if count > 1 else file)
    except UnidentifiedImageError as error:
        raise (NotAPictureError if file else DamagedPictureError)(name) from error
    except _DECODING_ERRORS as error:
        raise DamagedPictureError(name) from error


def load_pages(path: Path, password: str | None = None) -> Iterator[tuple[Page, Picture]]:
    if path.is_dir():
        raise EmptyFolderError(path)
    try:
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise FileTooLargeError(path, limit=MOST_MEGABYTES)
        file = path.read_bytes()
    except OSError as error:
        raise CannotOpenError(path, cause=error.strerror) from error
    yield from pages_in(file, str(path), password)
