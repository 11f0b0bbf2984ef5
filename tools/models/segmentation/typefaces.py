"""Ready-drawn glyphs of many hands and fonts, so that a page costs little more than copying."""

import string
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from tengxie.engine.core.alphabet import COMMON, DIGITS, LETTERS
from tengxie.engine.core.arrays import Ink

from ..ink.cursive import hurried
from ..ink.fonts import LATIN_FONTS, PRINT_FONTS, brush_fonts
from ..ink.hands import load_symbols
from ..ink.pen import Pen, draw, place, seed_pen
from ..ink.traces import Shape, load_writer
from ..sources import Sources, Split

GLYPH_SIZE, GLYPH_ROWS = 48, 96  # a usual character's height, and that of the cell that holds it
MARKS = "，。、；：？！“”（）《》…—.-/%+=×￥□√"
PRINTED_MARKS = MARKS + ",:()‰°≤〔〕*#℃"
_SPARSE = "一一一二二三十了上下工土士干人小川口日"  # most easily taken for rules or dirt
_DROPS = dict.fromkeys("，。、.", 0.3) | dict.fromkeys("“”", -0.34) | dict.fromkeys("gjpqy", 0.2)
_HANDS_A_WRITER = 4


@dataclass(frozen=True)
class Typeface:
    """Each glyph is GLYPH_ROWS high, with the line's centre in its middle row."""

    chinese: list[Ink]
    symbols: dict[str, Ink]
    handwritten: bool


def _in_cell(ink: Ink, drop: float) -> Ink:
    left, top, width, height = cv2.boundingRect((ink > 20).astype(np.uint8))
    height = min(height, GLYPH_ROWS)
    first = int(np.clip((GLYPH_ROWS - height) / 2 + drop * GLYPH_SIZE, 0, GLYPH_ROWS - height))
    cell = np.zeros((GLYPH_ROWS, max(1, width)), np.uint8)
    cell[first : first + height, :width] = ink[top : top + height, left : left + width]
    return cell


def _hand(
    shapes: list[Shape], symbols: dict[str, list[Shape]], rng: np.random.Generator
) -> Typeface:
    haste = max(0.0, rng.uniform(-0.8, 1.1))
    pen = Pen(GLYPH_SIZE * 0.02 * 5.3 ** rng.random(), 0.7 * rng.random(), 0.3 * rng.random(), 0)
    joining = pen._replace(joining=0.5 * haste, hooking=0.2 * haste)
    stretch, unsteadiness = rng.uniform(0.72, 1.25), rng.uniform(0.3, 1.1)
    mark_size, narrowing = rng.uniform(0.3, 1.2), rng.uniform(0.55, 1)
    chinese = []
    for trace, width, height in shapes:
        size = (
            GLYPH_SIZE
            * max(width, height, 1.0) ** -0.5
            * rng.normal(1.02, 0.04 + 0.08 * unsteadiness)
        )
        trace = hurried(trace, haste) if haste and height > 0.5 else trace
        placed = place(trace, width * size * stretch, height * size, unsteadiness)
        chinese.append(_in_cell(draw(placed, joining), 0))
    drawn = {}
    for label in DIGITS + LETTERS + MARKS:
        trace, width, height = symbols[label][rng.integers(len(symbols[label]))]
        size = GLYPH_SIZE * rng.uniform(0.75, 1.15) * (mark_size if label in "，。、" else 1)
        width *= narrowing if label.isalnum() else 1
        ink = draw(place(trace, width * size, height * size, unsteadiness), pen)
        drawn[label] = _in_cell(ink, _DROPS.get(label, 0.06) + rng.normal(0, 0.04))
    return Typeface(chinese, drawn, True)


def _printed(font: tuple[Path, int], characters: str) -> dict[str, Ink]:
    typeface = ImageFont.truetype(font[0], GLYPH_SIZE, index=font[1])
    glyphs = {}
    for character in characters:
        canvas = Image.new("L", (max(4, round(typeface.getlength(character))), GLYPH_ROWS))
        baseline = GLYPH_ROWS / 2 + 0.36 * GLYPH_SIZE
        ImageDraw.Draw(canvas).text((0, baseline), character, 255, typeface, anchor="ls")
        glyphs[character] = np.asarray(canvas)
    return glyphs


def load_typefaces(sources: Sources) -> tuple[list[Typeface], list[Typeface]]:
    """Those of the training writers and brush fonts, and those of print."""
    rng = np.random.default_rng(0)
    seed_pen(0)
    counts = Counter("".join(sources.paragraphs("encyclopedia")))
    odds = np.array([counts[each] + 1 for each in COMMON]) ** 0.8

    def characters(count: int) -> str:
        return "".join(rng.choice(list(COMMON), count, p=odds / odds.sum())) + _SPARSE

    symbols, hands, fonts = load_symbols(sources, Split.TRAIN), [], []
    for writer in sources.writers(Split.TRAIN)[::2]:
        shapes = load_writer(sources.data / f"characters/strokes/{writer}.npz")
        for _ in range(_HANDS_A_WRITER):
            chosen = [shapes[each] for each in characters(130) if each in shapes]
            hands.append(_hand(chosen, symbols, rng))
    for font in brush_fonts(sources):
        chinese = [each for each in _printed(font, characters(500)).values() if each.any()]
        hands += [Typeface(chinese, hand.symbols, True) for hand in hands[:6]]
    latin = [_printed(font, DIGITS + LETTERS + string.punctuation) for font in LATIN_FONTS]
    for font in filter(lambda each: each not in LATIN_FONTS, PRINT_FONTS):
        chinese = list(_printed(font, characters(700)).values())
        own = _printed(font, DIGITS + LETTERS + PRINTED_MARKS)
        fonts += [Typeface(chinese, own | other, False) for other in ({}, {}, *latin)]
    return hands, fonts
