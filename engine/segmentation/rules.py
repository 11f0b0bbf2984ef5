"""Remove ruled lines, grids and underlines, keeping the strokes that cross them."""

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Mask
from ..core.geometry import Box
from ..imaging.ink import SOLID, mask_of, pieces_of, rectangle

_FAINT = 45


def _straight_runs(ink: Ink, length: float) -> Ink:
    """The darkness of level runs of at least this length, with a pixel of slack for slope."""
    return cv2.morphologyEx(cv2.dilate(ink, rectangle(1, 3)), cv2.MORPH_OPEN, rectangle(length, 1))


def _is_rule(ink: Ink, run: Mask, top: int, size: float) -> bool:
    """Aligned strokes of neighbouring characters make a run too, but a short one, in among ink."""
    length, thicknesses = run.shape[1], run.sum(axis=0)
    inked = (run & (ink[top : top + len(run)] > _FAINT)).any(axis=0).mean()
    if np.median(thicknesses) > size * 0.4 or (inked < 0.97 and length < 6 * size):
        return False
    middles = top + run.argmax(axis=0) + thicknesses // 2
    away = np.arange(0.15 * size, 0.35 * size).astype(int)[:, None]
    sides = (
        ink[np.clip(middles + side * away, 0, len(ink) - 1), np.arange(length)] for side in (-1, 1)
    )
    flanked = min((side > SOLID).any(axis=0).mean() for side in sides)
    return bool(flanked < 0.25 or length > 14 * size or (inked > 0.97 and length > 7 * size))


def _thin_part(run: Mask) -> Mask:
    """Dense characters that touch a rule make runs too. Follow the rule from where it is bare."""
    thicknesses, columns = run.sum(axis=0), np.arange(run.shape[1])
    usual = np.percentile(thicknesses, 40)
    bare = thicknesses <= usual + 1
    middles = np.interp(columns, columns[bare], (run.argmax(axis=0) + (thicknesses - 1) / 2)[bare])
    # Where two rules run close together, both are in the run and both must stay in it.
    return run & (
        (thicknesses <= 2 * usual + 1)
        | (np.abs(np.arange(len(run))[:, None] - middles) <= usual / 2 + 1)
    )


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
    rules = np.zeros_like(ink)
    for index in np.flatnonzero(pieces[:, 2] >= shortest):
        left, top, width, height, _ = pieces[index]
        area = np.s_[top : top + height, left : left + width]
        own = labels[area] == index + 1
        if _is_rule(ink[:, left : left + width], own, top, size):
            own = _thin_part(own)
            # Strokes that lie along a rule must not pass for its own darkness.
            rules[area][own] = min(255, 1.15 * np.percentile(runs[area][own], 70))
    return rules


def _evenly_spaced(xs: Floats, size: float) -> Floats | None:
    """Every wall of a row of squares, faint ones included, if these uprights are mostly such walls."""
    periods = size * np.geomspace(0.85, 2.8, 500)
    harmony = np.exp(2j * np.pi * xs / periods[:, None]).sum(axis=1)
    strong = np.flatnonzero(np.abs(harmony) > 0.9 * np.abs(harmony).max())
    strong = strong[periods[strong] > 0.9 * periods[strong[-1]]]  # half the period fits as well
    best = strong[np.abs(harmony[strong]).argmax()]
    period, phase = periods[best], np.angle(harmony[best]) / (2 * np.pi)
    steps = xs / period - phase
    misses = steps - np.rint(steps)
    fitting = np.abs(misses) < 0.09
    found, first = np.unique(np.rint(steps[fitting]), return_index=True)
    if len(found) < max(4, 0.4 * len(xs)) or len(found) < 0.5 * (np.ptp(found) + 1):
        return None
    every = np.arange(found[0] - 2, found[-1] + 3)
    drift = cv2.medianBlur(misses[fitting][first].astype(np.float32)[None], 3)[0]
    return np.asarray((every + phase + np.interp(every, found, drift)) * period)


