"""Keys that a text field would take for itself."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence


def is_for_the_window(event: QEvent) -> bool:
    """The document's history is the only one; and on Linux, fields take Ctrl+H for a backspace."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    is_ours = (
        event.key() in (Qt.Key.Key_H, Qt.Key.Key_E)
        and event.modifiers() == Qt.KeyboardModifier.ControlModifier
    )
    return is_ours or any(
        map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))
    )
