"""An endless stream of labelled glyphs, drawn afresh or cut from real pages."""

from collections import Counter, defaultdict

import cv2
import numpy as np
from tengxie.engine.characters.glyphs import normalise_glyph
from tengxie.engine.core.alphabet import (
    COMMON,
    CROSSED_OUT,
    DIGITS,
    FULL_WIDTH,
    LETTERS,
    NOT_A_CHARACTER,
    RARER_SIGNS,
    SYMBOLS,
    is_chinese,
)
from tengxie.engine.core.arrays import Floats, Ink, Integers
from tengxie.engine.language.names import GIVEN_NAME_CHARACTERS, SURNAMES
from tengxie.engine.segmentation.page import SIZE
from tengxie.training.datasets import npz_samples, read_mnist

from ..ink import fonts
from ..ink.cursive import hurried
from ..ink.hands import load_symbols, natural_height, resized
from ..ink.pen import Pen, draw, place, random_pen, seed_pen
from ..ink.signs import rarer_sign_shapes, ticked_box
from ..ink.symbols import scribble
from ..ink.traces import Shape, has_stroke_order, load_median, load_writer, skeleton_of
from ..ink.wear import Wear, blot, dotted
from ..sources import Sources, Split
from .real_samples import RealSamples

_FONT_SIZE = 60
_REAL_SHARE = 0.25


