"""The pens, print and paper of one generated page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import choice, gauss, random, uniform

import numpy as np
from tengxie.engine.core.arrays import Ink

from .text import Colour, Style
from .typefaces import Typeface

_BLACK, _BLUE, _RED, _GREEN = (20, 20, 25), (30, 45, 150), (210, 35, 45), (20, 125, 85)


def faded(colour: Colour, strength: float) -> Colour:
    red, green, blue = (
        float(np.clip(255 - (255 - level - gauss(0, 10)) * strength, 0, 255)) for level in colour
    )
    return red, green, blue


def ink_colour() -> Colour:
    colour = choice([_BLACK] * 9 + [_BLUE] * 3 + [_RED, _RED, _GREEN])
    return faded(colour, choice([1, 1, uniform(0.7, 1), uniform(0.35, 0.9)]))


def rule_colour(pen: Colour) -> Colour:
    colour = choice([_BLACK] * 4 + [pen, pen, _BLUE, _RED, _GREEN])
    return faded(colour, choice([1, uniform(0.5, 1), uniform(0.15, 0.7)]))


def seal_colour() -> Colour:
    return faded(choice([_RED, _RED, _BLUE, _BLACK, _BLACK]), uniform(0.35, 0.95))


def paper_colour() -> Colour:
    tint = choice([0, 8, 8, 25, 70])
    return 255 - tint * random(), 255 - tint * random(), 255 - 1.4 * tint * random()


@dataclass(frozen=True)
class Palette:
    size: float
    hand: Style
    font: Style
    real_lines: Sequence[Ink]

    @classmethod
    def chosen(
        cls,
        hands: list[Typeface],
        fonts: list[Typeface],
        real_lines: Sequence[Ink],
        size: float,
        slips: float,
    ) -> Palette:
        gap = choice([uniform(-0.18, 0.1), uniform(0, 0.3), uniform(0, 0.3), uniform(0, 0.8)])
        hand = Style(choice(hands), size, ink_colour(), gap, 0, uniform(0.02, 0.25), slips)
        font_size, spacing = size * choice([1, uniform(0.6, 1)]), choice([0, 0, uniform(0, 0.25)])
        font = Style(choice(fonts), max(6, font_size), ink_colour(), spacing, slips=slips / 2)
        return cls(size, hand, replace(font, dotted=random() < 0.08), real_lines)

    def filled_in(self) -> Style:
        """A form's entries are written by hand, or by a printer with a worn ribbon."""
        if random() < 0.7:
            return self.varied(self.hand)
        colour = faded(choice([_BLACK, _BLUE]), uniform(0.22, 0.8))
        return replace(self.font, colour=colour, dotted=random() < 0.6, gap=uniform(0, 0.2))

    def varied(self, style: Style) -> Style:
        """Now and then a line is in another pen, or in pencil."""
        size = style.size * (gauss(1, 0.05) if style.typeface.handwritten else 1)
        colour = choice([ink_colour(), faded(_BLACK, 0.33)]) if random() < 0.08 else style.colour
        return replace(style, size=size, colour=colour)
