"""A page's picture, decoded only when it is needed and only as finely as it is needed."""

import io
import math
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from ..core.arrays import Picture
from ..core.errors import DamagedPictureError, NotAPictureError, PictureTooLargeError, reading
from ..core.geometry import Box, halved, resized
from ..core.spool import NO_PICTURE, PictureFile
from ..document.model import Char, Page

MOST_MEGAPIXELS = 210
FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "AVIF", "HEIF", "TIFF")
_USUALLY_ENOUGH = 2_000_000  # pixels
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT, 3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM, 5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270, 7: Image.Transpose.TRANSVERSE, 8: Image.Transpose.ROTATE_90,
}  # fmt: skip

Image.MAX_IMAGE_PIXELS = None  # our own limit has a clearer message
pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


@contextmanager
def decoding(name: object) -> Iterator[None]:
    with reading(name, DamagedPictureError):
        try:
            yield
        except UnidentifiedImageError as error:
            raise NotAPictureError(name) from error


def refuse_too_many_pixels(image: Image.Image, name: object) -> None:
    if image.width * image.height > MOST_MEGAPIXELS * 10**6:
        raise PictureTooLargeError(name, limit=MOST_MEGAPIXELS)


def _on_paper(image: Image.Image) -> Image.Image:
    pixels = np.asarray(image)[::2, ::2]
    opaque = pixels[..., 3] > 127
    # Light strokes on nothing would vanish on white paper.
    light_ink = 0 < opaque.mean() < 0.5 and np.percentile(pixels[opaque][:, :3], 1) > 170
    return Image.alpha_composite(
        Image.new("RGBA", image.size, "black" if light_ink else "white"), image
    )


def pixels_of(image: Image.Image, shrink: int) -> Picture:
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image if image.mode == "F" else image.convert("I"))
        image = Image.fromarray(
            cv2.convertScaleAbs(levels, alpha=255 / max(float(levels.max()), 1e-6))
        )
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image = image.reduce(shrink) if shrink > 1 else image
    if mode == "L":
        return cv2.cvtColor(np.asarray(image), cv2.COLOR_GRAY2RGB)
    return np.asarray(_on_paper(image).convert("RGB") if mode == "RGBA" else image)


def _orientation(image: Image.Image) -> int:
    # Pillow turns a TIFF itself. Asked through its own class, a PNG would be decoded for this.
    try:
        found = image.format != "TIFF" and Image.Image.getexif(image).get(ExifTags.Base.Orientation)
    except SyntaxError, ValueError, struct.error:  # malformed metadata leaves the pixels sound
        return 1
    return found if found in _TURNS else 1


def _decode(file: bytes, name: str, shrink: int) -> Picture:
    with decoding(name):
        image: Image.Image = Image.open(io.BytesIO(file), formats=FORMATS)
        width, turn = image.width, _TURNS.get(_orientation(image))
        if image.format in ("JPEG", "MPO"):
            image.draft(None, (max(1, width // shrink), max(1, image.height // shrink)))
        shrink //= 2 ** round(math.log2(width / image.width))
        return pixels_of(image if turn is None else image.transpose(turn), shrink)


def encode(picture: Picture, kind: str) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, kind, quality=92, compress_level=1)
    return file.getvalue()


class Scan:
    """Level 0 is the whole picture after its EXIF turn, and each further level is half the size."""

    def __init__(
        self,
        name: str,
        size: tuple[int, int],
        decode: Callable[[int], Picture],
        store: Callable[[Scan], bytes] = lambda scan: encode(scan.level(0), "PNG"),
        number: int = 1,
        text: Callable[[], tuple[Char, ...]] = tuple,
    ) -> None:
        """`decode` gives the picture shrunk so many times, `store` an image file, `text` a PDF's text."""
        self.name, self.number, (self.width, self.height) = name, number, size
        self._decode, self._store, self._text = decode, store, text
        self._levels: dict[int, Picture] = {}
        self._usual_level = self.level_for(math.sqrt(_USUALLY_ENOUGH / self.box.area))

    @classmethod
    def of_file(cls, file: bytes, name: str) -> Scan:
        with decoding(name):
            image = Image.open(io.BytesIO(file), formats=FORMATS)
            refuse_too_many_pixels(image, name)
            size = (image.height, image.width) if _orientation(image) > 4 else image.size
            return cls(name, size, partial(_decode, file, name), lambda _: file)

    @classmethod
    def of_page(cls, page: Page) -> Scan:
        scan = cls.of_file(page.picture.read(), page.source)
        if (scan.width, scan.height) != (page.width, page.height):
            raise DamagedPictureError(page.source)
        return scan

    @classmethod
    def of(cls, picture: Picture, name: str = "") -> Scan:
        scan = cls(name, (picture.shape[1], picture.shape[0]), lambda _: picture)
        scan._usual_level = 0
        return scan

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def page(self, with_picture: bool = True) -> Page:
        """Still unread."""
        picture = PictureFile(self._store(self)) if with_picture else NO_PICTURE
        return Page(self.name, self.number, self.width, self.height, picture, embedded=self._text())

    def level_for(self, scale: float) -> int:
        """The smallest picture that has at least this share of the whole one's width."""
        return max(0, math.floor(math.log2(min(1 / scale, self.width, self.height))))

    def level(self, level: int) -> Picture:
        # Decoding costs much the same at any size, so it is done once, at a size that suits most uses.
        if level not in self._levels:
            from_finer = level > min(self._usual_level, *self._levels, level + 1)
            self._levels[level] = (
                halved(self.level(level - 1)) if from_finer else self._decode(2**level)
            )
        return self._levels[level]

    def resized(self, scale: float) -> Picture:
        level = self.level_for(scale)
        return resized(self.level(level), scale * 2**level)

    def shrunk_to(self, longest_side: int) -> Picture:
        scale = longest_side / max(self.width, self.height)
        return self.resized(scale) if scale < 1 else self.level(0)

    def part(self, box: Box) -> Picture:
        return self.level(0)[
            max(0, box.top) : max(0, box.bottom), max(0, box.left) : max(0, box.right)
        ]
