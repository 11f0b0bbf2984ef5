"""Prepare a picture: survey it, then find its lines and rules with the page level and at a set scale."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ..characters.classifier import Classifier
from ..core.arrays import Floats, Ink, Picture
from ..core.errors import NoiseError
from ..core.geometry import Box, box_around, scaling, shifting, transform_points, turning
from ..document.model import Framing
from ..imaging.ink import SOLID, is_light_on_dark, pieces_of, rough_ink
from ..imaging.scans import Scan
from ..imaging.warping import Paper, whole_of
from .detection import BEST_SIZE, Detection, survey
from .networks import Segmenter
from .orientation import Orienter, skew_of
from .outline import find_outline, flattening
from .page import SIZE, NormalisedPage
from .rings import find_rings
from .rows import rows_of
from .seals import find_seals
from .text_lines import OVERLOOKED, TextLine, steadied, usual_size
from .textless import is_noise, is_one_character

_PREVIEW_PIXELS = 400_000
_LIKELY, _SURE = 0.7, 0.85  # scores of lines; a picture without a likely one has no text
_MOST_PARTS, _SHORTEST_LINE = 5, 2.5  # one character may pass for so many lines, shorter than this
_SQUEEZE = 0.72  # draws characters together along the direction that the user chose
_LEAST_INSIDE = 0.36  # in character sizes; a line nearer to the picture's edge is cut off


def _ink_of(preview: Picture) -> tuple[Ink, bool]:
    """All of it, text or not; and whether it is light on a dark ground."""
    grey = cv2.cvtColor(preview, cv2.COLOR_RGB2GRAY)
    light = is_light_on_dark(grey)
    return rough_ink(255 - grey if light else grey), light


def _may_be_one_character(lines: Sequence[TextLine], whole: Box) -> bool:
    large = max(whole.width, whole.height) / 4
    return len(lines) <= _MOST_PARTS and all(
        line.score < _LIKELY or line.length < _SHORTEST_LINE or line.size > large for line in lines
    )


def _one_character(
    paper: Paper, preview: Picture, to_preview: Floats, turns: int, classifier: Classifier
) -> NormalisedPage | None:
    ink, light = _ink_of(preview)
    if np.count_nonzero(ink > SOLID) <= 8:
        return None
    if not is_one_character(np.ascontiguousarray(np.rot90(ink, turns)), classifier):
        return None
    left, top, width, height = cv2.boundingRect(ink)
    centred = shifting(-left - width / 2, -top - height / 2) @ to_preview
    from_picture = scaling(SIZE / max(width, height)) @ turning(90 * turns) @ centred
    line = TextLine(np.array([[-0.6, 0], [0.6, 0]]) * SIZE, SIZE, light=light)
    return NormalisedPage(paper, from_picture, [line], one_character=True)


def _flattened(
    paper: Paper, preview: Picture, to_preview: Floats, lines: Sequence[TextLine]
) -> tuple[Floats | None, Floats]:
    """The paper's outline in the picture, if any, and the transform that makes it a rectangle."""
    if paper.corners is not None:
        return paper.corners, flattening(paper.corners, None)
    writing = np.zeros(preview.shape[:2], np.uint8)
    small, inner = 0.75 * usual_size(lines), paper.box.grown(-round(usual_size(lines) / 2))
    for line in lines:
        # Smaller text that runs off the picture may be on whatever the paper lies on.
        if line.size > small or all(map(inner.holds, line.points[[0, -1]])):
            points = transform_points(line.points, to_preview).astype(np.int32)
            cv2.polylines(
                writing, [points], False, 255, math.ceil(line.size * to_preview[0, 0] / 2)
            )
    if (outline := find_outline(preview, writing)) is None:
        return None, np.eye(3)
    flatten = flattening(outline, whole_of(preview)) @ to_preview
    return transform_points(outline, np.linalg.inv(to_preview)), flatten


def _depth_within(outline: Floats, line: TextLine) -> float:
    """How far inside an outline a line mostly lies."""
    contour, middles = outline.astype(np.float32), (line.points[1:] + line.points[:-1]) / 2
    depths = [cv2.pointPolygonTest(contour, each, True) for each in middles.tolist()]
    return float(np.median(depths))


