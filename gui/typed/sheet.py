"""Shows the paper's typed copy, or one page line by line, with its cursor tied to the boxes."""

from collections.abc import Iterator
from contextlib import contextmanager
from os.path import commonprefix

from PySide6.QtCore import QMargins, QPoint, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextEdit

from ...engine.document.edits.chars import chars_within
from ...engine.document.model import Page, Place
from ...engine.document.running_text import RunningText, Span
from ...engine.export.flow import TEXT_WIDTH, rows_of
from ...engine.export.signing import signed_paragraphs
from ...engine.export.tables import with_tables
from ..common.language import tr
from ..session.preferences import Preferences
from ..session.store import Store
from .formats import Scale
from .rendering import Rendering

_MARGIN, _PIXELS = 1.2, range(9, 30)  # in characters; of a character


class Sheet(QTextEdit):
    scrolled = Signal()

    def __init__(self, store: Store, preferences: Preferences) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._store, self._preferences = store, preferences
        self._rendering, self.running = Rendering(self.document()), RunningText([])
        self._shown: tuple[object, ...] = ()
        self._own_selection: tuple[str, tuple[Place, ...]] = "", ()
        self._held: tuple[Page, ...] = ()
        self._page_id: str | None = None
        self._draft = ""
        self._following = self._leading = self._was_unread = False
        font = QFont(["Tengxie Song", *self.font().families()])
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.setFont(font)
        self.setAccessibleName(tr("Text"))
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        store.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        store.selected.connect(self._show_selection)
        self.cursorPositionChanged.connect(self._select_boxes)
        self.selectionChanged.connect(self._select_boxes)
        self.verticalScrollBar().valueChanged.connect(self._tell_of_scrolling)

    @property
    def span(self) -> Span:
        """Of what is selected."""
        cursor, length = self.textCursor(), len(self.running.text)
        start, end = map(
            self._rendering.offset_at, (cursor.selectionStart(), cursor.selectionEnd())
        )
        return min(start, length), min(end, length)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """The cursor moves without selecting any box."""
        was, self._following = self._following, True
        try:
            yield
        finally:
            self._following = was

    def _cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._rendering.position_of(start))
        cursor.setPosition(self._rendering.position_of(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _pages(self) -> tuple[Page, ...]:
        page, paper = self._store.page, self._store.paper
        if not page or not paper:
            return ()
        return (page,) if self._preferences.by_line or not page.lines else paper.pages

    def _scale(self) -> Scale:
        """As many characters fit on a line as will in print."""
        points = self._preferences.text_size
        pixels = int(self.viewport().width() / (TEXT_WIDTH / points + 2 * _MARGIN))
        return Scale(points, min(max(_PIXELS[0], pixels), _PIXELS[-1] * points // 14))

    def _set_margins(self, scale: Scale) -> None:
        frame = self.document().rootFrame()
        look, side = frame.frameFormat(), max(0, (self.viewport().width() - scale.width - 1) / 2)
        if look.leftMargin() != side:
            look.setMargin(scale.pixels)
            look.setLeftMargin(side)
            look.setRightMargin(side)
            frame.setFrameFormat(look)

    def _refresh(self) -> None:
        pages, by_line, page = self._pages(), self._preferences.by_line, self._store.page
        shown = (*map(id, pages), by_line, self._preferences.text_size, self.viewport().width())
        if shown != self._shown and self.isVisible():
            self._shown, self._held = shown, pages  # so that their ids stay theirs
            self._render(pages, by_line)
        if page and page.id != self._page_id and self.isVisible():
            self._page_id = page.id
            if not self._leading and not self._store.selection:
                self.scroll_to_line(0)

    def _render(self, pages: tuple[Page, ...], by_line: bool) -> None:
        old, span, scroll = self.running, self.span, self.verticalScrollBar().value()
        self.running = new = RunningText(pages, flowing=not by_line)
        is_same_paper = bool(old.pages and new.pages and old.pages[0].id == new.pages[0].id)
        is_from_reading = self._was_unread or len(new.pages) != len(old.pages)
        is_unread, self._draft = bool(pages) and pages[0].unread, ""
        self.setReadOnly(not pages or (is_unread and not new.text))
        self.setPlaceholderText(
            tr("Not read yet.") if is_unread else tr("No text was found on this page.")
        )
        paragraphs = [] if not pages else rows_of(pages[0]) if by_line else signed_paragraphs(pages)
        with self._quietly():
            self._set_margins(scale := self._scale())
            self._rendering.show(list(with_tables(paragraphs)), scale)
            self.document().clearUndoRedoStacks()
            if not is_same_paper or not (old.text or self._leading):
                span, scroll = (0, 0), 0
            elif new.text != old.text and not self._leading and not is_from_reading:
                # After an undo, the cursor goes to where the text changed.
                tail = len(commonprefix([old.text[::-1], new.text[::-1]]))
                end = max(len(new.text) - tail, len(commonprefix([old.text, new.text])))
                span = (end, end)
            if self.span != span:
                self.setTextCursor(self._cursor_over(*span))
            self.verticalScrollBar().setValue(scroll)
        self._was_unread = any(page.unread for page in pages)

    def show_draft(self, page_id: str, text: str) -> None:
        """In grey, and not to be edited, since the rest of the page may still change it."""
        if (page := self._store.page) and page.id == page_id and page.unread:
            self._draft = text
            self.setPlaceholderText("")
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would clip a placeholder to its first lines."""
        super().paintEvent(event)
        if self._draft and not self.running.text:
            area = self.viewport().rect().marginsRemoved(QMargins() + self._scale().pixels)
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(area, Qt.TextFlag.TextWordWrap, self._draft)

    def _show_selection(self) -> None:
        page = self._store.page
        # The box beside the cursor is announced again after background work, and must not be typed over.
        if self.hasFocus() and page and (page.id, self._store.selection) == self._own_selection:
            return
        if (
            self._leading
            or not page
            or not self.isVisible()
            or not self.running.span_of_page(page.id)
        ):
            return
        places = [
            at for at in chars_within(page, self._store.selection) if page.char_at(at).written
        ]
        offsets = self.running.offsets_on(page, places) if places else []
        # Of an amount and its figure, or a name that comes twice, the first part is selected.
        count = next(
            (at for at, each in enumerate(offsets) if each - offsets[0] > at + 8), len(offsets)
        )
        span = (offsets[0], offsets[count - 1] + 1) if offsets else (self.span[1],) * 2
        if span != self.span:
            with self._quietly():
                self.setTextCursor(self._cursor_over(*span))

    def _select_boxes(self) -> None:
        if self._following or not self.running.pages or self.document().isUndoAvailable():
            return
        (start, end), running, cursor = self.span, self.running, self.textCursor()
        page = running.pages[
            running.page_index(self._rendering.offset_at(cursor.position()) - (start < end))
        ]
        first, last = running.span_of_page(page.id) or (0, 0)
        if start == end:
            start, end = (start - 1, start) if cursor.atBlockEnd() and start else (start, start + 1)
        self._leading = True
        self._store.select_spots(
            running.spots((max(start, first), max(first, min(end, last)))), page.id
        )
        self._leading, self._own_selection = False, (page.id, self._store.selection)

    def _tell_of_scrolling(self) -> None:
        if self.underMouse() and not self._following:
            self.scrolled.emit()

    def _offset_at(self, y: int) -> int:
        return self._rendering.offset_at(
            self.cursorForPosition(QPoint(self.viewport().width() // 5, y)).position()
        )

    def top_line(self) -> int:
        """Of the page in view, which changes once its text has been scrolled out of sight."""
        top, page = self._offset_at(self._scale().pixels), self._store.page
        first, last = (page and self.running.span_of_page(page.id)) or (0, 0)
        if not self.running.text:
            return 0
        if first <= self._offset_at(self.viewport().height()) and top <= last:
            top = max(top, first)
        at_top, index, _ = next(self.running.lines_in((top, top)))
        if page and at_top.id != page.id:
            self._leading = True
            self._store.select([], at_top.id)
            self._leading = False
        return index

    def scroll_to_line(self, index: int) -> None:
        self._refresh()  # the picture may have heard of a change first
        page = self._store.page
        if (
            page
            and self.isVisible()
            and index < len(page.lines)
            and self.running.span_of_page(page.id)
        ):
            (offset,), bar = self.running.offsets_on(page, [Place(index)]), self.verticalScrollBar()
            top = (
                self.cursorRect(self._cursor_over(offset, offset)).top() - self._scale().pixels // 2
            )
            with self._quietly():
                bar.setValue(bar.value() + top if offset else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()
        if self._store.selection:  # the check's panel may have opened over it
            with self._quietly():
                self.ensureCursorVisible()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
        self._show_selection()
