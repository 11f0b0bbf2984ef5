"""Measure the writing on a preview: its size, its slope and which way up it is."""

import cv2
import numpy as np

from ..characters.classifier import Classifier
from ..characters.glyphs import normalise_glyph
from ..core.alphabet import COMMON
from ..core.arrays import Floats, Ink, log_softmax
from ..document.model import Framing
from ..imaging.ink import SOLID, pieces_of, rectangle, stroke_width
from .rows import course_of, find_rows

_CLEARLY_LONGER = 1.08
_SKEW_POINTS = 6000
_MOST_LOOSE_MARKS, _PATCH = 3000, 96


def _bandedness(points: Floats, weights: Floats, degrees: float, band: float) -> float:
    angle = np.radians(degrees)
    across = points @ np.array([-np.sin(angle) / band, np.cos(angle) / band], np.float32)
    counts = np.bincount((across - across.min()).astype(int) + 13, weights, minlength=20)
    counts = cv2.GaussianBlur(np.append(counts, np.zeros(12))[None], (5, 1), 1)
    return float(np.square(counts - cv2.blur(counts, (21, 1))).sum())


def skew_of(ink: Ink) -> float:
    """Degrees, within 45 either way, by which rows or columns run clockwise of the axes."""
    # Each pixel is sampled or not by its own place, so that another copy of a page gives the same angle.
    places = np.flatnonzero(ink > SOLID)
    draws = (places.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) ** np.uint64(2) >> np.uint64(
        40
    )
    places = places[draws <= 2**24 * min(1, _SKEW_POINTS / len(places))]
    points = np.column_stack(np.divmod(places, ink.shape[1])[::-1]).astype(np.float32)
    weights, band = (
        ink.ravel()[places].astype(float),
        max(1.5, float(np.ptp(points, axis=0).max()) / 330),
    )
    # A page's rules give so narrow a peak that a coarse step can land beside it, so a few are tried.
    coarse = sorted(
        range(-44, 136), key=lambda each: -_bandedness(points[::2], weights[::2], each, band * 1.6)
    )
    nearby = np.unique(np.add.outer(coarse[:4], np.arange(-0.75, 0.8, 0.25)))
    fine = max(nearby, key=lambda each: _bandedness(points, weights, each, band))
    return float((fine + 45) % 90 - 45)


def without_long_lines(ink: Ink) -> Ink:
    """A rough removal of rules, good enough to measure the writing between them."""
    solid = cv2.threshold(ink, SOLID, 255, cv2.THRESH_BINARY)[1]
    height, width = ink.shape
    length = max(max(height, width) / 16, 40)
    for along, slack in ((rectangle(length, 1), (1, 3)), (rectangle(1, length), (3, 1))):
        lines = cv2.morphologyEx(cv2.dilate(solid, rectangle(*slack)), cv2.MORPH_OPEN, along)
        labels, pieces = pieces_of(lines)
        long = pieces[:, 2:4].max(axis=1) > min(height, width, 250) * 1.0
        ink = np.where(np.append(False, long)[labels], 0, ink) if long.any() else ink
    return ink


def writing_size(ink: Ink) -> float:
    """The side of a usual character, roughly, from the larger of its connected pieces."""
    _, pieces = pieces_of(ink)
    widths, heights, areas = pieces[:, 2:].T
    sides = np.minimum(np.maximum(widths, heights), 1.4 * np.minimum(widths, heights))
    # One character has at most some eight strokes' length; a piece with more is several, touching.
    lengths = areas / stroke_width(ink > SOLID)
    tangled = lengths > 8 * sides
    sides = np.where(tangled, np.minimum(sides, 2.5 * widths * heights / lengths), sides)
    # The root of the area keeps a few huge pieces, or much dust, from deciding.
    weights = np.sqrt(areas) * np.minimum(sides, np.percentile(sides, 93))
    return max(6.0, 1.1 * float(np.percentile(sides, 66, weights=weights, method="inverted_cdf")))


