"""The handles of a box, and what dragging each does to it."""

from PySide6.QtCore import QPointF, QRectF

# For each handle, the sides of the box that it moves: indices into (left, top, right, bottom).
HANDLES = ((0, 1), (2, 1), (2, 3), (0, 3), (0,), (2,), (1,), (3,))
EVERY_SIDE = (0, 1, 2, 3)


def _sides_of(rect: QRectF) -> list[float]:
    return [rect.left(), rect.top(), rect.right(), rect.bottom()]


def handle_of(rect: QRectF, sides: tuple[int, ...]) -> QPointF:
    point = [rect.center().x(), rect.center().y()]
    for side in sides:
        point[side % 2] = _sides_of(rect)[side]
    return QPointF(*point)


def dragged(rect: QRectF, sides: tuple[int, ...], step: QPointF) -> QRectF:
    left, top, right, bottom = (
        side + (step.x(), step.y())[at % 2] * (at in sides)
        for at, side in enumerate(_sides_of(rect))
    )
    return QRectF(QPointF(left, top), QPointF(right, bottom)).normalized()
