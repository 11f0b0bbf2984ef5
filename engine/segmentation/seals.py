"""Find red seals and fingerprints, which are no part of the text. The exports show them as pictures."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Picture, levels_at
from ..core.geometry import Box
from ..imaging.ink import rectangle


def find_seals(picture: Picture, size: float) -> Ink | None:
    """255 over each red mark that is round or solid, and too large to be a character."""
    red, green, blue = cv2.split(picture)
    redness = cv2.subtract(red, cv2.max(green, blue))
    is_red = cv2.threshold(
        redness, float(np.median(redness[::4, ::4])) + 22, 255, cv2.THRESH_BINARY
    )[1]
    if cv2.countNonZero(is_red) < size * size / 3:
        return None
    joined = cv2.morphologyEx(is_red, cv2.MORPH_CLOSE, rectangle(size * 0.2, size * 0.2))
    seals = np.zeros_like(is_red)
    for contour in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        short, long = sorted(cv2.minAreaRect(contour)[1])
        if short < 0.9 * size or long < 1.3 * size or long > min(2.2 * short, 14 * size):
            continue
        hull = cv2.convexHull(contour)
        shape = cv2.fillConvexPoly(np.zeros_like(is_red), hull, 255)
        filled = cv2.mean(is_red, shape)[0] / 255
        rim = cv2.polylines(np.zeros_like(is_red), [hull], True, 255)
        red_rim = cv2.mean(cv2.dilate(joined, rectangle(3, 3)), rim)[0] / 255
        if filled > 0.6 or (short > 2 * size and red_rim > 0.6 and filled > 0.1):
            seals |= shape
    return cv2.dilate(seals, rectangle(size * 0.4, size * 0.4)) if cv2.hasNonZero(seals) else None


def without_seals(darkness: Picture, places: Floats, seals: Sequence[Box]) -> Picture:
    """Red ink is not dark in red light. A line that is itself written in red stays as it is."""
    under = np.any([cv2.inRange(places, box[:2], box[2:]) for box in seals], axis=0)
    if under.all() or not under.any():
        return darkness
    in_red, in_green = (levels_at(darkness[~under][:, each], 98)[0] for each in (0, 1))
    return (
        np.where(under[..., None], darkness[..., :1], darkness)
        if in_red > 0.6 * in_green
        else darkness
    )
