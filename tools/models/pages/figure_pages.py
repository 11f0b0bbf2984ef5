"""Pages of numbers, signs and Latin words: printed, or written by the tuning or measuring writers."""

import re
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from tengxie.engine.core.alphabet import COMMON, FULL_WIDTH

from ..ink import fonts
from ..ink.hands import load_symbols
from ..ink.signs import rarer_sign_shapes, ticked_box
from ..ink.traces import Shape, load_writer
from ..sources import Sources, Split
from ..text.figures import Figures
from . import paper
from .generate import TruePage, cached_pages
from .writing import HEIGHT, WIDTH, Scribe, Style, WrittenChar, WrittenPage

_SIZE, _LEFT = 72, 200
_CHINESE_FONTS = [each for each in fonts.PRINT_FONTS if each not in fonts.LATIN_FONTS]
_USUAL_SIZES, _SMALL_PRINT = (17, 52), (12, 19)  # pixels; hairlines break in small print
_NARROW = {"，": ",", "’": "'"}


def _printed(lines: list[str], rng: Generator) -> WrittenPage:
    page = WrittenPage(np.zeros((HEIGHT, WIDTH), np.uint8))
    for row, text in enumerate(lines):
        chinese = _CHINESE_FONTS[rng.integers(len(_CHINESE_FONTS))]
        others = (
            [chinese] * 2
            + fonts.LATIN_FONTS
            + fonts.SCRIPT_FONTS * bool(re.search("[a-z]{3}", text))
        )
        latin, squeeze = others[rng.integers(len(others))], rng.uniform(0.9, 1.03)
        x, y = _LEFT + rng.uniform(0, 60), 260 + row * 1.9 * _SIZE
        page.lines.append([])
        for at, label in enumerate(text):
            among_words = label in _NARROW and text[at - 1].isascii() and text[at - 1].isalpha()
            shown = _NARROW[label] if among_words else label
            path, face = latin if shown.isascii() else chinese
            font = ImageFont.truetype(
                path, _SIZE * (1.2 if (path, face) in fonts.SCRIPT_FONTS else 1), face
            )
            if label.isspace() or x > WIDTH - 2 * _SIZE:
                x += 4 * _SIZE if label == "\t" else rng.uniform(0.3, 0.6) * _SIZE
                continue
            cell = Image.new("L", (3 * _SIZE, 3 * _SIZE))
            ImageDraw.Draw(cell).text(
                (_SIZE, 2 * _SIZE), "□" if label in "☑☒" else shown, 255, font, anchor="ls"
            )
            left, top, width, height = cv2.boundingRect(np.asarray(cell) >> 5)
            ink = np.asarray(cell)[top : top + height, left : left + width]
            if label in "☑☒":
                ink = ticked_box(rng, ink, label)
                top -= max(0, len(ink) - height)
            left, top = round(x) + left - _SIZE, round(y) + top - 2 * _SIZE
            area = page.ink[top : top + len(ink), left : left + ink.shape[1]]
            np.maximum(area, ink, out=area)
            box = (left, top, left + ink.shape[1], top + len(ink))
            page.lines[-1].append(WrittenChar(FULL_WIDTH.get(label, label), box))
            x += max(font.getlength(shown) * squeeze, ink.shape[1] * (label in "☑☒"))
    return page


def _written(lines: list[str], shapes: dict[str, list[Shape]], rng: Generator) -> WrittenPage:
    style = Style(
        size=_SIZE,
        gap=rng.uniform(0.02, 0.2),
        pitch=1.9,
        unsteadiness=rng.uniform(0.3, 0.8),
        number_gap=rng.uniform(-0.02, 0.12),
        pen_width=rng.uniform(0.04, 0.075),
        narrowing=rng.uniform(0.6, 0.95),
        mark_sizes=(0.3, 1.1),
    )
    spelt = ("<" + line.translate(str.maketrans(FULL_WIDTH)) for line in lines)
    return Scribe(shapes, style, int(rng.integers(2**31))).write(list(spelt))


def _photographed(
    page: WrittenPage, sizes: tuple[int, int], rng: Generator
) -> tuple[Image.Image, TruePage]:
    picture = np.full((HEIGHT, WIDTH, 3), (248, 247, 242), np.uint8)
    paper.lay_on(picture, page.ink, paper.BLUE if rng.random() < 0.3 else paper.BLACK)
    scale = float(np.exp(rng.uniform(*np.log(sizes)))) / _SIZE
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    for char in (char for line in page.lines for char in line):
        left, top, right, bottom = char.box
        char.box = (left * scale, top * scale, right * scale, bottom * scale)
    return Image.fromarray(cv2.GaussianBlur(small, (3, 3), rng.uniform(0.1, 0.8))), page.lines


def figure_pages(sources: Sources, split: Split) -> list[Path]:
    """For tuning, every kind of line. For measuring, 500 lines of a word and an amount or a date."""

    def pages() -> Iterator[tuple[str, Image.Image, TruePage]]:
        rng, known, writers = (
            np.random.default_rng(split.value.start),
            set(COMMON),
            sources.writers(split),
        )
        entries = (entry.split()[0] for entry in sources.paragraphs("words") if entry)
        figures = Figures(
            [each for each in entries if len(each) < 5 and known >= set(each)], split.value.start
        )
        symbols = load_symbols(sources, split) | rarer_sign_shapes(rng, 12)
        for index in range(sources.scaled(72 if split is Split.TUNE else 25, 2)):
            lines = [
                figures.line()
                if split is Split.TUNE
                else f"{figures.word()}：{figures.amount_or_date()}"
                for _ in range(20)
            ]
            if index % 2:
                sizes = _SMALL_PRINT if split is Split.TUNE and index % 4 == 1 else _USUAL_SIZES
                yield f"printed-{index}", *_photographed(_printed(lines, rng), sizes, rng)
                continue
            writer = load_writer(
                sources.data / f"characters/strokes/{writers[index // 2 % len(writers)]}.npz"
            )
            shapes = symbols | {label: [shape] for label, shape in writer.items()}
            yield (
                f"written-{index}",
                *_photographed(_written(lines, shapes, rng), _USUAL_SIZES, rng),
            )

    return cached_pages(sources.cache(f"pages/figures-{split.name.lower()}"), pages)
