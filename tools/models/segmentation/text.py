"""Set one line of made-up text, with its crossings-out. Only its shapes matter, not its sense."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from tengxie.engine.core.alphabet import DIGITS, LETTERS
from tengxie.engine.core.arrays import Floats, Ink

from ..ink.symbols import scribble
from ..ink.wear import dotted
from .typefaces import GLYPH_ROWS, GLYPH_SIZE, MARKS, PRINTED_MARKS, Typeface

CHINESE = "字"  # stands for any Chinese character
Colour = tuple[float, float, float]
_NUMBERS = (
    "9", "99", "999", "9000", "90000", "9000000", "9.9", "99.99", "-999.90", "0.99", "9999-99-99", "99%",
    "9-9", "9/9", "￥9900.00", "99×99=999", "9+9=99", "1", "11", "99999999999", "9.", "（9）",
)  # fmt: skip


@dataclass(frozen=True)
class Style:
    typeface: Typeface
    size: float  # pixels, the height of a usual character
    colour: Colour
    gap: float = 0.05  # between characters, in sizes
    cell: float = 0.0  # the pitch of characters on squared paper, in sizes
    wander: float = 0.0  # how far a line strays from level, in sizes
    slips: float = 0.0  # the chance that a line has a crossing-out
    dotted: bool = False
    real: Ink | None = None  # a line of real handwriting, to be used in place of made-up text


@dataclass(frozen=True)
class SetLine:
    writing: Ink  # scribbles included
    strikes: Ink  # straight lines through the writing
    struck: Ink  # for each column, 255 where the writing is crossed out
    centres: Floats  # for each column, the row of the centre line


def number() -> str:
    return re.sub("9", lambda _: random.choice(DIGITS), random.choice(_NUMBERS))


def word() -> str:
    letters = LETTERS[26:] if random.random() < 0.2 else "aeionrst" * 2 + LETTERS[:26]
    return "".join(random.choices(letters, k=random.randint(1, 9)))


def prose() -> Iterator[str]:
    latin = random.choice([0.03] * 9 + [0.4, 1])
    while True:
        if random.random() < latin:
            yield from word() + random.choice("    .")
            continue
        yield from CHINESE * random.randint(1, 9)
        yield from random.choices(
            [
                number(),
                random.choice("，，，。。、"),
                random.choice(PRINTED_MARKS),
                "……",
                "——",
                " ",
            ],
            [2, 7, 3, 0.2, 0.2, 0.4],
        )[0]


def _glyph(character: str, style: Style, upright: bool) -> Ink:
    face = style.typeface
    if character == CHINESE:
        glyph = random.choice(face.chinese)
    elif character == "☑":
        glyph = np.pad(face.symbols["□"], ((0, 0), (0, 10)))
        tick = np.array([[6, 46], [20, 64], [48, 22]]) + np.random.normal(0, 3.5, (3, 2))
        cv2.polylines(glyph, [tick.astype(np.int32)], False, 255, random.randint(2, 4), cv2.LINE_AA)
    else:
        glyph = face.symbols.get(character, face.symbols[random.choice(MARKS)])
    if not upright:
        return glyph
    turned = np.rot90(glyph[:, :GLYPH_ROWS])
    _, _, width, _ = box = cv2.boundingRect(np.ascontiguousarray(turned))
    above = (GLYPH_ROWS - len(turned)) // 2
    turned = turned[:, box[0] : box[0] + max(1, width)]
    return np.pad(turned, ((above, GLYPH_ROWS - len(turned) - above), (0, 0)))


def _cross(rng: np.random.Generator) -> Floats:
    """Or only one stroke of it."""
    trace = np.array([[1, 0, 1], [0, 1, 0], [0, 0, 1], [1, 1, 0]], float)
    trace[:, :2] += rng.normal(0, 0.07, (4, 2))
    return trace if rng.random() < 0.8 else trace[2:]


def _cross_out(writing: Ink, strikes: Ink, left: int, right: int, single: bool) -> None:
    rng = np.random.default_rng(random.getrandbits(32))
    thickness, level = random.choice([1, 1, 1, 2, 2, 3]), random.randint(170, 255)
    if random.random() < (0.2 if single else 0.8):
        count = random.choice([1, 1, 2])
        for offset in (np.arange(count) - (count - 1) / 2) * random.uniform(7, 14):
            xs = np.linspace(left - random.uniform(1, 10), right + random.uniform(1, 10), 4)
            ys = np.linspace(rng.normal(1, 3.2), rng.normal(1, 3.2), 4) + rng.normal(0, 1, 4) * (
                random.random() < 0.6
            )
            points = np.column_stack([xs, ys + offset + GLYPH_ROWS / 2]).astype(np.int32)
            cv2.polylines(strikes, [points], False, level, thickness, cv2.LINE_AA)
        return
    parts = 1 if single else random.randint(1, max(1, (right - left) // 40))
    for start in np.linspace(left, right, parts, endpoint=False):
        for _ in range(random.choice([1, 1, 2])):
            trace = scribble(rng).trace if random.random() < 0.75 else _cross(rng)
            height = GLYPH_SIZE * random.uniform(0.55, 1.15)
            scaled = trace[:, :2] * ((right - left) / parts, height)
            points = (scaled + np.array([start, (GLYPH_ROWS - height) / 2])).astype(np.int32)
            strokes = np.split(points, np.flatnonzero(trace[:, 2])[1:])
            cv2.polylines(writing, strokes, False, level, thickness, cv2.LINE_AA)


def _composed(
    text: Iterator[str], style: Style, room: float, upright: bool
) -> tuple[Ink, list[tuple[int, int]]]:
    """The ink, and the columns that each character spans."""
    by_hand, writing = (
        style.typeface.handwritten,
        np.zeros((GLYPH_ROWS, int(room) + 3 * GLYPH_SIZE), np.uint8),
    )
    x, spans, hurried = 0.0, list[tuple[int, int]](), random.random() < 0.3
    for character in text:
        if character == " ":
            x += GLYPH_SIZE * (style.cell or random.uniform(0.3, 1.1 if by_hand else 0.6))
            continue
        glyph = _glyph(character, style, upright)[:, : 2 * GLYPH_SIZE]
        width, is_mark = glyph.shape[1], not character.isalnum()
        slack = style.cell * GLYPH_SIZE - width
        inset = slack * random.gauss(0.3 if is_mark else 0.5, 0.16) if style.cell else 0
        left = max(0, int(x + inset + (by_hand and is_mark) * random.uniform(0, 8)))
        if left + width > (room if spans else writing.shape[1]):
            break
        area = writing[:, left : left + width]
        drop = round(random.gauss(0, 2.6)) if by_hand else 0
        np.maximum(area, np.roll(glyph, drop, 0) if drop else glyph, out=area)
        spans.append((left, left + width))
        gap = style.gap if character == CHINESE else min(style.gap, 0.12 * by_hand)
        gap += by_hand * (random.gauss(0, 0.06) + (character in "，。、：") * random.random() * 0.7)
        if by_hand and character == "0" and not style.cell and hurried:
            gap = random.uniform(-0.2, 0)
            top = int(glyph.any(axis=1).argmax()) + 2
            cv2.line(
                writing, (left + width // 2, top), (left + width + 4, top), 220, 2, cv2.LINE_AA
            )
        x = x + style.cell * GLYPH_SIZE if style.cell else left + width + gap * GLYPH_SIZE
    writing = writing[:, : max([8, *(right for _, right in spans)]) + 4].copy()
    return dotted(writing) if style.dotted else writing, spans


def _excerpt(real: Ink, room: float) -> tuple[Ink, list[tuple[int, int]]]:
    """Likewise. Characters are taken to part at the thinnest column within each one's width."""
    masses, cuts = cv2.blur(real.sum(axis=0, dtype=np.float32)[None], (3, 1))[0], [0]
    while len(ahead := masses[cuts[-1] + 28 : cuts[-1] + 64]):
        cuts.append(cuts[-1] + 28 + int(ahead.argmin()))
    first = random.choice([cut for cut in cuts if cut <= max(0, cuts[-1] - max(room, 64))])
    cuts = [cut - first for cut in cuts if 0 <= cut - first <= max(room, 64)]
    writing = real[:, first : first + cuts[-1]].copy()
    return writing, [
        (left, right)
        for left, right in pairwise(cuts)
        if masses[first + left : first + right].mean() > 900
    ]


