"""Tell ink from paper, whatever the light."""

import cv2
import numpy as np

from ..core.arrays import Ink, Integers, Mask, levels_at
from ..core.geometry import shrunk_to

SOLID = 90  # ink at least this dark counts as part of a stroke's body
_FAINTEST_WRITING = 22
_PAGE_SIDE = 400  # a smaller picture may be of one character, whose strokes are not thin


def rectangle(width: float, height: float) -> Ink:
    """A structuring element with odd sides, so that opening and closing shift nothing."""
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def darkness_of(grey: Ink, widest_stroke: float) -> Ink:
    """How much darker each pixel is than the paper around it. Shadows count as paper."""
    smooth = cv2.blur(grey, (3, 3))
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, rectangle(widest_stroke, widest_stroke))
    # The floor keeps the grain of a dark table from being magnified into ink.
    floor = levels_at(paper[::8, ::8], 90)[0] * 0.4 + 1
    return cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, np.uint8(floor)), scale=255)


def typical_darkness(darkness: Ink) -> float:
    sample = darkness[::2, ::2] if darkness.size > 100_000 else darkness
    threshold, _ = cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)
    dark = sample[sample > threshold]
    return max(_FAINTEST_WRITING * 2, levels_at(dark, 75)[0] if dark.size else 0)


def even_out(darkness: Ink, reach: float, writing: Ink) -> Ink:
    """Bring the `writing` of pale and dark pens to the same strength, and paper grain to nothing."""
    height, width = darkness.shape
    step = max(1, int(reach / 4))
    peaks = cv2.dilate(writing, rectangle(step, step))[::step, ::step]
    peaks = cv2.blur(cv2.dilate(peaks, rectangle(5, 3)), (5, 3))
    peaks = np.maximum(peaks, np.uint8(max(_FAINTEST_WRITING * 2, typical_darkness(writing) * 0.7)))
    grain = min(1.5 * levels_at(darkness[::3, ::3], 50)[0], float(peaks.min()) / 3)
    local = cv2.resize(peaks, (width, height))
    return cv2.divide(
        cv2.subtract(darkness, np.full_like(darkness, grain)), local - np.uint8(grain), scale=255
    )


def is_light_on_dark(grey: Ink) -> bool:
    if min(grey.shape) > _PAGE_SIDE:
        # A blackboard may hang on a light wall, so ask which way the thin marks differ from their ground.
        small = shrunk_to(grey, 500)
        ground = cv2.medianBlur(small, 15)
        light, dark = (
            cv2.sumElems(cv2.subtract(cv2.subtract(*pair), 25))[0]
            for pair in ((small, ground), (ground, small))
        )
        if max(light, dark) > 4 * min(light, dark) + 5000:
            return (
                bool(light > dark)
                and levels_at(ground[cv2.subtract(small, ground) > 25], 50)[0] < 110
            )
    darkest, middle, lightest = levels_at(grey[::2, ::2], 0.5, 50, 99.5)
    if middle > 110 or lightest - middle < 2.5 * (middle - darkest):
        return False
    # A small sheet on a dark table has such levels too, but its light areas are wide.
    light = (grey > (middle + lightest) / 2).astype(np.uint8)
    side = max(9, min(grey.shape) // 25)
    return bool(cv2.erode(light, np.ones((side, side), np.uint8)).sum() < 0.05 * light.sum())


def stroke_width(ink: Ink | Mask, factor: float = 2.4) -> float:
    """About twice the area over the outline, which a pixel grid makes longer than it is."""
    levels = ink.view(np.uint8)
    outline = sum(
        cv2.norm(first, second, cv2.NORM_L1) if first.size else 0
        for first, second in ((levels[1:], levels[:-1]), (levels[:, 1:], levels[:, :-1]))
    )
    return max(1.0, factor * cv2.sumElems(levels)[0] / max(1.0, outline))


def rough_ink(grey: Ink) -> Ink:
    """The ink of a picture whose writing is of unknown size."""
    widest = max(15, min(grey.shape) / 16)
    darkness = darkness_of(grey, widest)
    stroke = stroke_width(darkness > 0.6 * typical_darkness(darkness))
    # Now that the pen is known, highlighter and other broad marks can count as paper.
    darkness = darkness_of(grey, max(7, 2.6 * stroke))
    return without_specks(even_out(darkness, 3 * widest, darkness), 3)


def pieces_of(ink: Ink, threshold: int = SOLID) -> tuple[Integers, Integers]:
    """Connected pieces: their label map, and left, top, width, height and area for labels 1 up."""
    _, solid = cv2.threshold(ink, threshold, 1, cv2.THRESH_BINARY)
    count, labels = cv2.connectedComponents(solid)
    # From runs of pixels, which is four times as fast as OpenCV's own statistics.
    flat = cv2.copyMakeBorder(solid, 0, 0, 1, 1, cv2.BORDER_CONSTANT).ravel()
    edges = np.flatnonzero(flat[1:] != flat[:-1])
    (ys, xs), lengths = np.divmod(edges[::2], ink.shape[1] + 2), edges[1::2] - edges[::2]
    owners, sides = labels[ys, xs] - 1, np.repeat([[ink.size], [ink.size], [0], [0]], count - 1, 1)
    for side, extreme, values in zip(
        sides,
        (np.minimum, np.minimum, np.maximum, np.maximum),
        (xs, ys, xs + lengths, ys + 1),
        strict=True,
    ):
        extreme.at(side, owners, values)
    areas = np.bincount(owners, lengths, count - 1).astype(int)
    return labels, np.column_stack([*sides[:2], *(sides[2:] - sides[:2]), areas])


def mask_of(labels: Integers, chosen: Integers) -> Ink:
    """255 on the chosen pieces, which are given as flags for labels 1 up."""
    return np.take(np.append(False, chosen).astype(np.uint8) * 255, labels)


def without_specks(ink: Ink, smallest: float) -> Ink:
    """Keep strokes with their soft edges; drop dust, grain and writing that shows through."""
    labels, pieces = pieces_of(ink, 62)
    cores = np.bincount(labels[ink > 125], minlength=len(pieces) + 1)[1:]
    kept = mask_of(labels, (pieces[:, 4] >= smallest) & (cores > 0.03 * pieces[:, 4]))
    return cv2.bitwise_and(ink, cv2.dilate(kept, rectangle(3, 3)))


def hull_of(ink: Ink) -> Integers:
    """The convex outline, as OpenCV gives a contour. Only each row's two ends can lie on it."""
    inked = ink > 0
    rows = np.flatnonzero(inked.any(axis=1))
    ends = (inked.argmax(axis=1), inked.shape[1] - 1 - inked[:, ::-1].argmax(axis=1))
    return cv2.convexHull(
        np.vstack([np.column_stack([xs[rows], rows]) for xs in ends]).astype(np.int32)
    )