def _seal_boxes(preview: Picture, to_preview: Floats, size: float) -> list[Box]:
    seals = find_seals(preview, size * to_preview[0, 0])
    areas = [] if seals is None else pieces_of(seals)[1][:, :4].tolist()
    shapes = (
        Box(left, top, left + width, top + height).corners for left, top, width, height in areas
    )
    return [box_around(transform_points(shape, np.linalg.inv(to_preview))) for shape in shapes]


def _normalise(
    paper: Paper,
    outline: Floats | None,
    to_upright: Floats,
    columns: bool,
    squeezed: bool,
    orienter: Orienter,
) -> NormalisedPage:
    squeeze = _SQUEEZE ** (squeezed * (-1 if columns else 1))
    to_view = np.diag([squeeze, 1 / squeeze, 1]) @ to_upright
    detection = Detection.of(replace(paper, corners=outline), to_view, orienter.segmenter)
    lines = detection.lines(columns)
    if all(line.score < _LIKELY for line in lines):
        lines = []
    else:
        least = _LEAST_INSIDE * usual_size(lines)
        lines += [] if columns else detection.overlooked(lines)
        lines = [
            replace(each, cut_off=_depth_within(paper.outline, each) < least) for each in lines
        ]
    size = usual_size([line.moved(to_upright) for line in lines]) if lines else BEST_SIZE
    from_picture = scaling(SIZE / size) @ turning(90 * columns) @ to_upright
    normalised = NormalisedPage(
        paper, from_picture, (), detection.rules().moved(from_picture), columns
    )
    lines = [
        orienter.set_right(normalised, steadied(line.moved(from_picture), SIZE)) for line in lines
    ]
    return replace(normalised, lines=[line for row in rows_of(lines) for line in row])


def normalise_page(
    scan: Scan, segmenter: Segmenter, classifier: Classifier, framing: Framing = Framing()
) -> NormalisedPage:
    paper = Paper(scan, np.array(framing.corners, float) if framing.corners else None)
    whole = box_around(paper.outline)
    scale = min(1.0, math.sqrt(_PREVIEW_PIXELS / whole.area))
    to_preview = scaling(scale) @ shifting(-whole.left, -whole.top)
    preview = paper.view(to_preview, box_around(transform_points(paper.outline, to_preview)))
    lines = survey(paper, scale, segmenter)
    if all(line.score < _SURE for line in lines) and is_noise(_ink_of(preview)[0]):
        raise NoiseError(scan.name)
    if _may_be_one_character(lines, whole) and (
        alone := _one_character(paper, preview, to_preview, framing.turns or 0, classifier)
    ):
        return alone
    if not lines:  # the user may still draw boxes
        return NormalisedPage(
            paper, turning(90 * (framing.turns or 0)) @ scaling(1000 / max(scan.box))
        )

    outline, flatten = _flattened(paper, preview, to_preview, lines)
    flat = [line.moved(flatten) for line in lines]
    to_level = scaling(BEST_SIZE / usual_size(flat)) @ turning(skew_of(flat)) @ flatten
    orienter = Orienter(segmenter, classifier)
    rough = NormalisedPage(paper, to_level, [line.moved(to_level) for line in lines])
    turns, seen = orienter.of_page(rough, framing)
    columns = seen if framing.columns is None else framing.columns
    normalised = _normalise(
        paper, outline, turning(90 * turns) @ to_level, columns, columns != seen, orienter
    )
    seals = _seal_boxes(preview, to_preview, usual_size(lines))
    longest = max(lines, key=lambda line: line.score * line.length)
    rings = [
        ring
        for ring in find_rings(paper, preview, to_preview, longest)
        if not any(seal.holds(tuple(ring.centre)) for seal in seals)
    ]
    middles = (normalised.to_picture(line.points).mean(axis=0) for line in normalised.lines)
    lines = [
        line
        for line, middle in zip(normalised.lines, middles, strict=True)
        if line.score != OVERLOOKED or not any(seal.holds(tuple(middle)) for seal in seals)
    ]
    return replace(normalised, lines=lines, seals=seals, rings=rings, outline=outline)
