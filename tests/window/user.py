"""Drives the window through mouse, keyboard, input-method and drop events."""

from helpers import place_of
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton
from tengxie.gui.common.worker import Worker

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    @property
    def page(self):
        return self.window.store.page

    @property
    def text(self):
        """Of the page, line by line."""
        return self.page.text if self.page else ""

    @property
    def shown(self):
        return self.window.text.toPlainText()

    def wait(self):
        workers = self.window.findChildren(Worker)
        self.qtbot.waitUntil(
            lambda: not self.window.reading.is_busy and not any(each.pending for each in workers),
            timeout=60_000,
        )

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(
                self.window, kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
            )

    def click(self, widget):
        QTest.mouseClick(widget, LEFT)

    def click_button(self, text):
        self.click(
            next(
                each
                for each in self.window.findChildren(QToolButton)
                if each.toolTip().startswith(text)
            )
        )

    def on_screen(self, point):
        return self.window.canvas.on_screen(QPointF(*point))

    def box_of(self, text):
        return self.page.box_at(place_of(self.page, text))

    def click_on(self, text, keys=NO_KEYS):
        QTest.mouseClick(
            self.window.canvas.viewport(), LEFT, keys, self.on_screen(self.box_of(text).centre)
        )

    def drag(self, start, end):
        viewport, start, end = (
            self.window.canvas.viewport(),
            self.on_screen(start),
            self.on_screen(end),
        )
        QTest.mousePress(viewport, LEFT, NO_KEYS, start)
        QTest.mouseMove(viewport, (start + end) / 2)
        QTest.mouseMove(viewport, end)
        QTest.mouseRelease(viewport, LEFT, NO_KEYS, end)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.window,
                combination.key(),
                combination.keyboardModifiers(),
            )

    def compose(self, pinyin):
        QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent(pinyin, []))

    def type_chinese(self, text):
        self.compose("pinyin")
        event = QInputMethodEvent()
        event.setCommitString(text)
        QApplication.sendEvent(QApplication.focusWidget(), event)

    def correct(self, old, new):
        self.click_on(old)
        self.type_chinese(new)
        self.press("Return")

    def in_next_dialog(self, act):
        def look():
            if dialog := QApplication.activeModalWidget():
                act(dialog)
            else:
                QTimer.singleShot(10, look)

        QTimer.singleShot(0, look)

    def will_type(self, answer):
        def fill(dialog):
            dialog.findChild(QLineEdit).setText(str(answer))
            dialog.accept()

        self.in_next_dialog(fill)
