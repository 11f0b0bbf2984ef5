"""Typing in the sheet. Qt makes each change first; it is then taken back, and made in the document."""

import re

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeyEvent,
    QTextCursor,
)

from ...engine.document.edits.styles import Style, has_style, paragraphs_at, restyle, style_of
from ...engine.document.edits.text import retype
from ...engine.document.model import Document
from ...engine.document.running_text import RunningText, Span
from ..common.keys import is_for_the_window
from ..session.files import is_for_typing
from ..session.preferences import Preferences
from ..session.store import Store
from .sheet import Sheet

_NEW_LINES = re.compile("\r\n?|[\x0b\x0c\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufdd0\ufdd1\ufeff\ufffc]")
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def _units(text: str) -> np.ndarray[tuple[int, ...], np.dtype[np.uint16]]:
    return np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")


def _change(old_text: str, new_text: str, cursor: int) -> tuple[int, int, str]:
    """The stretch that was replaced, and by what. Among equal characters, the cursor says which."""
    old, new = _units(old_text), _units(new_text)
    most = max(0, min(len(old), len(new) - cursor))
    tail = int(np.append(old[::-1][:most] != new[::-1][:most], True).argmax())
    most = min(len(old), len(new)) - tail
    head = int(np.append(old[:most] != new[:most], True).argmax())
    head -= bool(head and 0xD800 <= old[head - 1] < 0xDC00)  # not between the halves of 𠮷
    return (
        head,
        len(old) - tail,
        new[head : len(new) - tail].tobytes().decode("utf-16-le", "ignore"),
    )


class Editor(Sheet):
    typed = Signal()
    focus_changed = Signal()
    refused = Signal()  # typing in a signature that is not typed
    pasted_pictures = Signal(QMimeData)

    def __init__(self, store: Store, preferences: Preferences) -> None:
        super().__init__(store, preferences)
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._adopt_change)
        self.textChanged.connect(self._later.start)

    def _adopt_change(self) -> None:
        document = self.document()
        if not document.isUndoAvailable():
            return
        text, cursor = document.toRawText(), self.textCursor().position()
        with self._quietly():
            while document.isUndoAvailable():
                document.undo()
            document.clearUndoRedoStacks()
        start, end, typed = _change(document.toRawText(), text, cursor)
        first, last = map(self._rendering.offset_at, (start, end))
        is_covered = self._rendering.is_covered(start) and self._rendering.is_covered(end)
        is_a_break = bool(re.fullmatch("[\u2028\u2029]", typed)) and start == end
        if is_covered and not is_a_break:
            self.refused.emit()
        elif start == end and self._is_above_a_table(start, is_a_break):
            self.replace((0, 0), "\n")
            self.replace((0, 0), typed * (not is_a_break))
        elif first > (length := len(self.running.text)):  # under a last table
            self.replace((length, length), "\n" + typed * (not is_a_break))
        elif start < end or typed:
            self.replace((first, min(last, length)), typed)

    def _is_above_a_table(self, position: int, or_in_its_corner: bool) -> bool:
        """One that begins the text, where the user wants a heading."""
        lines = self.running.pages[0].lines if self.running.pages else ()
        return bool(lines and lines[0].cell) and position <= or_in_its_corner

    def replace(self, span: Span, text: str, moved: Span | None = None) -> None:
        """With `moved`, that span goes too, in the same step."""
        running, (start, end) = self.running, span
        text, paper = _NOT_TEXT.sub("", _NEW_LINES.sub("\n", text)), Document(tuple(running.pages))
        if moved:
            paper = paper.with_pages(retype(running, moved, ""))
            running = RunningText(paper.pages, running.flowing)
            start = end = start - (len(self.running.text) - len(running.text)) * (start > moved[0])
        paper = paper.with_pages(retype(running, (start, end), text, confirming=False))
        changed = (
            new for new, old in zip(paper.pages, self.running.pages, strict=True) if new is not old
        )
        self._leading = True
        self._store.edit_pages(changed, [])
        self._leading = False
        after = len(self.running.text) - (len(running.text) - end) if text else start
        with self._quietly():
            self.setTextCursor(self._cursor_over(after, after))
        self._select_boxes()
        self.typed.emit()

    @property
    def paragraph_style(self) -> Style | None:
        """None where there is no paragraph to style, as in a table."""
        found = (
            self.running.flowing and self.running.text and paragraphs_at(self.running, self.span)
        )
        return style_of(found[0][0].lines[found[0][1]]) if found else None

    def toggle_style(self, wanted: Style) -> None:
        """Choosing the style that a paragraph has makes it plain."""
        style = Style() if has_style(self.paragraph_style, wanted) else wanted
        self._leading = True
        self._store.edit_pages(restyle(self.running, self.span, style))
        self._leading = False
        self.setFocus()

    def _go_to_cell(self, forwards: bool) -> bool:
        cursor, moves = self.textCursor(), QTextCursor.MoveOperation
        if cursor.currentTable() and cursor.movePosition(
            moves.NextCell if forwards else moves.PreviousCell
        ):
            cursor.movePosition(moves.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
            return True
        return False

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return self._go_to_cell(forwards) or super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._adopt_change()
        if event.key() in _ENTER and not self.isReadOnly():
            is_above = self._is_above_a_table(self.textCursor().position(), True)
            if is_above or not self._go_to_cell(forwards=True):
                self.insertPlainText("\n")  # Qt's own Enter only unindents an empty paragraph
        else:
            super().keyPressEvent(event)
        self._adopt_change()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self._adopt_change()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.focus_changed.emit()
        return False if is_for_the_window(event) else super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        for action in menu.actions()[:3]:  # Qt's own undo and redo
            menu.removeAction(action)
        menu.exec(event.globalPos())
        menu.deleteLater()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.running.text[slice(*self.span)])
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or not is_for_typing(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if not is_for_typing(source):
            self.pasted_pictures.emit(source)
            return
        # A spreadsheet ends even one cell with a line break.
        text = _NEW_LINES.sub("\n", source.text()).removesuffix("\n" * source.hasImage())
        if self.textCursor().hasSelection():
            self.replace(self.span, text)
        else:
            self.insertPlainText(text)
            self._adopt_change()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        position = self.cursorForPosition(event.position().toPoint()).position()
        at, (start, end) = (
            min(self._rendering.offset_at(position), len(self.running.text)),
            self.span,
        )
        is_own = event.source() in (self, self.viewport())
        if not is_for_typing(event.mimeData()):
            self.pasted_pictures.emit(event.mimeData())
        elif not self.isReadOnly() and not (is_own and start <= at <= end):
            is_moved = is_own and event.dropAction() is Qt.DropAction.MoveAction
            self.replace((at, at), event.mimeData().text(), self.span if is_moved else None)
        event.setDropAction(Qt.DropAction.CopyAction)  # or its source would delete it
        event.accept()
