"""Add the rarer signs to the character model: new rows of the SVM, on the finished network."""

import cv2
import numpy as np
from tengxie.engine.characters.classifier import SHIPPED_CLASSIFIER, FeatureExtractor
from tengxie.engine.characters.glyphs import normalise_glyph
from tengxie.engine.core.alphabet import RARER_SIGNS, SAME_SHAPES, SYMBOLS, code_points_of
from tengxie.engine.core.arrays import Floats, Ink
from tengxie.engine.core.model_files import load_arrays, save_arrays

from ..ink import fonts
from ..ink.hands import load_symbols
from ..ink.pen import draw, place, random_pen, seed_pen
from ..ink.signs import rarer_sign_shapes, ticked_box
from ..ink.traces import Shape, load_writer
from ..ink.wear import Wear
from ..sources import Sources, Split

_SIZE, _MARGIN, _STEPS = 60, 0.14, 300
_LOOK_ALIKES = "一二三十土士干工千上卜丁人入口囗回曰日中申区冈凶□%+=-—（）【】《》S5"
_COPY_SHARE = 0.96  # a shape that two signs share is first the commoner one's


class _Glyphs:
    def __init__(self) -> None:
        self.rng = np.random.default_rng(0)
        self._wear = Wear(self.rng)
        seed_pen(0)

    def worn(self, ink: Ink) -> Ink:
        scale = self.rng.uniform(0.35, 1) * np.exp(self.rng.normal(0, 0.08, 2))
        size = np.maximum(2, ink.shape[::-1] * scale).astype(int)
        small = np.pad(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), 3)
        return normalise_glyph(self._wear.apply(small, _SIZE * scale[0]))

    def written(self, shape: Shape) -> Ink:
        trace = place(shape.trace, shape.width * _SIZE, shape.height * _SIZE, 0.9)
        return normalise_glyph(self._wear.apply(draw(trace, random_pen(self.rng, _SIZE)), _SIZE))


def _samples(sources: Sources, known: str) -> tuple[list[Ink], list[str]]:
    """Of the new signs, and of all that must not be taken for one."""
    glyphs, count = _Glyphs(), sources.scaled(12, 1)
    samples = [
        (glyphs.written(shape), label)
        for label, shapes in rarer_sign_shapes(glyphs.rng, 20 * count).items()
        for shape in shapes
        if label in RARER_SIGNS
    ]
    for font in fonts.PRINT_FONTS:
        often = RARER_SIGNS + _LOOK_ALIKES
        for label, ink in fonts.render_font(font, often + SYMBOLS, _SIZE).items():
            samples += [(glyphs.worn(ink), label) for _ in range(count if label in often else 1)]
            samples.append((normalise_glyph(np.pad(ink, 3)), label))
            if label == "□":
                ticked = (ticked_box(glyphs.rng, ink, each) for each in "☑☑☑☒" * count)
                samples += zip(map(glyphs.worn, ticked), "☑☑☑☒" * count, strict=True)
    step = sources.scaled(1, 40)
    samples += [
        (glyphs.worn(ink), label)
        for label, ink in fonts.render_font(fonts.SONG, known[::step], _SIZE).items()
    ]
    for writer in sources.writers(Split.TRAIN)[:3]:
        shapes = list(load_writer(sources.data / f"characters/strokes/{writer}.npz").items())
        samples += [(glyphs.written(shape), label) for label, shape in shapes[::step]]
    for writer in sources.writers(Split.TRAIN)[3:40]:
        hand = load_writer(sources.data / f"characters/strokes/{writer}.npz")
        samples += [(glyphs.written(hand[each]), each) for each in _LOOK_ALIKES if each in hand]
    for label, forms in load_symbols(sources, Split.TUNE).items():
        samples += [(glyphs.written(shape), label) for shape in forms[:30]]
    return [glyph for glyph, _ in samples], [label for _, label in samples]


def _fitted_rows(features: Floats, labels: list[str], rivals: Floats) -> Floats:
    """By the squared hinge: each sign beats every class on its own ink, and loses on all other."""
    own = np.array(labels)[:, None] == np.array(list(RARER_SIGNS))
    rows = (own.T @ features) / own.sum(axis=0)[:, None]
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    start, velocity = rows.copy(), 0 * rows
    for _ in range(_STEPS):
        scores = features @ rows.T
        bars = np.maximum(rivals[:, None], (scores * own).max(axis=1, keepdims=True) * ~own)
        slack = np.maximum(0, _MARGIN + np.where(own, bars - scores, scores - bars))
        gradient = (np.where(own, -slack, slack).T @ features) / own.sum(axis=0)[:, None]
        velocity = 0.9 * velocity - 0.1 * (gradient + 0.01 * (rows - start))
        rows += velocity
    return rows


def add_signs(sources: Sources) -> None:
    arrays, added = (
        load_arrays(SHIPPED_CLASSIFIER, "characters"),
        RARER_SIGNS + "".join(SAME_SHAPES),
    )
    kept = ~np.isin(arrays["classes"], code_points_of(added))  # so that it can be run again
    known, weights = (
        "".join(map(chr, arrays["classes"][kept])),
        arrays["weights"][kept].astype(np.float32),
    )
    glyphs, labels = _samples(sources, known)
    features = FeatureExtractor(arrays["network"].tobytes()).features(np.stack(glyphs))
    rows = _fitted_rows(features, labels, (features @ weights.T).max(axis=1))
    copies = _COPY_SHARE * weights[[known.index(each) for each in SAME_SHAPES.values()]]
    save_arrays(
        sources.output("models/characters.npz"),
        "characters",
        network=arrays["network"],
        classes=code_points_of(known + added).astype(np.uint32),
        weights=np.vstack([weights, rows, copies]).astype(np.float16),
        sharpness=arrays["sharpness"],
    )
