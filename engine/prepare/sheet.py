"""Prepare a picture for reading."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from ..arrays import Floats, Ink, Integers, Picture
from ..characters.classifier import Classifier
from ..geometry import Box, box_around, scaling, shifting, transform_points, turning
from . import measure
from .ink import SOLID, darkness_of, even_out, rough_ink, without_specks
from .outline import find_outline, flattening
from .rules import remove_rules
from .seals import find_seals, see_through

SIZE = 40  # pixels that a usual character measures on a sheet
_PREVIEW_PIXELS = 900_000
_MOST_SHEET_PIXELS = 16_000_000


@dataclass(frozen=True)
class Sheet:
    """A page's ink with its lines running left to right."""

    ink: Ink  # strokes alone
    soft_ink: Ink  # before faint marks were dropped
    from_picture: Floats
    size: float = SIZE
    columns: bool = False  # the characters lie on their left side, so that columns became lines
    one_character: bool = False
    underlines: Integers = field(default_factory=lambda: np.zeros((0, 5), int))
    walls: Ink | None = None  # where upright rules were

    @property
    def direction(self) -> int:
        middle = np.array(self.ink.shape[::-1]) / 2
        start, end = self.to_picture(np.array([middle, middle + np.array([1, 0])]))
        return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 360

    def to_picture(self, points: Floats) -> Floats:
        return transform_points(points, np.linalg.inv(self.from_picture))

    def has_wall_between(self, first: Box, second: Box) -> bool:
        if self.walls is None:
            return False
        row = int(np.clip(second.centre[1], 0, len(self.walls) - 1))
        return bool(self.walls[row, max(0, first.right - 2) : max(0, second.left + 2)].any())

    def box_on_sheet(self, box: Box) -> Box:
        """Uses the middles of the sides, so that a box does not grow on a tilted page."""
        middles = (box.corners + np.roll(box.corners, 1, axis=0)) / 2
        return box_around(transform_points(middles, self.from_picture))


