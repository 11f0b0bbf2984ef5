"""Turn the canvas's gestures and buttons into edits."""

from dataclasses import replace

import numpy as np

from ...engine.core.geometry import Box
from ...engine.document.edits import chars
from ...engine.document.edits.placing import move_line
from ...engine.document.model import Document, Framing, Page, Place
from ..session.reading import Reading
from ..session.store import Store
from .canvas import Canvas, Tool


class PictureCommands:
    """The action table enables each of these only while there is a page, or a selection, for it."""

    def __init__(self, store: Store, reading: Reading, canvas: Canvas) -> None:
        self._store, self._reading, self._canvas = store, reading, canvas
        canvas.reshaped.connect(self._reshape)
        canvas.line_dropped.connect(self._move_line)
        canvas.drawn.connect(self._use_drawn_box)
        canvas.delete_pressed.connect(self.delete)

    @property
    def _page(self) -> Page:
        assert self._store.page is not None
        return self._store.page

    def _apply(self, outcome: tuple[Page, Place]) -> None:
        self._store.edit_page(outcome[0], [outcome[1]])

    def _reshape(self, place: Place, box: Box) -> None:
        self._apply(self._reading.pipeline.box_editor(self._page).reshape(self._page, place, box))

    def _move_line(self, index: int, box: Box) -> None:
        page, index = move_line(self._page, index, box)
        self._apply((page, Place(index)))

    def _use_drawn_box(self, box: Box) -> None:
        tool = self._canvas.tool
        self._canvas.use(Tool.SELECT)
        if tool is Tool.REGION:
            self._reframe(replace(self._page.framing, regions=(*self._page.framing.regions, box)))
        elif tool is Tool.BANKNOTE:
            self._canvas.outlined.emit(len(self._page.banknotes), box.whole_corners)
        else:
            editor = self._reading.pipeline.box_editor(self._page)
            self._apply(
                (editor.add_line if self._canvas.edits_lines else editor.add_char)(self._page, box)
            )

    def toggle(self, tool: Tool) -> None:
        page, canvas = self._page, self._canvas
        if canvas.tool is tool:
            if tool is Tool.CORNERS:
                self._reframe(replace(page.framing, corners=tuple(canvas.corners)))
            canvas.use(Tool.SELECT)
        elif tool is Tool.CORNERS:
            inset = Box(0, 0, page.width, page.height).grown(-min(page.width, page.height) // 25)
            canvas.use(tool, page.framing.corners or inset.whole_corners)
        else:
            canvas.use(tool)

    def toggle_lines(self) -> None:
        self._canvas.edits_lines = not self._canvas.edits_lines
        lines = sorted({Place(place.line) for place in self._store.selection})
        self._store.select(lines if self._canvas.edits_lines else [])

    def delete(self) -> None:
        self._store.edit_page(chars.delete(self._page, self._store.selection), [])

    def split(self) -> None:
        self._apply(
            self._reading.pipeline.box_editor(self._page).split(
                self._page, self._store.selection[0]
            )
        )

    def merge(self) -> None:
        """A single box is merged with the next, or with the one before if it is the last."""
        page, places = self._page, list(self._store.selection)
        first = places[0]
        if len(places) == 1:
            boxed = [
                place for place, char in page.places() if place.line == first.line and char.has_box
            ]
            fellows = (
                [Place(index) for index in range(len(page.lines))] if first.char is None else boxed
            )
            places += [each for each in fellows if each > first][:1] or [
                each for each in fellows if each < first
            ][-1:]
        if first.char is None:
            self._apply((chars.merge_lines(page, (place.line for place in places)), min(places)))
        elif len(places) > 1:
            self._apply(self._reading.pipeline.box_editor(page).merge_chars(page, places))

    def turn(self, anticlockwise: int) -> None:
        self._reframe(
            replace(self._page.framing, turns=(self._page.shown_turns + anticlockwise) % 4)
        )

    def toggle_columns(self) -> None:
        self._reframe(replace(self._page.framing, columns=not self._page.in_columns))

    def read_again(self) -> None:
        self._reframe(self._page.framing)

    def read_whole_page(self) -> None:
        self._reframe(replace(self._page.framing, corners=None, regions=()))

    def use_regions_everywhere(self) -> None:
        """For a batch of like forms, which may have been scanned at different sizes."""
        model = self._page

        def like_model(page: Page) -> Page:
            whole, size = Box(0, 0, page.width, page.height), (model.width, model.height) * 2
            regions = tuple(whole.share(*np.divide(box, size)) for box in model.framing.regions)
            return replace(page, framing=replace(page.framing, regions=regions), unread=True)

        pages = self._store.document.pages
        self._store.edit(
            Document(
                tuple(
                    page if page is model or page.shows_banknotes else like_model(page)
                    for page in pages
                )
            ),
            [],
        )
        self._reading.resume()

    def _reframe(self, framing: Framing) -> None:
        self._store.edit_page(replace(self._page, framing=framing, unread=True), [])
        self._reading.resume()

    def move_page(self, step: int) -> None:
        pages = list(self._store.document.pages)
        index = pages.index(self._page)
        pages.insert(max(0, index + step), pages.pop(index))
        self._store.edit(Document(tuple(pages)))

    def go_to_page(self, step: int) -> None:
        pages = self._store.document.pages
        self._store.select([], pages[(pages.index(self._page) + step) % len(pages)].id)

    def remove_page(self) -> None:
        self._store.edit(self._store.document.without_page(self._page.id), [])
