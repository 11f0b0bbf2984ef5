"""Give the characters read on a line image their places, and leave out those that are crossed out."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.alphabet import BARE_STROKES
from ..core.arrays import Floats, Integers
from ..core.geometry import boxes_around, turning
from ..document.model import Char, Omission
from ..segmentation.line_images import LineImage
from ..segmentation.text_lines import OVERLOOKED
from .blocks import Block, Placed

_SLIGHT_DOUBT, _PERHAPS_STRUCK, _STRUCK = 0.05, 0.5, 0.85
_BLOTTED = 0.5  # a scribble leaves no reading surer than this
_LEGIBLE = 0.8  # the mean confidence at which a line that the picture cuts off is still read


def _marked(char: Char, line_image: LineImage, columns: slice) -> Char:
    """Dense writing can look scribbled over, so a character that reads well is only marked."""
    struck = line_image.struck[columns].mean()
    if line_image.lined[columns].mean() > 0.6:
        return replace(char, omission=Omission.CROSSED_OUT, doubtful=bool(struck < _STRUCK))
    if struck > _STRUCK and (char.confidence < _BLOTTED or char.omission):
        return replace(char, omission=Omission.CROSSED_OUT, doubtful=True)
    # A light cross leaves a character legible, so two slight doubts add up to a mark.
    unsure = struck > _SLIGHT_DOUBT and char.confidence < 1 - _SLIGHT_DOUBT
    return replace(char, doubtful=True) if unsure or struck > _PERHAPS_STRUCK else char


def _is_legible(chars: Sequence[Char]) -> bool:
    return sum(char.confidence for char in chars if char.written) > _LEGIBLE * len(chars)


def _if_writing(chars: list[Char]) -> list[Char]:
    """A line that the page network overlooked is marked, and is left out unless it reads well."""
    sure = [char for char in chars if char.written.isalnum() and char.confidence > _LEGIBLE]
    is_writing = any(char.text not in BARE_STROKES for char in sure)
    if _is_legible(chars) and (is_writing or any(char.text == "1" for char in sure)):
        return [replace(char, doubtful=True) for char in chars]
    return [
        replace(char, omission=Omission.UNREADABLE, doubtful=True) for char in chars
    ] * is_writing


def _follow_spaces(boxes: Integers, spaces: Floats | None) -> Sequence[bool | None]:
    if spaces is None:
        return [None] * len(boxes)
    # The reader places a space only roughly, so it goes to the widest gap near it.
    middles, widths = (boxes[1:, 0] + boxes[:-1, 2]) / 2, boxes[1:, 0] - boxes[:-1, 2]
    chosen = {1 + int((abs(middles - each) - widths).argmin()) for each in spaces if len(middles)}
    return [index in chosen for index in range(len(boxes))]


def place(
    chars: Sequence[Char], line_image: LineImage, boxes: Integers, spaces: Floats | None
) -> Block:
    """The `boxes`, and the columns at which the line reader saw `spaces`, are on the line image."""
    corners = line_image.corners_of(boxes) @ turning(90 * line_image.line.quarter)[:2, :2].T
    spans = (slice(left, right) for left, _, right, _ in boxes.tolist())
    chars = [_marked(char, line_image, span) for char, span in zip(chars, spans, strict=True)]
    if line_image.line.cut_off and not _is_legible(chars):
        chars = [replace(char, omission=Omission.UNREADABLE) for char in chars]
    if line_image.line.score == OVERLOOKED and not (chars := _if_writing(chars)):
        return []
    return [
        Placed(char, box, line_image.size, line_image.line.score, spaced)
        for char, box, spaced in zip(
            chars, boxes_around(corners), _follow_spaces(boxes, spaces), strict=True
        )
    ]
