"""Select, move, resize and draw boxes on the picture. It reports gestures and edits nothing."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPolygonF

from ...engine.core.geometry import is_convex
from ...engine.document.model import Corners, Page, Place
from ..session.preferences import Preferences
from ..session.store import Store
from . import overlay
from .banknote_outlines import banknote_at, draw_banknotes
from .handles import EVERY_SIDE, HANDLES, dragged, handle_of
from .images import Images
from .view import PictureView

_GRIP, _SLIP = 7, 4  # screen pixels: a handle's reach, and how far a click may wander
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def _is_pointed_at(rect: QRectF, drag: QRectF) -> bool:
    across, down = rect.width() / 5, rect.height() / 5
    return rect.adjusted(across, down, -across, -down).intersects(drag.adjusted(0, 0, 1, 1))


class Tool(Enum):
    SELECT = auto()
    ADD = auto()
    REGION = auto()
    CORNERS = auto()
    BANKNOTE = auto()
    POINT = auto()  # at the text for a cell of the ledger


class Canvas(PictureView):
    reshaped = Signal(object, object)  # a Place and its new Box
    line_dropped = Signal(int, object)  # its index, and the Box that it was carried to
    drawn = Signal(object)  # a Box, with a tool that draws one
    pointed = Signal(object)  # the Places of some characters
    outlined = Signal(int, object)  # the index of a banknote, and its new Corners
    clicked = Signal()
    delete_pressed = Signal()
    tool_changed = Signal()

    def __init__(self, store: Store, images: Images, preferences: Preferences) -> None:
        super().__init__(store, images, preferences)
        self.tool, self.edits_lines = Tool.SELECT, False
        self.corners: list[tuple[int, int]] = []
        self._pressed_at = QPoint()
        self._drag: Callable[[QPoint], None] | None = None
        self._is_dragging = False
        self._overlay = overlay.BoxOverlay()
        self._draft: QRectF | None = None
        self._dragged_sides: tuple[int, ...] = ()
        self._outlining: int | None = None  # the banknote whose corner is being dragged
        self.setMouseTracking(True)
        store.selected.connect(self._show_selection)

    def use(self, tool: Tool, corners: Corners = ()) -> None:
        self.tool, self.corners = tool, list(corners)
        self._needs_whole = tool in (Tool.CORNERS, Tool.REGION)
        self._refresh()
        self.tool_changed.emit()

    def _show_selection(self) -> None:
        if (page := self._store.page) and self._store.selection and not self._drag:
            self.ensureVisible(self.projection.rect_at(page, self._store.selection[0]), 20, 40)
        self.viewport().update()

    def _places(self, page: Page) -> list[Place]:
        if self.edits_lines:
            return [Place(index) for index in range(len(page.lines))]
        return [place for place, char in page.places() if char.has_box]

    def _place_at(self, page: Page, position: QPoint) -> Place | None:
        point, slack = self.mapToScene(position), 2 / self.zoom
        rects = ((self.projection.rect_at(page, place), place) for place in self._places(page))
        hits = (
            (rect.width() * rect.height(), place)
            for rect, place in rects
            if rect.adjusted(-slack, -slack, slack, slack).contains(point)
        )
        return min(hits, default=(0, None))[1]

    def _sides_at(self, page: Page, position: QPoint) -> tuple[int, ...]:
        if self.tool is not Tool.SELECT or len(self._store.selection) != 1:
            return ()
        rect = self.projection.rect_at(page, self._store.selection[0])
        points = {sides: handle_of(rect, sides) for sides in (*HANDLES, ())}
        distances = {
            sides: (self.mapFromScene(point) - position).manhattanLength()
            for sides, point in points.items()
        }
        nearest = min(distances, key=lambda sides: distances[sides])
        return nearest if distances[nearest] <= 1.5 * _GRIP else ()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not (page := self._store.page):
            return
        corners = [QPointF(*corner) for corner in self.corners or page.framing.corners or ()]
        if corners and not self.projection.is_flat:
            overlay.outline(painter, overlay.SELECTED, 2, Qt.PenStyle.DashDotLine)
            painter.drawPolygon(QPolygonF(corners))
        if self.tool is Tool.CORNERS:
            overlay.draw_handles(painter, corners, 1.4 * _GRIP / self.zoom)
            return
        for region in page.framing.regions:
            overlay.outline(painter, overlay.SELECTED, 2, Qt.PenStyle.DashDotLine)
            painter.drawRect(self.projection.rect(region))
        draw_banknotes(painter, page, self._store.banknote if self._outlining is None else None)
        if self._outlining is not None:
            overlay.draw_handles(painter, corners, _GRIP / self.zoom)
        if self.edits_lines:
            self._overlay.draw_lines(painter, page, self.projection)
        else:
            self._overlay.draw(painter, page, self.projection, self._preferences.boxes)
        rects = self._selected_rects(page)
        overlay.draw_selection(painter, rects := [self._draft] if self._draft else rects)
        if self._draft or len(self._store.selection) == 1:
            handles = [handle_of(rects[0], sides) for sides in HANDLES]
            overlay.draw_handles(painter, handles, 3 / self.zoom)

    def _selected_rects(self, page: Page) -> list[QRectF]:
        """Neighbours share one, or their outlines would hide a row of digits."""
        rects, last = list[QRectF](), None
        for place in sorted(self._store.selection):
            rect = self.projection.rect_at(page, place)
            follows = place.char and last == Place(place.line, place.char - 1)
            rects.append(rects.pop() | rect if follows else rect)
            last = place
        return rects

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (page := self._store.page):
            return
        position = self._pressed_at = event.position().toPoint()
        start, place = self.mapToScene(position), self._place_at(page, position)
        self._drag, self._is_dragging = self._pan, False

        def reshape(rect: QRectF, sides: tuple[int, ...]) -> None:
            self._dragged_sides = sides
            self._drag = lambda to: setattr(
                self, "_draft", dragged(rect, sides, self.mapToScene(to) - start)
            )

        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.tool is Tool.CORNERS:
            self._grab_corner(start, page)
        elif self.tool is not Tool.SELECT:
            reshape(QRectF(start, start), (2, 3))
        elif event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
        ):
            alike = {
                each for each in self._store.selection if (each.char is None) == self.edits_lines
            }
            self._store.select(sorted(alike ^ {place} if place else alike))
        elif (held := self._banknote_corner_at(page, position)) is not None:
            self._outlining, self.corners = held, list(page.banknotes[held].corners)
            self._grab_corner(start, page)
        elif sides := self._sides_at(page, position):
            reshape(self.projection.rect_at(page, self._store.selection[0]), sides)
        elif (
            self._store.selection == (place,) and place
        ):  # so that dragging the page moves no box by chance
            reshape(self.projection.rect_at(page, place), EVERY_SIDE)
        else:
            self._store.select([place] if place else [], banknote=banknote_at(page, start))

    def _banknote_corner_at(self, page: Page, position: QPoint) -> int | None:
        index = self._store.banknote
        corners = () if index is None else page.banknotes[index].corners
        reaches = (
            (self.mapFromScene(QPointF(*each)) - position).manhattanLength() for each in corners
        )
        return index if min(reaches, default=99) <= 2.5 * _GRIP else None

    def _grab_corner(self, start: QPointF, page: Page) -> None:
        nearest = min(
            range(4), key=lambda at: (QPointF(*self.corners[at]) - start).manhattanLength()
        )
        self._drag = lambda to: self._move_corner(nearest, to, page)

    def _pan(self, to: QPoint) -> None:
        self.scroll_by(self._pressed_at - to)
        self._pressed_at = to

    def _move_corner(self, index: int, to: QPoint, page: Page) -> None:
        point = self.mapToScene(to).toPoint()
        self.corners[index] = (
            min(max(0, point.x()), page.width),
            min(max(0, point.y()), page.height),
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if self._drag:
            self._is_dragging |= (position - self._pressed_at).manhattanLength() > _SLIP
            if self._is_dragging:
                self._drag(position)
                self.viewport().update()
        elif page := self._store.page:
            shape = (
                Qt.CursorShape.ArrowCursor
                if self.tool is Tool.SELECT
                else Qt.CursorShape.CrossCursor
            )
            self.viewport().setCursor(
                Qt.CursorShape.SizeAllCursor if self._sides_at(page, position) else shape
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        draft, self._draft, self._drag = self._draft, None, None
        if self._outlining is not None:
            index, corners, self._outlining, self.corners = (
                self._outlining,
                tuple(self.corners),
                None,
                [],
            )
            if self._is_dragging and is_convex(corners):
                self.outlined.emit(index, corners)
        if draft is not None and (page := self._store.page):
            self._finish_drag(page, draft)
        self.viewport().update()
        self.clicked.emit()

    def _finish_drag(self, page: Page, draft: QRectF) -> None:
        box, selection = self.projection.box(draft), self._store.selection
        if self.tool is Tool.POINT:  # a stroke along the text is enough
            rects = (
                (at, self.projection.rect(char.box)) for at, char in page.places() if char.written
            )
            self.pointed.emit([at for at, rect in rects if _is_pointed_at(rect, draft)])
        elif min(box.width, box.height) < 2:
            return
        elif self.tool is not Tool.SELECT:
            self.drawn.emit(box)
        elif selection:
            own = self.projection.rect_at(page, selection[0])
            is_carried_off = self._dragged_sides == EVERY_SIDE and not own.contains(draft.center())
            if is_carried_off and selection[0].char is None:
                self.line_dropped.emit(selection[0].line, box)
            else:
                self.reshaped.emit(selection[0], box)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows go from box to box; with Shift they move the box, and with Ctrl they resize it."""
        page, key, modifiers = self._store.page, Qt.Key(event.key()), event.modifiers()
        if key == Qt.Key.Key_Escape:
            self.use(Tool.SELECT)
        elif key == Qt.Key.Key_Delete:
            self.delete_pressed.emit()
        elif key not in _ARROWS or not page or not (places := self._places(page)):
            super().keyPressEvent(event)
        elif not self._store.selection:
            self._store.select(places[:1])
        elif modifiers & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier):
            place = self._store.selection[0]
            step = self.mapToScene(QPoint(*_ARROWS[key]) * 3) - self.mapToScene(QPoint())
            sides = EVERY_SIDE if modifiers & Qt.KeyboardModifier.ShiftModifier else (2, 3)
            step *= max(1, 1 / step.manhattanLength())
            rect = dragged(self.projection.rect_at(page, place), sides, step)
            if (box := self.projection.box(rect)).area:
                self.reshaped.emit(place, box)
        else:
            self._step(page, places, *_ARROWS[key])

    def _step(self, page: Page, places: list[Place], along: int, down: int) -> None:
        here = self._store.selection[0]
        if along and here in places:
            self._store.select([places[(places.index(here) + along) % len(places)]])
        elif beyond := [place for place in places if place.line == here.line + down]:
            position = page.box_at(here).position_along(page.direction)
            self._store.select(
                [
                    min(
                        beyond,
                        key=lambda at: abs(
                            page.box_at(at).position_along(page.direction) - position
                        ),
                    )
                ]
            )
