"""Remove ruled lines, grids and underlines, keeping the strokes that cross them."""

import cv2
import numpy as np

from ..arrays import Ink, Integers
from .ink import mask_of, pieces_of, rectangle

_FAINT = 45


def _straight_runs(ink: Ink, length: float) -> Ink:
    """The darkness of level runs of at least this length, with a pixel of slack for slope."""
    return cv2.morphologyEx(cv2.dilate(ink, rectangle(1, 3)), cv2.MORPH_OPEN, rectangle(length, 1))


def _level_rules(ink: Ink, size: float, shortest: float, dashed: bool) -> Ink:
    """The darkness of the rules that run across, and 0 elsewhere."""
    joined = ink
    if dashed:
        thin = cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, rectangle(1, size * 0.2))
        joined = cv2.max(ink, cv2.morphologyEx(thin, cv2.MORPH_CLOSE, rectangle(size * 0.25, 1)))
    runs = _straight_runs(joined, size * 1.4)
    if runs.max() <= _FAINT:
        return np.zeros_like(ink)
    labels, pieces = pieces_of(runs, _FAINT)
    lengths = pieces[:, 2]
    is_rule = lengths >= shortest
    for index in np.flatnonzero(is_rule):
        left, top, width, height, _ = pieces[index]
        area = np.s_[top : top + height, left : left + width]
        own = labels[area] == index + 1
        inked = (own & (ink[area] > _FAINT)).any(axis=0).mean()
        # Aligned strokes of neighbouring characters make a broken line too, but never a long one.
        thin_enough = np.median(own.sum(axis=0)) < size * 0.4
        is_rule[index] = thin_enough and (inked > 0.97 or width > 6 * size)
    return cv2.bitwise_and(runs, mask_of(labels, is_rule))


def _cell_walls(ink: Ink, level_rules: Ink, size: float) -> Ink:
    """The short uprights of composition paper, which reach from one rule to the next."""
    runs = cv2.transpose(_straight_runs(cv2.transpose(ink), size * 0.95))
    labels, pieces = pieces_of(runs, _FAINT)
    ends = cv2.dilate(level_rules, rectangle(1, size * 0.2))
    ends[:3] = ends[-3:] = 255
    left, top, width, height = pieces[:, :4].T
    middle = left + width // 2
    walls = (ends[top, middle] > 0) & (ends[top + height - 1, middle] > 0)
    same_row = walls & (np.abs(top[:, None] - top) < size / 2)
    # Tall strokes can touch two rules as well, but not as often as every third character.
    walls &= same_row.sum(axis=1) >= np.maximum(4, ink.shape[1] / np.maximum(height, size) / 3)
    return cv2.bitwise_and(runs, mask_of(labels, walls))


def _erase(ink: Ink, rules: Ink, size: float) -> Ink:
    """Erase level rules, except where a darker pen or a crossing stroke lies on them."""
    level = cv2.dilate(rules, rectangle(3, 3))
    covered = (level > 0) & (ink <= cv2.convertScaleAbs(level, alpha=1.2, beta=15))
    rest = ink * ~covered
    crossing = cv2.morphologyEx(cv2.dilate(rest, rectangle(3, 1)), cv2.MORPH_CLOSE, rectangle(1, size * 0.3))
    touching = cv2.dilate(cv2.threshold(rest, 110, 255, cv2.THRESH_TOZERO)[1], rectangle(1, 5))
    return cv2.min(ink, cv2.max(crossing, touching))


def remove_rules(ink: Ink, size: float) -> tuple[Ink, Integers, Ink]:
    """The ink without its rules; left, top, width, height and area of level ones; upright ones."""
    level = _level_rules(ink, size, 2.8 * size, dashed=True)
    upright = cv2.transpose(_level_rules(cv2.transpose(ink), size, 2.6 * size, dashed=False))
    has_level = cv2.hasNonZero(level)
    if has_level or len(ink) < 3 * size:
        upright = cv2.max(upright, _cell_walls(ink, level, size))
    if has_level:
        ink = _erase(ink, level, size)
    if cv2.hasNonZero(upright):
        ink = cv2.transpose(_erase(cv2.transpose(ink), cv2.transpose(upright), size))
    return ink, pieces_of(level, 0)[1] if has_level else np.zeros((0, 5), int), upright