def set_line(text: Iterator[str], style: Style, room: float, upright: bool = False) -> SetLine:
    """As much as fits in `room` pixels. `upright` characters will stand up in a column."""
    room *= GLYPH_SIZE / style.size
    writing, spans = (
        _composed(text, style, room, upright) if style.real is None else _excerpt(style.real, room)
    )
    strikes, struck = np.zeros_like(writing), np.zeros((1, writing.shape[1]), np.uint8)
    if spans and random.random() < style.slips:
        first = random.randrange(len(spans))
        chosen = spans[first : first + random.choice([1, 1, 1, 2, 3, 4, 6])]
        left, right = chosen[0][0], chosen[-1][1]
        if right - left > 0.33 * GLYPH_SIZE:
            _cross_out(writing, strikes, left, right, len(chosen) == 1)
            struck[:, left:right] = 255
    return _scaled(np.dstack([writing, strikes]), struck, style)


def _scaled(layers: Ink, struck: Ink, style: Style) -> SetLine:
    width, height = (max(2, round(side * style.size / GLYPH_SIZE)) for side in layers.shape[1::-1])
    layers = cv2.resize(layers, (width, height), interpolation=cv2.INTER_AREA)
    xs = np.arange(width, dtype=np.float32)
    wave = np.sin(xs / style.size / random.uniform(1.5, 6) + random.uniform(0, 7))
    shifts = (wave * style.wander * style.size * random.random()).astype(np.float32)
    if style.wander:
        ys = np.arange(height, dtype=np.float32)[:, None] - shifts
        layers = cv2.remap(layers, np.tile(xs, (height, 1)), ys, cv2.INTER_LINEAR)
    writing, strikes = cv2.split(layers)
    return SetLine(writing, strikes, cv2.resize(struck, (width, 1))[0], shifts + height / 2)
