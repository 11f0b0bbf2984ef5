"""A photo of a sheet as a scanner would have shown it: flat, and on white."""

import cv2
import numpy as np

from ..core.arrays import Floats, Picture, levels_at
from ..core.geometry import is_convex, scaling, shrunk_to
from ..document.model import Page
from .ink import is_light_on_dark, rectangle
from .scans import Scan

_SURVEY_SIDE, _WIDEST_MARK = 500, 17  # pixels
_DARKEST_PAPER, _PAPER_GRAIN = 0.45, 0.93  # of the usual paper; what is darker is print, not shade


def flattening_of(page: Page) -> tuple[Floats, tuple[float, float]]:
    """From the picture to the flat sheet, which lies the same way up; and that sheet's size."""
    if page.sheet and is_convex(page.sheet):
        corners = np.array(page.sheet, np.float32)
        sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
        width, height = ((sides[:2] + sides[2:]) / 2).tolist()
        if width * height < 4 * page.width * page.height:
            flat = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
            return cv2.getPerspectiveTransform(corners, flat), (width, height)
    return np.eye(3), (page.width, page.height)


def _whitened(picture: Picture) -> Picture:
    small = shrunk_to(picture, _SURVEY_SIDE)
    if is_light_on_dark(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)):
        return picture
    paper = cv2.morphologyEx(
        cv2.blur(small, (3, 3)), cv2.MORPH_CLOSE, rectangle(_WIDEST_MARK, _WIDEST_MARK)
    )
    usual = max(1, levels_at(paper, 75)[0])
    paper[paper.mean(axis=2) < _DARKEST_PAPER * usual] = usual
    paper = cv2.resize(cv2.blur(np.maximum(paper, 1), (5, 5)), picture.shape[1::-1])
    levels = 255 * np.minimum(np.arange(256) / 255 / _PAPER_GRAIN, 1) ** 1.3
    return cv2.LUT(cv2.divide(picture, paper, scale=255), levels.astype(np.uint8))


def clean_picture(page: Page, longest_side: int) -> Picture:
    to_flat, size = flattening_of(page)
    picture = _whitened(Scan.of_page(page).shrunk_to(longest_side))
    scale = picture.shape[1] / page.width
    shape = [max(1, round(side * scale)) for side in size]
    transform = scaling(scale) @ to_flat @ scaling(1 / scale)
    return cv2.warpPerspective(picture, transform, shape, borderValue=(255, 255, 255))
