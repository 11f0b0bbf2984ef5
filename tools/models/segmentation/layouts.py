"""Fill a page with blocks of prose, squared paper, tables, forms, titles and columns."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from random import choice, choices, gauss, randint, random, uniform

import numpy as np

from .canvas import Canvas
from .palette import Palette, rule_colour
from .text import CHINESE, Style, number, prose, set_line, word


def _entry() -> str:
    return choice([number(), number(), CHINESE * randint(1, 3), CHINESE * randint(2, 9), word()])


def _digit() -> str:
    return choice(["1", "1", "√", "/", str(randint(0, 9)), str(randint(0, 9)), str(randint(0, 30))])


def _alike() -> Callable[[], str]:
    """Entries that line up so well that they could pass for columns of text."""
    entry = choice([CHINESE * randint(1, 4), word()[:3].upper(), number()])
    return lambda: entry


class Layout:
    """Each kind of block fills the page between `left` and `right`, from `top` to about `bottom`."""

    def __init__(self, canvas: Canvas, palette: Palette, left: float, right: float) -> None:
        self._canvas, self._palette, self._left, self._right = canvas, palette, left, right
        self._rules = canvas.blank()
        self._rule_width = max(1, round(palette.size * uniform(0.02, 0.09)))

    def fill(self, top: float) -> None:
        kinds = (self._prose, self._squared, self._table, self._form, self._title, self._columns)
        while top < self._canvas.height:
            (kind,) = choices(kinds, (7, 4, 5, 3.5, 3, 0.8))
            top = kind(top, top + self._canvas.height * uniform(0.25, 1.3))
            top += self._palette.size * choice([0.1, 0.3, 0.6, 1, 2, uniform(0, 9)])
        self._canvas.stain_rules(self._rules, rule_colour(self._palette.hand.colour))

    def _write(self, text: Iterator[str], style: Style, x: float, y: float, room: float) -> float:
        line = set_line(text, style, room)
        self._canvas.write(line, style, x, y)
        return x + line.writing.shape[1]

    def _rule(self, left: float, top: float, right: float, bottom: float) -> None:
        self._canvas.rule(self._rules, (left, top), (right, bottom), self._rule_width)

    def _rows(self, top: float, bottom: float, pitch: float) -> list[float]:
        last = min(bottom, self._canvas.height)
        return (top + pitch * np.arange(max(1, round((last - top) / pitch)) + 1)).tolist()

    def _prose(self, top: float, bottom: float) -> float:
        style = self._palette.hand if random() < 0.7 else self._palette.font
        size, ruled, dashed = style.size, random() < 0.35, random() < 0.25
        pitch, sunk = size * choice([uniform(1.08, 1.5), uniform(1.3, 2.3)]), uniform(0.25, 0.75)
        rows, text, filled = self._rows(top, bottom, pitch), prose(), choice([1, 1, 0.9, 0.5])
        real_lines = self._palette.real_lines
        real = real_lines and style.typeface.handwritten and random() < 0.55
        for y in rows[1:]:
            x = self._left + size * (choice([0, 0, 0, 0, 2, uniform(0, 9)]) + gauss(0, 0.15))
            room = (self._right - x) * choice([1, 1, 1, random()])
            own = replace(self._palette.varied(style), real=choice(real_lines) if real else None)
            if room > size and random() < filled:
                end = self._write(text, own, x, y - size * (sunk + gauss(0, 0.04)), room)
                if self._right - end > 6 * size and random() < 0.3:
                    x = uniform(end + 3.2 * size, self._right - 2 * size)
                    self._write(text, own, x, y - size * sunk, self._right - x)
                elif pitch > 1.6 * size and random() < 0.15:
                    small = replace(own, size=max(6, size * uniform(0.45, 0.7)), slips=0, real=None)
                    above = y - size * (sunk + uniform(0.8, 0.95))
                    self._write(iter(CHINESE * randint(1, 4)), small, uniform(x, end), above, room)
            if ruled:
                self._rule(self._left - size, y, self._right + size, y)
                if dashed:
                    gaps = np.arange(self._canvas.width) % max(4, size // 3) < max(2, size // 8)
                    self._rules[max(0, round(y)) : max(0, round(y) + self._rule_width), gaps] = 0
        return rows[-1]

    def _squared(self, top: float, bottom: float) -> float:
        """Its grid is not labelled as rules, since it parts no cells."""
        style = self._palette.hand if random() < 0.93 else self._palette.font
        side = style.size * uniform(1.05, 1.75)
        width, band = (
            side * uniform(0.85, 1.1),
            side * choice([0, *np.random.uniform(0.15, 0.5, 5)]),
        )
        style = replace(style, cell=width / style.size * (random() < 0.88), wander=0.04)
        walls = np.arange(self._left, self._right + width, width).round().astype(int)
        rows, text = self._rows(top, bottom, side + band), prose()
        thick, sunk, left = self._rule_width, uniform(0.45, 0.62), max(0, walls[0])
        guides, middles = random() < 0.1, (walls[1:] + walls[:-1]) // 2
        for y in rows[:-1]:
            upper, lower = max(0, round(y)), max(0, round(y + side))
            for edge in (upper, lower):
                self._rules[edge : edge + thick, left : walls[-1]] = 255
            for x in walls[walls >= 0]:
                self._rules[upper:lower, x : x + thick] = 255
            if guides:
                self._rules[
                    upper:lower:3, middles[(middles >= 0) & (middles < self._canvas.width)]
                ] = 150
                self._rules[(upper + lower) // 2 :][:1, left : walls[-1] : 3] = 150
            x = walls[0] + width * choice([0, 0, 2])
            if random() < 0.85 and (room := (walls[-1] - x) * choice([1, 1, random()])) > width:
                self._write(text, style, x, y + side * sunk, room)
        return rows[-1]

    def _table(self, top: float, bottom: float) -> float:
        pens = choice([[self._palette.font], [self._palette.filled_in(), self._palette.font]])
        size, walls = pens[0].size, [self._left]
        while walls[-1] < self._right - 2 * size or len(walls) < 2:
            walls.append(walls[-1] + size * choice([uniform(2.2, 5), uniform(3, 12)]))
        level, upright = choice(
            [(True, True)] * 5 + [(True, False), (False, True)] + [(False, False)] * 2
        )
        styles = [choice(pens) for _ in walls]
        entries = [choice([_entry, _entry, number, _digit, _alike(), _alike()]) for _ in walls]
        places = [choice([0, 0.5, 1, random()]) for _ in walls]
        rows = self._rows(top, bottom, size * choice([uniform(1.15, 1.7), uniform(1.5, 3.2)]))
        filled, margin = choice([1, 1, 0.9, 0.7, 0.25]), uniform(0.1, 0.5) if upright else 1.3
        for upper, lower in pairwise(rows):
            kept = [walls[0], *(x for x in walls[1:-1] if random() < 0.92), walls[-1]]
            for (left, right), style, place, entry in zip(
                pairwise(kept), styles, places, entries, strict=False
            ):
                if random() < filled and (room := right - left - 2 * margin * size) > size:
                    line = set_line(iter(entry()), style, room)
                    x = left + margin * size + place * (room - line.writing.shape[1])
                    y = (upper + lower) / 2 + gauss(0, 0.1 * size) * style.typeface.handwritten
                    self._canvas.write(line, style, x, y)
            for x in kept if upright else ():
                self._rule(x, upper, x, lower)
        for y in rows if level else rows[:2] * upright:
            self._rule(walls[0], y, walls[-1], y)
        return rows[-1]

    def _form(self, top: float, bottom: float) -> float:
        size, font = self._palette.size, self._palette.font
        rows = self._rows(top, min(bottom, top + 12 * size), size * uniform(1.6, 2.8))
        for y in rows[1:]:
            x, y = self._left + size * choice([0, 0, uniform(0, 8)]), y - 0.7 * size
            while x < self._right - 4 * size:
                label = choice(
                    [CHINESE * randint(1, 5) + "：", choice("□☑") + CHINESE * randint(1, 3)]
                )
                x = self._write(iter(label), font, x, y, self._right - x)
                length, hand = size * uniform(2.5, 9), self._palette.filled_in()
                if label[0] == CHINESE:
                    under = y + font.size * uniform(0.42, 0.62)
                    if random() < 0.75:
                        self._rule(x, under, x + length, under)
                    if random() < 0.7:
                        start, centre = x + size * random(), under - hand.size * uniform(0.3, 0.7)
                        self._write(iter(_entry()), hand, start, centre, length - size)
                    x += length
                x += size * choice([0.3, uniform(0, 6), 99])
        return rows[-1]

    def _title(self, top: float, _: float) -> float:
        style = choice([self._palette.hand, self._palette.font])
        size = min(110, style.size * choice([uniform(1, 1.8), uniform(1, 4.5)]))
        style = replace(style, size=size, gap=choice([style.gap, uniform(0, 1.2)]))
        light, height = random() < 0.35, size * uniform(1.25, 2)
        line = set_line(iter(CHINESE * randint(1, 9)), style, self._right - self._left)
        if light:
            band = np.full((round(height), round(self._right - self._left + size)), 255, np.uint8)
            colour = (uniform(0, 200), uniform(0, 200), uniform(0, 200))
            self._canvas.paint(band, colour, round(self._left - size / 2), round(top))
            style = replace(style, colour=(uniform(225, 255), uniform(235, 255), uniform(190, 255)))
        x = self._left + random() * (self._right - self._left - line.writing.shape[1])
        self._canvas.write(line, style, x, top + height / 2, light=light)
        return top + height

    def _columns(self, top: float, bottom: float) -> float:
        style, ruled = choice([self._palette.hand, self._palette.font]), random() < 0.25
        pitch = style.size * uniform(1.4, 2.6)
        bottom = max(bottom, top + 4 * style.size)
        for x in np.arange(self._left + pitch / 2, self._right, pitch):
            line = set_line(prose(), style, (bottom - top) * choice([1, 1, random()]), upright=True)
            self._canvas.write(line, style, x, top, down=1)
            if ruled:
                self._rule(x + pitch / 2, top, x + pitch / 2, bottom)
        return bottom


def write_page(canvas: Canvas, palette: Palette) -> None:
    size, width = palette.size, canvas.width
    left, right = (choice([-1, 0.3, 1, 3, uniform(0, width / size / 3)]) * size for _ in range(2))
    left, right = min(left, width / 3), width - min(right, width / 3)
    if left > 2 * size and random() < 0.6:
        note, upright = palette.varied(choice([palette.hand, palette.font])), random() < 0.5
        line = set_line(prose(), note, uniform(2.5, 14) * size, upright)
        x, y = uniform(0.3 * size, left - 1.7 * size), uniform(0, canvas.height / 2)
        canvas.write(line, note, x, y, down=1 if upright else choice([1, -1]))
    spans = [(left, right)]
    if right - left > 18 * size and random() < 0.25:
        middle, gutter = (left + right) / 2, size * uniform(1.2, 3)
        spans = [(left, middle - gutter), (middle + gutter, right)]
    for span in spans:
        Layout(canvas, palette, *span).fill(choice([-size, size, uniform(0, canvas.height / 3)]))