class _Pyramid:
    """The picture at halving sizes, so that no warp shrinks it enough to lose strokes."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]

    def view(self, transform: Floats, area: Box, grey: bool = False) -> Picture:
        scale = math.sqrt(abs(np.linalg.det(transform[:2, :2] / transform[2, 2])))
        level = max(0, math.floor(math.log2(0.7 / scale)) + 1 if scale < 0.6 else 0)
        level = min(level, int(math.log2(min(self._levels[0].shape[:2]))))
        while len(self._levels) <= level:
            last = self._levels[-1]
            self._levels.append(cv2.resize(last, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        source = self._levels[level]
        if grey:
            source = cv2.cvtColor(source, cv2.COLOR_RGB2GRAY)
        return _warp(source, transform @ scaling(2**level), area, cv2.BORDER_REPLICATE, scale > 1.2)


def _warp(
    source: Picture, transform: Floats, area: Box, border: int = cv2.BORDER_CONSTANT, cubic: bool = False
) -> Picture:
    # Our transforms act on pixel corners, OpenCV's on pixel centres.
    centred = shifting(-area.left - 0.5, -area.top - 0.5) @ transform @ shifting(0.5, 0.5)
    flags = cv2.INTER_CUBIC if cubic else cv2.INTER_LINEAR
    return cv2.warpPerspective(source, centred, area[2:] - np.array(area[:2]), flags=flags, borderMode=border)


def _whole(picture: Picture) -> Box:
    return Box(0, 0, picture.shape[1], picture.shape[0])


def _moved(ink: Ink, transform: Floats) -> tuple[Ink, Floats]:
    """Transform the inked area, and return the transform that includes its new origin."""
    left, top, width, height = cv2.boundingRect(ink)
    area = box_around(transform_points(Box(left, top, left + width, top + height).corners, transform))
    area = area.grown(2)
    return _warp(ink, transform, area), shifting(-area.left, -area.top) @ transform


def _is_light_on_dark(grey: Ink) -> bool:
    darkest, middle, lightest = np.percentile(grey[::2, ::2], (0.5, 50, 99.5))
    if middle > 110 or lightest - middle < 2.5 * (middle - darkest):
        return False
    # A small sheet on a dark table has such levels too, but its light areas are wide.
    light = (grey > (middle + lightest) / 2).astype(np.uint8)
    side = max(9, min(grey.shape) // 25)
    return bool(cv2.erode(light, np.ones((side, side), np.uint8)).sum() < 0.05 * light.sum())


def _has_writing(ink: Ink) -> bool:
    return np.count_nonzero(ink > SOLID) > 8


def _bare_sheet(picture: Picture) -> Sheet:
    """For a picture without writing, on which the user may still draw boxes."""
    scale = min(1.0, 1000 / max(picture.shape))
    shape = (math.ceil(picture.shape[0] * scale), math.ceil(picture.shape[1] * scale))
    return Sheet(np.zeros(shape, np.uint8), np.zeros(shape, np.uint8), scaling(scale))


def prepare_sheet(picture: Picture, classifier: Classifier) -> Sheet:
    pyramid, whole = _Pyramid(picture), _whole(picture)
    to_preview = scaling(min(1.0, math.sqrt(_PREVIEW_PIXELS / whole.area)))
    preview = pyramid.view(to_preview, box_around(transform_points(whole.corners, to_preview)))
    grey = cv2.cvtColor(preview, cv2.COLOR_RGB2GRAY)
    if _is_light_on_dark(grey):
        pyramid, preview, grey = _Pyramid(255 - picture), 255 - preview, 255 - grey
    rough = rough_ink(grey)
    on_paper = np.full_like(rough, 255)
    if not _has_writing(rough):
        return _bare_sheet(picture)

    to_level, columns, seals = np.eye(3), False, None
    one_character = measure.is_one_character(rough, classifier)
    if one_character:
        size = float(max(cv2.boundingRect(rough)[2:]))
    else:
        if (outline := find_outline(preview, rough)) is not None:
            on_paper = cv2.fillConvexPoly(np.zeros_like(rough), outline.astype(np.int32), 255)
            on_paper = cv2.erode(on_paper, np.ones((9, 9), np.uint8))
            rough &= on_paper
            to_level = flattening(outline, *rough.shape[::-1])
        if not _has_writing(rough):
            return _bare_sheet(picture)
        to_level, size, columns = _level(rough, to_level, classifier)
        seals = find_seals(preview, size)

    inked = box_around(transform_points(cv2.convexHull(cv2.findNonZero(rough)).reshape(-1, 2), to_level))
    area = inked.grown(round(size * 0.6))
    scale = min(SIZE / size, math.sqrt(_MOST_SHEET_PIXELS / area.area))
    to_sheet = scaling(scale) @ shifting(-area.left, -area.top) @ to_level
    area = Box(0, 0, math.ceil(area.width * scale), math.ceil(area.height * scale))
    from_picture, size = to_sheet @ to_preview, size * scale
    if seals is None:
        grey = pyramid.view(from_picture, area, grey=True)
    else:
        grey = see_through(pyramid.view(from_picture, area), _warp(seals, to_sheet, area))
    darkness = darkness_of(grey, size * 0.5) & _warp(on_paper, to_sheet, area, cubic=False)
    soft_ink = even_out(darkness, size * 2)
    if one_character:
        return Sheet(without_specks(soft_ink, 4), soft_ink, from_picture, size, one_character=True)
    soft_ink, underlines, walls = remove_rules(soft_ink, size)
    ink = without_specks(soft_ink, size * size / 230)
    return Sheet(ink, soft_ink, from_picture, size, columns, False, underlines, walls)


def _level(rough: Ink, flatten: Floats, classifier: Classifier) -> tuple[Floats, float, bool]:
    """The transform after which lines run rightwards, the writing's size, and if it is in columns."""
    ink, transform = _moved(rough, flatten)
    if not _has_writing(ink):
        return transform, SIZE, False
    skew = measure.skew_of(ink)
    if max(ink.shape) > 6 * measure.writing_size(ink) or max(ink.shape) > 500:
        ink, step = _moved(ink, turning(skew))
        transform = step @ transform
    if _has_writing(unruled := measure.without_long_lines(ink)):
        ink = unruled
    if not _has_writing(ink):
        return transform, SIZE, False
    size = measure.writing_size(ink)
    turns = measure.quarter_turns_to_upright(ink, size, classifier)
    columns = measure.runs_in_columns(np.ascontiguousarray(np.rot90(ink, turns)), size)
    return turning(90 * (turns + columns)) @ transform, size, columns
