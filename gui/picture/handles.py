"""The handles of a box, and what dragging each does to it."""

from PySide6.QtCore import QPointF

from ...engine.core.geometry import Box
from ...engine.document.model import Page

# For each handle, the sides of the box that it moves: indices into (left, top, right, bottom).
HANDLES = ((0, 1), (2, 1), (2, 3), (0, 3), (0,), (2,), (1,), (3,))
EVERY_SIDE = (0, 1, 2, 3)


def handle_of(box: Box, sides: tuple[int, ...]) -> QPointF:
    point = list(box.centre)
    for side in sides:
        point[side % 2] = box[side]
    return QPointF(*point)


def dragged(box: Box, sides: tuple[int, ...], step: QPointF, page: Page) -> Box:
    shift, limits = (round(step.x()), round(step.y())), (page.width, page.height)
    left, top, right, bottom = (
        min(max(0, box[at] + shift[at % 2] * (at in sides)), limits[at % 2]) for at in EVERY_SIDE
    )
    return Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom))
