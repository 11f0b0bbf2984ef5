"""A picture of each stage of reading a page, to see where it went wrong."""

from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .core.arrays import Floats, Picture
from .decoding.lattice import Lattice
from .document.model import Char, Page
from .export.pdf_font import FONT_FILE
from .imaging.scans import Scan
from .recogniser import PageLattices
from .segmentation.page import NormalisedPage

_LONGEST_SIDE = 2400
_RED, _GREEN, _BLUE, _ORANGE, _GREY = (
    (220, 30, 30),
    (0, 140, 60),
    (20, 80, 220),
    (240, 130, 0),
    (130, 130, 130),
)
_IN_TURN = np.array([_RED, _GREEN, _BLUE, _ORANGE, (150, 40, 190)])


class _Canvas:
    """The page's picture, drawn on in its own coordinates."""

    def __init__(self, scan: Scan, faded: bool = False) -> None:
        picture = scan.resized(min(2.0, _LONGEST_SIDE / max(scan.width, scan.height)))
        self.picture = 255 - (255 - picture) // 3 if faded else picture.copy()
        self.scale = self.picture.shape[1] / scan.width

    def draw(self, shapes: Iterable[Floats], colour: Sequence[int], width: int = 2) -> _Canvas:
        contours = [np.rint(shape * self.scale).astype(np.int32) for shape in shapes]
        cv2.polylines(self.picture, contours, True, np.array(colour).tolist(), width, cv2.LINE_AA)
        return self


def _stacked(pictures: Sequence[Picture]) -> Picture:
    width = max((each.shape[1] for each in pictures), default=1)
    rows = [
        np.pad(each, ((0, 6), (0, width - each.shape[1]), (0, 0)), constant_values=200)
        for each in pictures
    ]
    return np.vstack(rows or [np.zeros((1, 1, 3), np.uint8)])


def _ink(lattice: Lattice) -> Picture:
    """The line's own writing is black, what else the line reader sees is red, and strikes are tinted."""
    image = lattice.line_image
    seen = np.maximum(image.ink, image.soft_ink)
    return 255 - np.dstack(
        [image.ink, seen, np.maximum(seen, (120 * image.struck).astype(np.uint8))]
    )


def _regions(scan: Scan, page: Page, parts: Sequence[NormalisedPage]) -> Picture:
    """Rules are orange, blocks green and numbered in reading order, cells blue, and seals red."""
    canvas = _Canvas(scan)
    for part in parts:
        rules = (part.to_picture(each) for each in (*part.rules.level, *part.rules.upright))
        canvas.draw((np.vstack([each, each[::-1]]) for each in rules), _ORANGE)
    for number, line in enumerate(page.lines, start=1):
        canvas.draw([line.box.corners], colour := _BLUE if line.cell else _GREEN)
        corner = np.rint(np.array(line.box[:2]) * canvas.scale).astype(int).tolist()
        cv2.putText(canvas.picture, str(number), corner, cv2.FONT_HERSHEY_SIMPLEX, 0.7, colour, 2)
    return canvas.draw((seal.corners for seal in page.seals), _RED).picture


def _lines(scan: Scan, page_lattices: PageLattices) -> Picture:
    canvas = _Canvas(scan)
    for part, lattices in page_lattices:
        for index, image in enumerate(lattice.line_image for lattice in lattices):
            height, width = image.ink.shape
            xs = np.linspace(0, width, width // 16 + 2)
            body = np.column_stack([xs, 0 * xs + height / 4, xs, 0 * xs + height * 3 / 4])
            corners = image.corners_of(body)
            band = part.to_picture(np.vstack([corners[:, 0], corners[::-1, 3]]))
            canvas.draw([band], _IN_TURN[index % len(_IN_TURN)].tolist())
    return canvas.picture


def _cuts(lattice: Lattice) -> Picture:
    """Each slice in the next colour."""
    colours = _IN_TURN[lattice.slices.labels % len(_IN_TURN)]
    return (255 - (255 - colours) * (lattice.line_image.ink[..., None] / 255)).astype(np.uint8)


def _colour_of(char: Char) -> tuple[int, int, int]:
    return _GREY if char.omission else _RED if char.doubtful else _GREEN


def _path(scan: Scan, page: Page) -> Picture:
    canvas, chars = _Canvas(scan, faded=True), [char for _, char in page.places() if char.has_box]
    for char in chars:
        canvas.draw([char.box.corners], _colour_of(char), 1)
    size = np.median([char.box.height for char in chars] or [0]) * canvas.scale
    image, font = (
        Image.fromarray(canvas.picture),
        ImageFont.truetype(FONT_FILE, max(12, 0.6 * size)),
    )
    for char in chars:
        corner = (char.box.left * canvas.scale, char.box.top * canvas.scale)
        ImageDraw.Draw(image).text(corner, char.written, _colour_of(char), font, anchor="ls")
    return np.asarray(image)


def stage_pictures(
    page: Page, scan: Scan, page_lattices: PageLattices
) -> Iterator[tuple[str, Picture]]:
    """With their names. A photo of banknotes has only the first and the last."""
    parts = [part for part, _ in page_lattices]
    outlines = [part.outline for part in parts if part.outline is not None]
    outlines += [np.array(banknote.corners) for banknote in page.banknotes]
    yield "1-outline", _Canvas(scan).draw(outlines, _RED, 3).picture
    if parts:
        lattices = [each for _, own in page_lattices for each in own]
        yield "2-ink", _stacked(list(map(_ink, lattices)))
        yield "3-regions", _regions(scan, page, parts)
        yield "4-lines", _lines(scan, page_lattices)
        yield (
            "5-cuts",
            _stacked(list(map(_cuts, lattices))),
        )
    yield "6-path", _path(scan, page)