class Samples:
    def __init__(self, sources: Sources, classes: str, frequencies: Counter[str], seed: int):
        self.classes = classes
        self.reseed(seed)
        self._written: dict[str, list[Shape]] = defaultdict(list)
        self._imitated: dict[str, list[Shape]] = defaultdict(list)
        self._printed: dict[str, list[Ink]] = defaultdict(list)
        self._scanned: dict[str, list[Ink]] = defaultdict(list)
        self._load_writers(sources)
        self._load_fonts(sources)
        for _, label, grey in npz_samples(sources.data / "characters/scans/first100-train.npz"):
            ink = 255 - grey
            self._scanned[label].append(ink)
        self._real = RealSamples(sources, classes)
        self._prior = self._class_shares(frequencies)
        # For drawn samples, then real ones. Added to the logits in training, they leave what is
        # learnt free of both, so that a real pen's texture cannot speak for the common characters.
        self.log_priors = np.log(np.stack([self._prior, self._real.prior + 1e-7])).astype(
            np.float32
        )
        # Neighbours and merged pairs follow running text, where a few characters are most of it.
        common = [label for label in COMMON if label in classes]
        weights = np.array([frequencies[label] for label in common], float) ** 0.7
        self._running_text = self._rng.choice(common, 50_000, p=weights / weights.sum())

    def reseed(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._wear = Wear(self._rng)
        seed_pen(seed)

    def _load_writers(self, sources: Sources) -> None:
        strokes = sources.data / "characters/strokes"
        for writer in sources.writers(Split.TRAIN):
            for label, shape in load_writer(strokes / f"{writer}.npz").items():
                self._written[label].append(shape)
        self._written.update(load_symbols(sources, Split.TRAIN))
        self._written.update(
            (label, shapes)
            for label, shapes in rarer_sign_shapes(self._rng, 60).items()
            if label in RARER_SIGNS
        )
        _, pictures, digits = read_mnist(sources.data / "mnist", for_testing=False)
        for label, ink in zip(map(str, digits[: sources.scaled(4000, 20)]), pictures, strict=False):
            if digit := skeleton_of(cv2.resize(ink, (56, 56)), 56):
                self._written[label].append(resized(digit, natural_height(label)))
        for label, shape in load_writer(strokes / "with-symbols.npz").items():
            label = FULL_WIDTH.get(label, label)
            # The only Chinese hand for digits and letters, so it counts for many.
            copies = 1 + len(self._written[label]) // 20 if label in SYMBOLS else 1
            self._written[label] += [shape] * copies

    def _load_fonts(self, sources: Sources) -> None:
        characters = self.classes.replace(NOT_A_CHARACTER, "").replace(CROSSED_OUT, "")
        brushes = fonts.brush_fonts(sources)
        for font in fonts.PRINT_FONTS + brushes:
            for label, ink in fonts.render_font(font, characters, _FONT_SIZE).items():
                self._printed[label].append(ink)
                hand_like = font in brushes or font in fonts.KAI_FONTS
                if hand_like and (shape := skeleton_of(ink, _FONT_SIZE * 0.82)):
                    self._imitated[label].append(shape)
        for label in "☑☒":
            self._printed[label] += [
                ticked_box(self._rng, box, label) for box in self._printed["□"] * 9
            ]
        for label in characters:
            if median := load_median(sources.npm("hanzi-writer-data"), label):
                self._imitated[label] += [median] * 3

    def _class_shares(self, frequencies: Counter[str]) -> Floats:
        common, names = set(COMMON), SURNAMES + GIVEN_NAME_CHARACTERS

        def weight(label: str) -> float:
            if label in common:
                return 1 + min(7.0, (frequencies[label] / 400) ** 0.65) + (label in self._scanned)
            if label in DIGITS:
                return 20
            if label in LETTERS or label in "，。、.（）：“”":
                return 4
            if is_chinese(label):
                return 0.4 if label in names else min(0.4, 0.1 + frequencies[label] / 40)
            return {NOT_A_CHARACTER: 640, CROSSED_OUT: 30}.get(label, 2)

        weights = np.array([weight(label) for label in self.classes])
        return weights / weights.sum()

    def batch(self, count: int) -> tuple[Ink, Integers, Integers]:
        """Glyphs, their labels, and each one's row of `log_priors`."""
        real = self._real.draw(round(count * _REAL_SHARE), self._rng)
        labels = self._rng.choice(len(self.classes), count - len(real), p=self._prior)
        glyphs = [self._glyph(self.classes[label]) for label in labels]
        glyphs += [self._real_glyph(self._real.inks[index]) for index in real]
        origins = np.repeat([0, 1], [len(labels), len(real)])
        return np.stack(glyphs), np.append(labels, self._real.labels[real]), origins

    def _real_glyph(self, ink: Ink) -> Ink:
        ink = self._tilted(ink, 1.1 * self._rng.random())
        return normalise_glyph(self._wear.apply(ink, SIZE) if self._rng.random() < 0.3 else ink)

    def glyphs(self, labels: Integers) -> Ink:
        return np.stack([self._glyph(self.classes[label]) for label in labels])

    def _glyph(self, label: str) -> Ink:
        source, size, intrusion = self._rng.random(3).tolist()
        size = 46 + 22 * size
        pen = random_pen(self._rng, size)
        if label == NOT_A_CHARACTER:
            ink = self._wrong_cut(size, pen)
        elif label == CROSSED_OUT:
            ink = self._crossed_out(size, pen)
        else:
            ink = self._character(label, source, size, pen)
            if intrusion < 0.14 and is_chinese(label):
                ink = self._badly_cut(ink, size, pen)
            elif intrusion < 0.3 and label in DIGITS and ink.shape[1] > 0.35 * size:
                ink = self._badly_cut(ink, 0.6 * size, pen, DIGITS + "000")
        return normalise_glyph(self._wear.apply(ink, size))

    def _pick(self, count: int) -> int:
        return int(self._rng.random() * count)

    def _character(self, label: str, source: float, size: float, pen: Pen) -> Ink:
        written, imitated = self._written[label], self._imitated[label]
        well_recorded = len(written) > 20
        if source < (0.06 if well_recorded and is_chinese(label) else 0.2) or not (
            written or imitated
        ):
            printed = self._printed[label]
            ink = printed[self._pick(len(printed))]
            return self._tilted(dotted(ink) if self._rng.random() < 0.1 else ink, 0.4)
        if source > 0.55 and (scans := self._scanned.get(label)):
            scan = scans[self._pick(len(scans))]
            return self._tilted(scan, 1.0, size / 78)
        if imitated and (not written or source < (0.13 if well_recorded else 0.7)):
            pen = pen._replace(joining=self._rng.random() * 0.8)
            return self._write(imitated[self._pick(len(imitated))], size, pen, 1.5)
        shape = written[self._pick(len(written))]
        if label in DIGITS or label in LETTERS:  # among Chinese they are often slim, or small
            slimness, smallness = self._rng.random(2).tolist()
            shape = shape._replace(width=shape.width * (0.55 + 0.5 * slimness))
            size *= 1.1 - (0.65 if label == "0" else 0.45) * smallness
        return self._write(shape, size, pen)

    def _write(self, shape: Shape, size: float, pen: Pen, unsteadiness: float = 1.0) -> Ink:
        stretch, mood, haste = self._rng.random(3).tolist()
        size /= max(1.0, shape.width / 1.3, shape.height / 1.3)
        width, height = shape.width * size * (0.8 + 0.5 * stretch), shape.height * size
        trace = shape.trace
        if not has_stroke_order(shape) or shape.height < 0.5:
            pen = pen._replace(joining=0.0, hooking=0.0)
        elif haste < 0.3:
            trace = hurried(trace, 0.3 + haste / 0.3 * 0.7)
        return draw(place(trace, width, height, unsteadiness * (0.4 + 0.9 * mood)), pen)

    def _tilted(self, ink: Ink, unsteadiness: float, scale: float = 1.0) -> Ink:
        distortion = self._rng.normal(0, 0.075 * unsteadiness, (2, 2))
        linear = (np.eye(2) + distortion) * scale
        size = np.array(ink.shape[::-1])
        extent = np.abs(linear) @ size + 4
        transform = np.column_stack([linear, (extent - linear @ size) / 2])
        if self._rng.random() < 0.2:
            ink = cv2.dilate(ink, np.ones((2, 2), np.uint8))
        return cv2.warpAffine(ink, transform, (int(extent[0]), int(extent[1])))

    def _any_character(self, size: float, pen: Pen, source: float, among: str = "") -> Ink:
        choices = among or self._running_text
        return self._character(str(choices[self._pick(len(choices))]), source, size, pen)

    def _side_by_side(self, left: Ink, right: Ink, gap: float, drop: float) -> Ink:
        """`gap` is between the canvases, whose margins add some eight pixels to it."""
        start = max(0, int(left.shape[1] + gap))
        top = int((left.shape[0] - right.shape[0]) / 2 + drop)
        left_top, right_top = max(0, -top), max(0, top)
        height = max(left_top + left.shape[0], right_top + right.shape[0])
        joined = np.zeros((height, max(left.shape[1], start + right.shape[1])), np.uint8)
        joined[left_top : left_top + left.shape[0], : left.shape[1]] = left
        area = joined[right_top : right_top + right.shape[0], start : start + right.shape[1]]
        np.maximum(area, right, out=area)
        return joined

    def _badly_cut(self, ink: Ink, size: float, pen: Pen, among: str = "") -> Ink:
        """Still the character, but with an edge shaved off or a neighbour's edge attached."""
        kind, depth, gap, drop = self._rng.random(4).tolist()
        if kind < 0.3:
            shaved = 4 + int(depth * 0.1 * ink.shape[1]) if ink.shape[1] > 24 else 1
            return np.ascontiguousarray(ink[:, shaved:] if kind < 0.15 else ink[:, :-shaved])
        neighbour = self._any_character(size, pen, 0.3, among)
        edge = 5 + int(depth * 0.11 * size)
        gap, drop = -4 - gap * 0.15 * size, (drop - 0.5) * 0.3 * size
        if kind < 0.58:
            return self._side_by_side(ink, neighbour[:, :edge], gap, drop)
        if kind < 0.86:
            return self._side_by_side(neighbour[:, -edge:], ink, gap, drop)
        pair = (ink.T, neighbour.T[:, :edge]) if kind < 0.93 else (neighbour.T[:, -edge:], ink.T)
        return np.ascontiguousarray(self._side_by_side(*pair, gap + 4, drop).T)

    def _part(self, ink: Ink, left_part: bool) -> Ink:
        """One side of a character, cut where there is little ink, as segmentation would."""
        profile = ink.sum(axis=0, dtype=np.float32)
        share = np.cumsum(profile if left_part else profile[::-1]) / (profile.sum() + 1)
        cost = (profile if left_part else profile[::-1]) + self._rng.random(len(profile)) * 1500
        cut = max(2, int(np.argmin(cost + 1e6 * ((share < 0.18) | (share > 0.7)))))
        return np.ascontiguousarray(ink[:, :cut] if left_part else ink[:, -cut:])

    def _wrong_cut(self, size: float, pen: Pen) -> Ink:
        kind, source, gap, drop, side = self._rng.random(5).tolist()
        gap, drop = (gap * 0.38 - 0.12) * size - 8, (drop - 0.5) * 0.3 * size
        first = self._any_character(size, pen, source)
        if kind < 0.025:
            return blot(self._rng, int(size), int(size * (0.6 + side)))
        if kind < 0.24:
            return self._part(first, side < 0.5)
        if kind < 0.34:
            first = self._any_character(size, pen, source, DIGITS * 8 + "000000" + LETTERS)
            second = self._any_character(size, pen, source, DIGITS * 8 + "0" * 30 + LETTERS)
        elif kind < 0.42:
            second = self._any_character(size, pen, source, DIGITS * 2 + "（）：；《》！？")
            first, second = (first, second) if side < 0.5 else (second, first)
        elif kind < 0.5:
            second = self._any_character(size, pen, source, "，，，。。、")
            gap, drop = gap + 0.15 * size, drop + 0.3 * size
            if side < 0.3:
                first, second, drop = second, first, -drop
        else:
            second = self._any_character(size, pen, source)
            if kind < 0.76:
                first = self._part(first, left_part=False)
            if 0.63 < kind < 0.9:
                second = self._part(second, left_part=True)
        return self._side_by_side(first, second, gap, drop)

    def _crossed_out(self, size: float, pen: Pen) -> Ink:
        character = self._any_character(size, pen, 0.3)
        strokes = self._write(scribble(self._rng), size, pen._replace(joining=0.0))
        return self._side_by_side(
            character, strokes, -(character.shape[1] + strokes.shape[1]) / 2, 0
        )
