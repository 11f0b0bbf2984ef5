"""Write a paper by hand on a blank A4 page at 300 dpi."""

import math
import re
from dataclasses import dataclass, field

import cv2
import numpy as np
from tengxie.engine.core.alphabet import CROSSED_OUT, is_chinese
from tengxie.engine.core.arrays import Ink

from ..ink.cursive import hurried
from ..ink.fonts import SONG, render_font
from ..ink.pen import Pen, draw, place, seed_pen
from ..ink.quirks import personal_form, uneven
from ..ink.symbols import scribble
from ..ink.traces import Shape, has_stroke_order

WIDTH, HEIGHT, MARGIN = 2480, 3508, 220
_NUMBER = re.compile(r"[￥\d.]+")
_GROUP_MARK = re.compile(r"\d，\d{3}")
_LOW_MARKS, _HIGH_MARKS, _DESCENDERS = "，。、.", "“”‘’°²³", "gjpqy"


@dataclass(frozen=True)
class Style:
    size: float = 88  # pixels, the height of a usual character
    gap: float = 0.14  # between characters, in sizes; below 0 they overlap
    pitch: float = 1.75  # between lines, in sizes
    slope: float = 0.012  # how far lines rise or fall
    unsteadiness: float = 0.35
    joining: float = 0.0
    haste: float = 0.0
    number_gap: float = 0.1  # between digits, in sizes
    pen_width: float = 0.05  # in sizes
    stretch: float = 1.0
    narrowing: float = (
        0.8  # of digits and letters, which Chinese writers make slimmer than UNIPEN's
    )
    cell: float = 0.0  # the side of composition paper's squares, in sizes
    mark_sizes: tuple[float, float] = (1.0, 1.0)  # the range of commas and full stops
    quirks: float = 0.0  # the share of characters that have a personal form
    slips: float = 0.0  # chance, at each character, of a crossing-out or a later insertion
    printed_labels: bool = False  # print whatever comes before a colon, as a form does


@dataclass
class WrittenChar:
    text: str
    box: tuple[float, float, float, float]


@dataclass
class WrittenPage:
    ink: Ink
    lines: list[list[WrittenChar]] = field(default_factory=list)
    baselines: list[float] = field(default_factory=list)