def _cell_walls(ink: Ink, level_rules: Ink, size: float) -> Ink:
    """The short uprights of composition paper, which stand on a rule at even steps."""
    mended = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, rectangle(1, 5))
    runs = cv2.transpose(_straight_runs(cv2.transpose(mended), size * 0.9))
    _, pieces = pieces_of(runs, _FAINT)
    ends = cv2.dilate(level_rules, rectangle(1, size * 0.3))
    left, top, width, height = pieces[:, :4].T
    xs, bottom = left + (width - 1) / 2, top + height - 1
    standing = (ends[top, xs.astype(int)] > 0) | (ends[bottom, xs.astype(int)] > 0)
    order = np.flatnonzero(standing & (width < size * 0.3) & (height < 2.6 * size))
    order = order[(top + bottom)[order].argsort()]
    walls = np.zeros_like(ink)
    for row in np.split(order, np.flatnonzero(np.diff((top + bottom)[order]) > size * 0.7) + 1):
        if len(row) >= 4 and (places := _evenly_spaced(xs[row], size)) is not None:
            darkness = int(np.percentile(runs[(top + bottom)[row] // 2, xs[row].astype(int)], 70))
            reach = float(np.median(width[row])) / 2 - 1
            first, last = int(np.percentile(top[row], 20)), int(np.percentile(bottom[row], 80))
            for x in places:
                cv2.rectangle(
                    walls, (round(x - reach), first), (round(x + reach), last), darkness, -1
                )
    return walls


def _erase(ink: Ink, rules: Ink, size: float) -> Ink:
    """Erase level rules, except where a darker pen or a crossing stroke lies on them."""
    level = cv2.dilate(rules, rectangle(3, 3))
    covered = (level > 0) & (ink <= cv2.convertScaleAbs(level, alpha=1.25, beta=25))
    rest = ink * ~covered
    crossing = cv2.morphologyEx(
        cv2.dilate(rest, rectangle(3, 1)), cv2.MORPH_CLOSE, rectangle(1, size * 0.3)
    )
    touching = cv2.dilate(cv2.threshold(rest, 110, 255, cv2.THRESH_TOZERO)[1], rectangle(1, 5))
    return cv2.min(ink, cv2.max(crossing, touching))


def _without_remnants(ink: Ink, rules: Ink, size: float) -> Ink:
    """Drop the pieces that lie wholly along a rule, unless a much darker pen made them."""
    labels, pieces = pieces_of(ink, _FAINT)
    level = cv2.dilate(rules, rectangle(7, 7))
    along = (level > 0) & (ink <= cv2.convertScaleAbs(level, alpha=1.7, beta=20))
    inside = np.bincount(labels[along], minlength=len(pieces) + 1)[1:]
    is_comma = (pieces[:, 2:4].min(axis=1) > 0.12 * size) & (
        pieces[:, 2:4].max(axis=1) < 0.4 * size
    )
    return ink & ~mask_of(labels, (inside > 0.85 * pieces[:, 4]) & ~is_comma)


def _underlines(level: Ink, upright: Ink, size: float) -> list[Box]:
    """Unlike the lines of ruled paper or of a table, they are short and meet no upright."""
    pieces = pieces_of(level, 0)[1].tolist()
    rules = [Box(left, top, left + width, top + height) for left, top, width, height, _ in pieces]
    if sum(rule.width > 0.8 * level.shape[1] for rule in rules) > 2:
        return []
    return [
        rule
        for rule in rules
        if rule.width > 2 * size
        and not upright[rule.top : rule.bottom, rule.left : rule.right].any()
    ]


def remove_rules(ink: Ink, size: float) -> tuple[Ink, list[Box], Ink]:
    """The ink without its rules; the underlines of a form; and the upright rules."""
    level = _level_rules(ink, size, 2.8 * size, dashed=True)
    upright = cv2.transpose(_level_rules(cv2.transpose(ink), size, 2.6 * size, dashed=False))
    has_level = cv2.hasNonZero(level)
    if has_level:
        upright = cv2.max(upright, _cell_walls(ink, level, size))
        ink = _erase(ink, level, size)
    if has_upright := cv2.hasNonZero(upright):
        ink = cv2.transpose(_erase(cv2.transpose(ink), cv2.transpose(upright), size))
    if has_level or has_upright:
        ink = _without_remnants(ink, cv2.max(level, upright), size)
    return ink, _underlines(level, upright, size) if has_level else [], upright
