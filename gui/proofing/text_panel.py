"""The page's text, edited like any other, with its cursor tied to the boxes."""

from bisect import bisect
from itertools import accumulate

from PySide6.QtCore import QEvent, QMimeData, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from ...engine.document.edits.chars import chars_within
from ...engine.document.edits.text import offsets_of, set_text
from ...engine.document.model import Place
from ..common.language import tr
from ..picture.overlay import DOUBTFUL
from ..session.files import is_for_typing
from ..session.store import Store


def is_for_the_window(event: QEvent) -> bool:
    """Text fields claim undo and redo, but the document's history is the only one."""
    keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and any(map(event.matches, keys))
    )


def _look(doubtful: bool) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor("black" if doubtful else "white"))
    look.setBackground(QColor("#ffe08a" if doubtful else "#0b57d0"))
    if doubtful:
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(DOUBTFUL)
    return look


class TextPanel(QPlainTextEdit):
    scrolled = Signal()
    typed = Signal()
    pasted_pictures = Signal(QMimeData)

    def __init__(self, store: Store) -> None:
        super().__init__(undoRedoEnabled=False, tabChangesFocus=True)
        self._store = store
        self._offsets: dict[Place, int] = {}
        self._units = [0]  # Qt counts UTF-16 units, of which 𠮷 takes two
        self._doubts: list[QTextEdit.ExtraSelection] = []
        self._shown: object = None
        self._following = self._leading = False
        self.setAccessibleName(tr("Text"))
        self.setFont(QFont([*self.font().families(), "Tengxie Song"], 16))
        self.setAcceptDrops(False)
        store.changed.connect(self._show_page)
        store.selected.connect(self._show_selection)
        self.textChanged.connect(self._apply_typing)
        self.cursorPositionChanged.connect(self._select_boxes)
        self.selectionChanged.connect(self._select_boxes)
        self.verticalScrollBar().valueChanged.connect(self._tell_of_scrolling)

    def _tell_of_scrolling(self) -> None:
        if self.underMouse() and not self._following:
            self.scrolled.emit()

    def _typed(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _offset(self, units: int) -> int:
        return len(
            self._typed()
            .encode("utf-16-le", "surrogatepass")[: 2 * units]
            .decode("utf-16-le", "ignore")
        )

    def _span(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._units[start])
        cursor.setPosition(self._units[end], QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _mark(self, place: Place, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        start = self._offsets[place]
        mark.cursor, mark.format = self._span(start, start + 1), look  # type: ignore[attr-defined]
        return mark

    def _show_page(self) -> None:
        page = self._store.page
        if page is self._shown:
            return
        self._shown, text = page, page.text if page else ""
        self._offsets = offsets_of(page) if page else {}
        self._units = [0, *accumulate(1 + (each > "\uffff") for each in text)]
        self.setReadOnly(page is None or (page.unread and not page.lines))
        self.setPlaceholderText(
            tr("Not read yet.") if page and page.unread else tr("No text was found on this page.")
        )
        if text != self._typed():  # otherwise leave an input method's unfinished syllable alone
            self._following = True
            position, scroll = self.textCursor().position(), self.verticalScrollBar().value()
            self.setPlainText(text)
            self.setTextCursor(self._span(*[self._offset(position)] * 2))
            self.verticalScrollBar().setValue(scroll)
            self._following = False
        look = _look(doubtful=True)
        self._doubts = (
            [self._mark(at, look) for at, char in page.places() if char.doubtful and char.written]
            if page
            else []
        )

    def _show_selection(self) -> None:
        page = self._store.page
        places = (
            [at for at in chars_within(page, self._store.selection) if page.char_at(at).written]
            if page
            else []
        )
        marks = (
            [] if self._leading else [self._mark(place, _look(doubtful=False)) for place in places]
        )
        self.setExtraSelections(self._doubts + marks)
        if places and not self._leading:
            self._following = True
            start, end = self._offsets[places[0]], self._offsets[places[-1]] + 1
            self.setTextCursor(self._span(start, end if end - start == len(places) else start))
            self._following = False

    def _apply_typing(self) -> None:
        if (
            not self._following
            and (page := self._store.page)
            and (text := self._typed()) != page.text
        ):
            self._leading = True
            self._store.edit_page(
                set_text(page, text, self._offset(self.textCursor().position())), []
            )
            self._leading = False
            self._select_boxes()
            self.typed.emit()

    def _select_boxes(self) -> None:
        page, cursor = self._store.page, self.textCursor()
        if self._following or not page or self._typed() != page.text:
            return
        start, end = self._offset(cursor.selectionStart()), self._offset(cursor.selectionEnd())
        if start == end:
            start, end = (start - 1, start) if cursor.atBlockEnd() else (start, start + 1)
        self._leading = True
        self._store.select(
            at
            for at, offset in self._offsets.items()
            if start <= offset < end and page.char_at(at).written
        )
        self._leading = False

    def _row_starts(self) -> list[int]:
        """The page's line that begins each paragraph here, since blocks side by side share one."""
        return [row.start for row in (self._store.page.rows if self._store.page else ())] or [0]

    def top_line(self) -> int:
        block = self.document().findBlockByLineNumber(self.verticalScrollBar().value())
        return self._row_starts()[: block.blockNumber() + 1][-1]

    def scroll_to_line(self, index: int) -> None:
        block = self.document().findBlockByNumber(bisect(self._row_starts(), index) - 1)
        self._following = True
        self.verticalScrollBar().setValue(block.firstLineNumber())
        self._following = False

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_window(event) else super().event(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if is_for_typing(source):
            # A spreadsheet ends even one cell with a line break.
            self.insertPlainText(
                source.text().replace("\r\n", "\n").removesuffix("\n" * source.hasImage())
            )
        else:
            self.pasted_pictures.emit(source)
