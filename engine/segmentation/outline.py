"""Find the sheet of paper in a photo."""

import cv2
import numpy as np

from ..core.arrays import Floats, Ink, Picture
from ..core.geometry import Box
from ..imaging.ink import SOLID, hull_of, rectangle

_SIDE = 400  # the outline is sought at this size


def find_outline(picture: Picture, ink: Ink) -> Floats | None:
    """The convex outline of the smooth region holding nearly all writing, if it is not everything."""
    if min(ink.shape) < _SIDE / 2:
        return None
    scale = _SIDE / max(ink.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale)
    blank = cv2.medianBlur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, rectangle(9, 9)), 5)
    edges = cv2.dilate(cv2.Canny(blank, 35, 90), rectangle(3, 3))
    count, regions = cv2.connectedComponents(255 - edges, connectivity=4)
    if count < 3:
        return None
    writing = cv2.resize(ink, blank.shape[1::-1], interpolation=cv2.INTER_NEAREST) > SOLID * 1.5
    sheet = 1 + np.bincount(regions[writing], minlength=count)[1:].argmax()
    region = cv2.dilate((regions == sheet).astype(np.uint8), rectangle(3, 3))
    hull = hull_of(region)
    inside = cv2.fillConvexPoly(np.zeros_like(region), hull, 1) > 0
    if not 0.15 < inside.mean() < 0.97:
        return None
    # A fold or a hard shadow also makes an edge, but then there is writing on paper beyond it.
    brightness = blank.max(axis=2)
    on_paper = (edges == 0) & (brightness > 0.45 * np.median(brightness[inside]))
    if (writing & on_paper & ~inside).sum() > 0.02 * (writing & inside).sum():
        return None
    return hull[:, 0].astype(float) / scale


def flattening(outline: Floats, view: Box | None) -> Floats:
    """The transform that makes a rectangle of the outline, unless the `view` cuts its corners off."""
    contour = cv2.convexHull(outline.astype(np.float32))
    corners = cv2.approxPolyDP(contour, 0.02 * cv2.arcLength(contour, True), True)[:, 0]
    cut_off = sum(not view.grown(-7).holds(corner) for corner in corners) if view else 0
    if len(corners) != 4 or cut_off > 1 or cv2.contourArea(corners, oriented=True) < 16:
        return np.eye(3)
    corners = np.roll(corners, -corners.sum(axis=1).argmin(), axis=0)
    sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    size = (sides[:2] + sides[2:]) / 2
    flat = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * size
    return cv2.getPerspectiveTransform(corners, flat)
