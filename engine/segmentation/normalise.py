"""Prepare a picture: measure it on a small preview, then resample it once at the right scale."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..characters.classifier import Classifier
from ..core.arrays import Floats, Ink
from ..core.errors import NoiseError
from ..core.geometry import Box, box_around, scaling, shifting, transform_points, turning
from ..document.model import Framing
from ..imaging.ink import (
    SOLID,
    darkness_of,
    even_out,
    hull_of,
    is_light_on_dark,
    pieces_of,
    rough_ink,
    without_objects,
    without_specks,
)
from ..imaging.scans import Scan
from ..imaging.warping import moved, view, warp, whole_of
from . import measure
from .outline import find_outline, flattening
from .page import SIZE, NormalisedPage
from .rules import remove_rules
from .seals import find_seals, see_through

_PREVIEW_PIXELS = 900_000
_MOST_NORMALISED_PIXELS = 16_000_000
_FEWEST_PAGE_PIXELS = 300  # across the preview; a narrower picture is of a line or two
_CLEAR_SIZE = 13  # smaller writing falls to pieces on the preview, and is measured wrongly
_SIZE_STEP = 1.06  # sizes are rounded, so that another copy of a page is resampled the same way


@dataclass(frozen=True)
class _Survey:
    """What the preview showed, in the preview's pixels."""

    to_level: Floats  # after which lines run rightwards
    size: float
    columns: bool = False
    one_character: bool = False


def _has_writing(ink: Ink) -> bool:
    return bool(np.count_nonzero(ink > SOLID) > 8)


def _blank_page(scan: Scan, turns: int) -> NormalisedPage:
    """For a picture without writing, on which the user may still draw boxes."""
    nothing = np.zeros((8, 8), np.uint8)
    return NormalisedPage(nothing, nothing, turning(90 * turns) @ scaling(1000 / max(scan.box)))


def _survey(
    rough: Ink, flatten: Floats, classifier: Classifier, framing: Framing, name: str
) -> _Survey:
    ink, transform = moved(rough, flatten)
    if _has_writing(ink) and (
        max(ink.shape) > 500 or max(ink.shape) > 6 * measure.writing_size(ink)
    ):
        ink, step = moved(ink, turning(measure.skew_of(ink)))
        transform = step @ transform
    if measure.is_noise(rough, ink):  # it would take minutes to read
        raise NoiseError(name)
    if _has_writing(unruled := measure.without_long_lines(ink)):
        ink = unruled
    if not _has_writing(ink):
        return _Survey(transform, SIZE)
    size = measure.writing_size(ink)
    turns, columns = measure.orientation_of(ink, size, classifier, framing)
    size = measure.size_by_rows(np.ascontiguousarray(np.rot90(ink, turns + columns)), size)
    return _Survey(turning(90 * (turns + columns)) @ transform, size, columns)


def _paper_within(outline: Floats | None, like: Ink, margin: int) -> Ink:
    if outline is None:
        # Where a photo's dark edge meets the paper that we put beyond it, a thin line appears.
        rim = 2 * (min(like.shape) > _FEWEST_PAGE_PIXELS)
        return np.pad(np.full(np.subtract(like.shape, 2 * rim), 255, np.uint8), rim)
    inside = cv2.fillPoly(np.zeros_like(like), [np.rint(outline).astype(np.int32)], 255)
    return cv2.erode(inside, np.ones((2 * margin + 1,) * 2, np.uint8))


def _seal_boxes(seals: Ink | None, to_preview: Floats) -> list[Box]:
    areas = [] if seals is None else pieces_of(seals)[1][:, :4].tolist()
    shapes = (
        Box(left, top, left + width, top + height).corners for left, top, width, height in areas
    )
    return [box_around(transform_points(shape, np.linalg.inv(to_preview))) for shape in shapes]


