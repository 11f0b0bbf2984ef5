"""Made-up serial numbers, printed on parts of the specimens and photographed."""

from collections.abc import Sequence

import cv2
import numpy as np
from tengxie.engine.banknotes.serial_images import (
    FRAME_COLUMNS,
    HEIGHT,
    LENGTH,
    NOTHING,
    PIXELS_PER_MILLIMETRE,
    WIDTH,
)
from tengxie.engine.core.arrays import Floats, Integers, Picture

from .photos import FRONTS, Photo
from .typeface import THIN_FACES, make_typefaces
from .wear import clouds, photographed, relit

UNCLEAR = -100  # a frame too near the edge of a character to be given a class
_JIAO_BANKNOTES = 3  # the hardest: thin red figures across an engraving
_INKS = np.array(
    [[25, 25, 30], [25, 25, 30], [30, 40, 120], [190, 40, 50], [200, 70, 60], [120, 30, 40]]
)


def frame_labels(columns: Floats, shapes: Integers) -> Integers:
    """From the middles of a image's characters."""
    distances = abs(FRAME_COLUMNS[:, None] - columns)
    nearest = distances.min(axis=1)
    beside = np.where(nearest < 4.5, UNCLEAR, NOTHING)
    return np.where(nearest <= 2.5, shapes[distances.argmin(axis=1)], beside)


def _without_serials(specimen: Photo) -> Picture:
    assert specimen.design is not None
    size = np.multiply(specimen.design.size, PIXELS_PER_MILLIMETRE).astype(int)
    banknote = cv2.resize(specimen.picture(), size, interpolation=cv2.INTER_CUBIC)
    for middle, (across, down) in zip(
        FRONTS[specimen.path.stem], ((90, 15), (15, 90)), strict=False
    ):
        x, y = int(middle.real * size[0]), int(middle.imag * size[1])
        area = banknote[y - down : y + down, max(0, x - across) : x + across]
        area[:] = cv2.medianBlur(cv2.dilate(area, np.ones((3, 3), np.uint8)), 9)
    return banknote