class Scribe:
    def __init__(self, shapes: dict[str, list[Shape]], style: Style, seed: int) -> None:
        self._shapes, self._style = shapes, style
        self._rng = np.random.default_rng(seed)
        seed_pen(seed)
        self._pen = Pen(style.size * style.pen_width, 0.55, 0.25, style.joining, style.joining)
        self._page = WrittenPage(np.zeros((HEIGHT, WIDTH), np.uint8))
        self._x, self._y, self._slope, self._phase = 0.0, float(MARGIN), 0.0, 0.0
        self._within_number = False
        self._forms: dict[str, list[Shape]] = {}
        # Many writers put little more than a dot, and leave a space after it.
        self._mark_size = self._rng.uniform(*style.mark_sizes)
        self._drift = self._rng.normal(0, style.slope)

    def write(self, paragraphs: list[str]) -> WrittenPage:
        """Paragraphs carry the layout marks of the templates. What does not fit is left out."""
        for paragraph in paragraphs:
            if not self._write_paragraph(paragraph):
                break
        return self._page

    def _write_paragraph(self, paragraph: str) -> bool:
        mark, text = paragraph[0], paragraph.lstrip("^<>")
        size = self._style.size * (1.25 if mark == "^" else 1)
        length = sum(1 if is_chinese(each) else 0.6 for each in text) * size * self._style.stretch
        length *= 0.95 + self._style.gap
        starts = {"^": (WIDTH - length) / 2, ">": WIDTH - 2 * MARGIN - length, "<": MARGIN}
        if not self._new_line(max(MARGIN, starts.get(mark, MARGIN + 2 * size))):
            return False
        for position, character in enumerate(text):
            if character == "\t":
                self._x = max(self._x + 3.5 * size, WIDTH * 0.52)
            elif character == " ":
                self._x += self._rng.uniform(0.3, 0.7) * size
            elif character in self._shapes:
                number = _NUMBER.match(text, position)
                room = 0 if character in _LOW_MARKS else size
                if number:  # nobody breaks a number across lines
                    room = (
                        -MARGIN
                        if _NUMBER.match(text[position - 1]) and position
                        else 0.6 * size * len(number[0])
                    )
                full = self._x > WIDTH - MARGIN - room
                if full and not self._new_line(MARGIN):
                    return False
                label = "：" in text[position:].split("\t")[0][:8] or mark == "^"
                self._within_number = bool(_GROUP_MARK.match(text, max(0, position - 1)))
                self._write_character(character, size, self._style.printed_labels and label)
        return True

    def _new_line(self, start: float) -> bool:
        self._y += self._style.pitch * self._style.size
        if self._y > HEIGHT - MARGIN:
            return False
        self._x = start + self._rng.normal(0, 10)
        self._slope = self._drift + self._rng.normal(0, self._style.slope / 4)
        self._phase = self._rng.uniform(0, 2 * math.pi)
        self._page.lines.append([])
        self._page.baselines.append(self._y + self._style.size * 0.52)
        return True

    def _ink_of(self, shape: Shape, size: float) -> Ink:
        # Running text is more even than characters written one to a box.
        evenness = max(shape.width, shape.height, 1.0) ** -0.6
        size *= evenness * self._rng.normal(1, 0.05)
        width = shape.width * size * self._style.stretch
        joined = has_stroke_order(shape) and shape.height > 0.5
        pen = self._pen if joined else self._pen._replace(joining=0.0, hooking=0.0)
        trace = (
            hurried(shape.trace, self._style.haste) if joined and self._style.haste else shape.trace
        )
        return draw(place(trace, width, shape.height * size, self._style.unsteadiness), pen)

    def _handwritten(self, character: str, size: float) -> Ink:
        if character not in self._forms:
            shapes = self._forms[character] = self._shapes[character]
            if (
                self._style.quirks
                and is_chinese(character)
                and self._rng.random() < self._style.quirks
            ):
                other = self._shapes[self._any_character()][0]
                self._forms[character] = [personal_form(shapes[0], other, self._rng)]
        shape = self._forms[character][self._rng.integers(len(self._forms[character]))]
        if self._style.quirks and is_chinese(character):
            shape = uneven(shape, self._rng)
        return self._ink_of(shape, size)

    def _any_character(self) -> str:
        characters = [each for each in self._shapes if is_chinese(each)]
        return characters[self._rng.integers(len(characters))]

    def _write_character(self, character: str, size: float, printed: bool) -> None:
        slip = self._rng.random() / max(self._style.slips, 1e-9)
        if is_chinese(character) and not printed and slip < 0.7:
            self._cross_out(size)
        elif is_chinese(character) and not printed and slip < 1 and self._page.lines[-1]:
            ink = self._handwritten(character, size * 0.62)
            self._stamp(character, ink, self._x - 0.35 * size, -0.92 * size)
            return
        if printed:
            ink = render_font(SONG, character, int(size * 0.95))[character]
        elif character.isascii() and character.isalnum():
            shapes, scale = self._shapes[character], self._rng.uniform(0.75, 1.1)
            trace, width, height = shapes[self._rng.integers(len(shapes))]
            scale *= self._style.narrowing if character == "0" else 1
            ink = self._ink_of(Shape(trace, width * self._style.narrowing, height), size * scale)
        elif character in "，、。":
            ink = self._handwritten(character, size * self._mark_size * self._rng.uniform(0.7, 1.2))
        else:
            ink = self._handwritten(character, size)
        drop, gap = 0.0, self._style.gap + self._rng.normal(0, 0.06)
        if character in _LOW_MARKS or character in _HIGH_MARKS:
            drop = 0.3 if character in _LOW_MARKS else -0.34
            self._x += self._rng.uniform(0.03, 0.2) * size
            gap = max(gap, 0) + self._rng.uniform(
                0.05, 0.2 if character == "." else 1.3 - 0.8 * self._mark_size
            )
            gap = min(gap, self._rng.uniform(0.03, 0.25)) if self._within_number else gap
        elif not is_chinese(character):
            drop, gap = (
                0.2 if character in _DESCENDERS else 0.06,
                self._style.number_gap + self._rng.normal(0, 0.03),
            )
        if printed:
            gap = 0.4 if character == "：" else 0.1
        if cell := self._style.cell * self._style.size:
            self._x = (
                math.ceil((self._x - 0.3 * cell) / cell) * cell + max(0, cell - ink.shape[1]) / 2
            )
            gap = 0.35
        wobble = 0 if printed else self._rng.normal(0, 0.05)
        self._x = self._stamp(character, ink, self._x, (drop + wobble) * size) + gap * size

    def _cross_out(self, size: float) -> None:
        mistake = self._handwritten(self._any_character(), size)
        strokes = cv2.resize(self._ink_of(scribble(self._rng), size), mistake.shape[::-1])
        self._x = self._stamp(CROSSED_OUT, np.maximum(mistake, strokes), self._x, 0) + 0.12 * size

    def _stamp(self, character: str, ink: Ink, x: float, drop: float) -> float:
        """Put ink on the line, and return where it ends."""
        left, top, width, height = cv2.boundingRect((ink > 30).astype(np.uint8))
        ink = ink[top : top + height, left : left + width]
        wave = math.sin(x / 330 + self._phase) * self._style.slope * 500
        middle = self._y + self._slope * (x - WIDTH / 2) + wave + drop
        left, top = min(int(x), WIDTH - width), int(middle - height / 2)
        area = self._page.ink[top : top + height, left : left + width]
        np.maximum(area, ink, out=area)
        self._page.lines[-1].append(WrittenChar(character, (left, top, left + width, top + height)))
        return left + width
