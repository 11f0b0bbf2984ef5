"""Where a correction is typed. While it is empty, its keys drive the guided check."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from ..common.keys import is_for_the_window
from ..session.files import is_for_typing

_FOR_THE_PICTURE = (
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Delete,
    Qt.Key.Key_Escape,
)


class AnswerField(QLineEdit):
    picked = Signal(int)  # the index of an alternative
    passed_on = Signal(QKeyEvent)
    mode_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.digits_pick = True  # rather than being typed
        self._composing = False

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._composing = False
        super().focusOutEvent(event)

    def _type_digits(self) -> None:
        self.digits_pick = False
        self.mode_changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._type_digits()
        super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        pastes = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.matches(QKeySequence.StandardKey.Paste)
        )
        if (is_for_the_window(event) and not self.text()) or (
            pastes and not is_for_typing(QApplication.clipboard().mimeData())
        ):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._composing:  # these keys are the input method's
            return
        if self.text():
            super().keyPressEvent(event)
        elif event.key() in _FOR_THE_PICTURE:
            self.passed_on.emit(event)
        elif event.key() == Qt.Key.Key_Space:
            self._type_digits()
        elif self.digits_pick and event.text() in tuple("123456789"):
            self.picked.emit(int(event.text()) - 1)
        else:
            super().keyPressEvent(event)