class RenderedSerials:
    def __init__(self, photos: Sequence[Photo], seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._faces = make_typefaces(self._rng)
        fronts = [photo for photo in photos if photo.path.stem in FRONTS]
        fronts.sort(key=lambda photo: photo.value or 0)
        self._banknotes = [(_without_serials(each), FRONTS[each.path.stem][0]) for each in fronts]

    def _paper(self, is_jiao: bool) -> Floats:
        rng = self._rng
        banknote, place = self._banknotes[
            rng.integers(_JIAO_BANKNOTES if is_jiao else len(self._banknotes))
        ]
        is_in_place = is_jiao or rng.random() < 0.45
        shares = np.array([place.real, place.imag]) if is_in_place else rng.random(2)
        middle = shares * banknote.shape[1::-1] + rng.normal(0, 8, 2)
        middle = np.clip(middle, 0, np.subtract(banknote.shape[1::-1], 1))
        paper = cv2.getRectSubPix(banknote, (WIDTH, HEIGHT), middle.tolist()).astype(np.float32)
        paper += (235 - paper) * (0 if is_in_place else rng.uniform(0.2, 0.8))
        paper += (paper - paper.mean(axis=(0, 1))) * rng.uniform(-0.3, 0.6)
        # The specimens are too small to show the fine lines that a good photo does.
        for _ in range(rng.integers(3) + is_jiao):
            angle = rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)]) + rng.normal(0, 0.15)
            rows, columns = np.ogrid[:HEIGHT, :WIDTH]
            phase = (columns * np.cos(angle) + rows * np.sin(angle)) * rng.uniform(0.9, 2.6)
            lines = np.sin(phase[..., None].astype(np.float32) + clouds(rng, paper, 12))
            depth = np.clip(0.15 * clouds(rng, paper, 6) + rng.uniform(0, 0.3), 0, 0.5)
            paper *= 1 - np.maximum(lines, 0) * depth * np.float32(rng.uniform(0.6, 1, 3))
        return paper

    def _print(self, paper: Floats, is_jiao: bool) -> tuple[Floats, Integers, Floats]:
        rng = self._rng
        shapes = np.where(
            rng.random(LENGTH) < 0.55, rng.integers(0, 10, LENGTH), rng.integers(0, NOTHING, LENGTH)
        )
        face = self._faces[rng.choice(THIN_FACES if is_jiao else len(self._faces))]
        pitch = rng.uniform(12.5, 15.5 if is_jiao else 18)
        widths = np.where(shapes > 9, rng.uniform(1, 1.25), 1) * pitch
        # Some editions print the middle characters larger.
        swell = 1 + (rng.random() < 0.3) * 0.25 * (0.5 - abs(np.linspace(-1, 1, LENGTH)))
        columns = np.cumsum(widths * swell) - widths * swell / 2 + rng.normal(0, 0.4, LENGTH)
        columns += WIDTH / 2 - columns.mean() + rng.uniform(-16, 16)
        rows = HEIGHT / 2 + rng.uniform(-14, 14) + (columns - WIDTH / 2) * rng.normal(0, 0.025)
        height, fill, slant = rng.uniform(17, 31), rng.uniform(0.82, 1.12), rng.normal(0, 0.05)
        cover = np.zeros((2 * HEIGHT, 2 * WIDTH), np.uint8)
        for shape, x, y, width, grown in zip(shapes, columns, rows, widths, swell, strict=True):
            glyph = face[shape]
            scales = (
                np.array([[width * fill, slant * height], [0, height]])
                * 2
                * grown
                / glyph.shape[::-1]
            )
            shift = 2 * np.array([x, y + rng.normal(0, 0.5)]) - scales @ glyph.shape[::-1] / 2
            transform = np.column_stack([scales, shift])
            cover = cv2.max(cover, cv2.warpAffine(glyph, transform, cover.shape[::-1]))
        ink = cv2.resize(cover, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)[
            ..., None
        ] / np.float32(255)
        ink *= np.clip(rng.uniform(0.6, 1.2) + 0.15 * clouds(rng, paper, 24), 0.3, 1)
        colours = np.tile(
            _INKS[rng.integers(3 * is_jiao, len(_INKS))] + rng.normal(0, 15, 3), (WIDTH, 1)
        )
        if not is_jiao and rng.random() < 0.3:
            colours[int(columns[3:5].mean()) :] = _INKS[0]
        if rng.random() < 0.7:
            colours = np.minimum(colours, paper * 1.1)
        paper += ink * (colours - paper)
        return columns, shapes, rows

    def image(self) -> tuple[Picture, Integers, Floats]:
        """With each frame's class, and the row of the serial's middle there."""
        rng = self._rng
        paper = self._paper(is_jiao := rng.random() < 0.25)
        labels, rows = np.full(len(FRAME_COLUMNS), NOTHING), np.zeros(len(FRAME_COLUMNS))
        if rng.random() < 0.96:
            columns, shapes, middles = self._print(paper, is_jiao)
            labels, rows = frame_labels(columns, shapes), np.interp(FRAME_COLUMNS, columns, middles)
        if rng.random() < 0.15:  # a fold, or the stroke of a pen
            ends = (rng.random((2, 2)) * (WIDTH, HEIGHT)).astype(int).tolist()
            cv2.line(paper, *ends, (paper.mean(axis=(0, 1)) * rng.uniform(0.5, 1.2)).tolist())
        scale = min(1.0, float(np.exp(rng.uniform(np.log(0.3), np.log(1.5)))))
        small = photographed(rng, relit(rng, np.clip(paper, 0, 255).astype(np.uint8), 0.15), scale)
        return cv2.resize(small, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC), labels, rows

    def batch(self, count: int) -> tuple[Picture, Integers, Floats]:
        images, labels, rows = zip(*(self.image() for _ in range(count)), strict=True)
        return np.stack(images), np.stack(labels), np.stack(rows).astype(np.float32)