def normalise_page(
    scan: Scan,
    classifier: Classifier,
    framing: Framing = Framing(),
    preview_pixels: int = _PREVIEW_PIXELS,
) -> NormalisedPage:
    whole = scan.box
    to_preview = scaling(min(1.0, math.sqrt(preview_pixels / whole.area)))
    preview = view(scan, to_preview, box_around(transform_points(whole.corners, to_preview)))
    grey = cv2.cvtColor(preview, cv2.COLOR_RGB2GRAY)
    if inverted := is_light_on_dark(grey):
        preview, grey = 255 - preview, 255 - grey
    rough = rough_ink(grey)
    if framing.corners:
        outline: Floats | None = transform_points(np.array(framing.corners), to_preview)
    else:
        outline = find_outline(preview, rough)
    on_paper = _paper_within(outline, rough, margin=0 if framing.corners else 4)
    if not _has_writing(rough & on_paper):
        return _blank_page(scan, framing.turns or 0)

    is_page = min(rough.shape) > _FEWEST_PAGE_PIXELS
    # The closed loop of a large character can pass for the outline of a normalised page.
    alone = rough & on_paper if framing.corners else rough
    if measure.is_one_character(
        np.ascontiguousarray(np.rot90(alone, framing.turns or 0)), classifier
    ):
        size = float(max(cv2.boundingRect(alone)[2:]))
        survey, rough = _Survey(turning(90 * (framing.turns or 0)), size, one_character=True), alone
        on_paper, seals = on_paper if framing.corners else np.full_like(rough, 255), None
    else:
        rough &= on_paper
        flatten = (
            np.eye(3)
            if outline is None
            else flattening(outline, None if framing.corners else whole_of(rough))
        )
        survey = _survey(rough, flatten, classifier, framing, scan.name)
        if survey.size < _CLEAR_SIZE and preview_pixels == _PREVIEW_PIXELS < whole.area / 2:
            return normalise_page(scan, classifier, framing, 3 * _PREVIEW_PIXELS)
        if is_page:
            survey = replace(survey, size=_SIZE_STEP ** round(math.log(survey.size, _SIZE_STEP)))
        seals = find_seals(preview, survey.size)

    hull = hull_of(rough)[:, 0]
    area = box_around(transform_points(hull, survey.to_level)).grown(round(survey.size * 0.6))
    scale = min(SIZE / survey.size, math.sqrt(_MOST_NORMALISED_PIXELS / area.area))
    to_normalised = scaling(scale) @ shifting(-area.left, -area.top) @ survey.to_level
    area = Box(0, 0, math.ceil(area.width * scale), math.ceil(area.height * scale))
    if is_page:  # its pixels are tied to the picture's corner, not to the outermost speck of ink
        to_normalised = shifting(*-transform_points(np.zeros(2), to_normalised) % 4) @ to_normalised
        area = Box(0, 0, area.width // 4 * 4 + 8, area.height // 4 * 4 + 8)
    from_picture, size = to_normalised @ to_preview, survey.size * scale
    if seals is None:
        grey = view(scan, from_picture, area, inverted, grey=True)
    else:
        grey = see_through(
            view(scan, from_picture, area, inverted), warp(seals, to_normalised, area)
        )
    darkness = cv2.min(darkness_of(grey, size * 0.5), warp(on_paper, to_normalised, area))
    soft_ink = even_out(darkness, size * 2)
    if survey.one_character:
        return NormalisedPage(
            without_specks(soft_ink, 4), soft_ink, from_picture, size, one_character=True
        )
    soft_ink = without_objects(soft_ink, size)
    unruled, underlines, walls = remove_rules(soft_ink, size)
    ink = without_specks(unruled, size * size / 230)
    # The line reader is used to faint rules, and can still make out a stroke that lay along one.
    soft_ink = cv2.max(unruled, cv2.convertScaleAbs(soft_ink, alpha=0.3))
    if outline is not None:
        outline = transform_points(outline, np.linalg.inv(to_preview))
    seal_boxes = _seal_boxes(seals, to_preview)
    return NormalisedPage(
        ink,
        soft_ink,
        from_picture,
        size,
        survey.columns,
        False,
        seal_boxes,
        underlines,
        walls,
        outline,
    )
