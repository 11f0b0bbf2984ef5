"""Characters like those of the numbering machines: a drawn typeface, and narrow open fonts."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from tengxie.engine.banknotes.serial_images import SHAPES
from tengxie.engine.core.arrays import Floats, Ink

from ..ink.fonts import render_font

_WIDTH, _HEIGHT, _MARGIN = 30, 52, 6
# Strokes part at |, and variants at /. A point is its x and y from 0 to 9; a ~ rounds its corner.
_DRAWN = {
    "0": "40 90~ 99~ 09~ 00~ 40",
    "1": "40 49 / 40 49 / 40 49 / 40 49 | 20 60 | 29 69 / 40 49 | 30 50 | 39 59 / 22 50 59",
    "2": "02 00~ 90~ 94~ 08 09 99 / 02 00~ 90~ 93~ 45 07~ 09 99",
    "3": "02 00~ 90~ 94~ 44 | 44 94~ 99~ 09~ 07 / 01 10~ 80~ 84~ 34 | 34 94~ 99~ 19~ 08",
    "4": "79 70 60 06 07 97 / 69 60 07 97",
    "5": "80 10 14 23~ 93~ 99~ 09~ 07 / 90 00 04 13~ 93~ 99~ 19~ 08",
    "6": "92 90~ 00~ 09~ 99~ 94~ 14~ 05 / 81 70~ 00~ 09~ 99~ 93~ 13~ 05",
    "7": "00 90 54~ 39 / 01 00 90 39", "8": "44 14~ 10~ 80~ 84~ 44 94~ 99~ 09~ 04~ 44",
    "9": "07 09~ 99~ 90~ 00~ 05~ 85~ 94 / 18 29~ 99~ 90~ 00~ 06~ 86~ 94",
    "A": "09 40 50 99 | 16 86", "B": "04 94~ 99~ 09 00 80~ 84~ 04", "C": "92 90~ 00~ 09~ 99~ 97",
    "D": "00 90~ 99~ 09 00", "E": "90 00 09 99 | 04 74", "F": "90 00 09 | 04 74",
    "G": "92 90~ 00~ 09~ 99~ 95 55 / 92 90~ 00~ 09~ 89~ 97 | 99 95 55", "H": "00 09 | 90 99 | 04 94",
    "J": "70 79~ 09~ 07 | 30 90 / 60 69~ 09~ 07 | 10 90 / 80 89~ 09~ 06",
    "K": "00 09 | 90 06 | 34 99", "L": "00 09 99", "M": "09 00 47 57 90 99 / 09 00 49 59 90 99",
    "N": "09 00 99 90", "P": "09 00 90~ 95~ 05", "Q": "40 90~ 99~ 09~ 00~ 40 | 56 99",
    "R": "09 00 90~ 95~ 05 | 55 99", "S": "92 90~ 00~ 04~ 95~ 99~ 09~ 07", "T": "00 90 | 40 49",
    "U": "00 09~ 99~ 90", "W": "00 29 41 51 79 90", "X": "00 99 | 90 09", "Y": "00 45 90 | 45 49",
    "Z": "00 90 09 99",
}  # fmt: skip
_THICKNESSES = (2, 3, 3, 4, 5, 6) * 16
THIN_FACES = [index for index, each in enumerate(_THICKNESSES) if each < 5]
_FONTS = (
    "truetype/routed-gothic/routed-gothic.ttf",
    "truetype/routed-gothic/routed-gothic-narrow.ttf",
    "truetype/opendin/OSP-DIN.ttf",
    "truetype/liberation/LiberationSans-Regular.ttf",
    "truetype/dejavu/DejaVuSansMono.ttf",
    "opentype/ocr-b/OCRB.otf",
)


def _outline(rng: Generator, stroke: str, radius: float) -> Floats:
    words = stroke.split()
    points = np.array([[int(word[0]), int(word[1])] for word in words]) / 9 * (_WIDTH, _HEIGHT)
    points += rng.normal(0, 0.5, points.shape)
    path, steps = [], np.linspace(0, 1, 7)[:, None]
    for index, point in enumerate(points):
        if not words[index].endswith("~"):
            path.append(point[None])
            continue
        arms = points[[index - 1, index + 1]] - point
        lengths = np.linalg.norm(arms, axis=1, keepdims=True)
        room = np.array([[0.5 if words[index + way].endswith("~") else 1] for way in (-1, 1)])
        before, after = arms * np.minimum(room, radius / lengths)
        path.append(point + (1 - steps) ** 2 * before + steps**2 * after)
    return np.concatenate(path) + _MARGIN


def drawn_glyph(rng: Generator, shape: str, thickness: int) -> Ink:
    ink, radius = (
        np.zeros((_HEIGHT + 2 * _MARGIN, _WIDTH + 2 * _MARGIN), np.uint8),
        rng.uniform(12, 20),
    )
    strokes = str(rng.choice(_DRAWN[shape].split("/"))).split("|")
    lines = [np.rint(8 * _outline(rng, stroke, radius)).astype(np.int32) for stroke in strokes]
    return cv2.polylines(ink, lines, False, 255, thickness, cv2.LINE_AA, shift=3)


def _fitted(shape: str, glyph: Ink, thinning: int) -> Ink:
    width = min(_WIDTH + 6, glyph.shape[1] * _HEIGHT // len(glyph)) if shape == "1" else _WIDTH + 6
    ink = cv2.resize(glyph, (width, _HEIGHT + 6), interpolation=cv2.INTER_AREA)
    left = (_WIDTH + 2 * _MARGIN - width) // 2
    ink = np.pad(ink, ((3, 3), (left, _WIDTH + 2 * _MARGIN - width - left)))
    return cv2.erode(ink, np.ones((thinning, thinning), np.uint8))


def make_typefaces(rng: Generator) -> list[list[Ink]]:
    """Each as a glyph for every shape."""
    faces = [[drawn_glyph(rng, shape, each) for shape in SHAPES] for each in _THICKNESSES]
    for name in _FONTS:
        glyphs = render_font((Path("/usr/share/fonts", name), 0), SHAPES + "OI", 90)
        glyphs["0"] = glyphs["O"]  # without a dot or a slash
        for one in "1I":
            glyphs["1"] = glyphs[one]
            faces += [[_fitted(each, glyphs[each], thin) for each in SHAPES] for thin in (1, 2)]
    return faces
