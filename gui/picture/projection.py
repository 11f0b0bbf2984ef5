"""Where a page's picture and boxes lie in the scene: as they are, or with the sheet laid flat."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from ...engine.core.geometry import Box
from ...engine.document.model import Page, Place, box_of
from ...engine.imaging.whitening import flattening_of
from .images import rect_of


def _carried(rect: QRectF, transform: QTransform) -> QRectF:
    """It keeps its own width and height, so that a box does not grow on a tilted page."""
    if transform.isIdentity():
        return rect
    x, y, carried = rect.center().x(), rect.center().y(), QRectF()
    across, down = QLineF(rect.left(), y, rect.right(), y), QLineF(x, rect.top(), x, rect.bottom())
    carried.setSize(QSizeF(transform.map(across).length(), transform.map(down).length()))
    carried.moveCenter(transform.map(rect.center()))
    return carried


class Projection:
    def __init__(self, page: Page | None = None, is_flat: bool = False) -> None:
        self.is_flat, self.to_scene = is_flat, QTransform()
        self._whole = Box(0, 0, page.width, page.height) if page else Box(0, 0, 1, 1)
        self.area = rect_of(self._whole)
        if page and is_flat:
            matrix, size = flattening_of(page)
            self.to_scene, self.area = QTransform(*matrix.T.ravel().tolist()), QRectF(0, 0, *size)
        self._to_picture = self.to_scene.inverted()[0]

    def rect(self, box: Box) -> QRectF:
        return _carried(rect_of(box), self.to_scene)

    def rect_at(self, page: Page, place: Place) -> QRectF:
        line = page.lines[place.line]
        if place.char is not None or not line.chars or line.box != box_of(line.chars):
            return self.rect(page.box_at(place))
        around = QRectF()
        for char in [each for each in line.chars if not each.omission] or line.chars:
            around |= self.rect(char.box)
        return around

    def box(self, rect: QRectF) -> Box:
        rect = _carried(rect, self._to_picture)
        sides = (rect.left(), rect.top(), rect.right(), rect.bottom())
        return Box(*map(round, sides)).intersection(self._whole)

    def in_picture(self, point: QPointF) -> QPointF:
        return self._to_picture.map(point)
