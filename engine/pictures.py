"""Load the files that people bring. The window and the command line both come through here."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from .arrays import Picture
from .errors import CannotOpenError, EmptyFolderError, DamagedPictureError, NotAPictureError, PictureTooLargeError

MOST_MEGAPIXELS = 210
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".webp", ".tif", ".tiff")
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF")

Image.MAX_IMAGE_PIXELS = None  # our own limit has a clearer message


def _natural_order(path: Path) -> list[str | int]:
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
        yield from sorted(pictures, key=_natural_order) or [path]


def to_picture(image: Image.Image) -> Picture:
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


def load_pictures(path: Path) -> Iterator[Picture]:
    """Each page of a file, turned as its EXIF data says."""
    if path.is_dir():
        raise EmptyFolderError(path)
    try:
        with Image.open(path, formats=_FORMATS) as image:
            # Further frames in other formats are animation or previews, not pages.
            for page in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
                if page.width * page.height > MOST_MEGAPIXELS * 10**6:
                    raise PictureTooLargeError(path, limit=MOST_MEGAPIXELS)
                ImageOps.exif_transpose(page, in_place=True)
                yield to_picture(page)
    except UnidentifiedImageError as error:
        raise NotAPictureError(path) from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        if isinstance(error, OSError) and error.filename:
            raise CannotOpenError(path, cause=error.strerror) from error
        raise DamagedPictureError(path) from error