def _filled_patches(ink: Ink) -> tuple[Ink, float]:
    """The squares that have ink all over them, and their share of all the squares."""
    side = _PATCH
    rows, columns = (length // side for length in ink.shape)
    patches = ink[: rows * side, : columns * side].reshape(rows, side, columns, side).swapaxes(1, 2)
    ninths = patches.reshape(-1, 3, side // 3, 3, side // 3).mean(axis=(2, 4))
    are_filled = ninths.min(axis=(1, 2)) > 0.1 * ninths.mean(axis=(1, 2))
    return patches.reshape(-1, side, side)[are_filled], are_filled.sum() / max(1, rows * columns)


def is_noise(as_seen: Ink, levelled: Ink) -> bool:
    """Thousands of marks from edge to edge, in no rows and no columns, as in a picture of gravel."""
    if _filled_patches(as_seen)[1] < 0.7 or len(pieces_of(as_seen)[1]) < _MOST_LOOSE_MARKS:
        return False
    # In a patch of noise, the rows differ from each other little more than the diagonals do.
    patches, steps = _filled_patches(levelled)[0], np.arange(_PATCH)
    slanting = patches[:, (steps[:, None] + steps) % _PATCH, steps]
    level, upright, aslant = (
        each.mean(axis=axis).var(axis=1)
        for each, axis in ((patches, 2), (patches, 1), (slanting, 2))
    )
    return bool(np.count_nonzero(np.maximum(level, upright) > 5 * aslant) < 0.15 * len(patches))


def is_one_character(ink: Ink, classifier: Classifier) -> bool:
    _, _, width, height = cv2.boundingRect((ink > SOLID).astype(np.uint8))
    _, pieces = pieces_of(ink)
    if (pieces[:, 4] > pieces[:, 4].max() / 50).sum() > 14:
        return False
    odds = log_softmax(classifier.scores(classifier.features(normalise_glyph(ink)[None])))[0]
    best = int(odds.argmax())
    flat = classifier.classes[best] in "一二—-" and len(pieces) < 3
    if best in (classifier.not_a_character, classifier.crossed_out) or (
        width > 1.7 * height and not flat
    ):
        return False
    return bool(odds[best] > np.log(0.25))


def _support_for_turns(ink: Ink, size: float, classifier: Classifier) -> Floats:
    """How well the SVM knows the character-sized pieces after 0 to 3 anticlockwise quarter turns."""
    labels, pieces = pieces_of(cv2.dilate(ink, rectangle(size * 0.1, size * 0.1)))
    misfit = np.abs(np.log(pieces[:, 2:4] / size)).max(axis=1)
    chosen = [index for index in misfit.argsort()[:24] if misfit[index] < 0.8]
    if not chosen:
        return np.zeros(4)
    glyphs = []
    for index in chosen:
        left, top, width, height, _ = pieces[index]
        area = np.s_[top : top + height, left : left + width]
        glyphs.append(normalise_glyph(ink[area] * (labels[area] == index + 1)))
    turned = np.concatenate([np.rot90(glyphs, turns, (1, 2)) for turns in range(4)])
    best = classifier.scores(classifier.features(turned))[:, : len(COMMON)].max(axis=1)
    return np.asarray(best.reshape(4, -1).sum(axis=1))


def orientation_of(
    ink: Ink, size: float, classifier: Classifier, framing: Framing
) -> tuple[int, bool]:
    """The anticlockwise quarter turns that set characters upright, and if they then run downwards."""
    scale = 6 / size
    solid = (ink > SOLID).astype(np.float32)
    solid = np.pad(
        cv2.resize(
            solid,
            np.ceil(np.array(ink.shape[::-1]) * scale).astype(int),
            interpolation=cv2.INTER_AREA,
        ),
        12,
    )
    across = np.square(cv2.blur(solid, (31, 3))).sum() / np.square(cv2.blur(solid, (3, 31))).sum()
    downwards = np.array([across < 1 / _CLEARLY_LONGER, across > _CLEARLY_LONGER] * 2)
    if (turns := framing.turns) is None:
        # Most pictures are upright and few in columns, so a few pieces must not prove otherwise.
        support = _support_for_turns(ink, size, classifier) - 12 * downwards
        support[0] += 14
        turns = int(support.argmax())
    return turns, bool(downwards[turns] if framing.columns is None else framing.columns)


def size_by_rows(ink: Ink, size: float) -> float:
    """Correct a rough size, which broken or joined-up characters mislead, by the height of the rows."""
    scale = min(1.0, 16 / size)
    shape = np.ceil(np.array(ink.shape[::-1]) * scale).astype(int)
    small = cv2.resize(ink, shape, interpolation=cv2.INTER_AREA)
    small = cv2.convertScaleAbs(small, alpha=255 / max(1, int(small.max())))
    rows = find_rows(small, size * scale)
    if not rows:
        return size
    sizes = [course_of(row, small, size * scale)[2] / scale for row in rows]
    typical = np.percentile(sizes, 45, weights=[len(row.xs) for row in rows], method="inverted_cdf")
    return float(np.clip(typical, 0.5 * size, 1.8 * size))
