"""Questions, and the banner that shows messages without stopping the user."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QMessageBox, QPushButton, QWidget

from .language import tr

Widget = TypeVar("Widget", bound=QWidget)
_MOST_LINES = 5


def named(widget: Widget, name: str) -> Widget:
    """The name chooses its look in assets/style.qss."""
    widget.setObjectName(name)
    return widget


def plain_label(text: str = "") -> QLabel:
    """File names and recognised text must never be taken for markup."""
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)


def ask(parent: QWidget, question: str, buttons: QMessageBox.StandardButton) -> int:
    box = QMessageBox(
        QMessageBox.Icon.Question,
        tr("Tengxie"),
        question,
        buttons | QMessageBox.StandardButton.Cancel,
        parent,
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    if discard := box.button(QMessageBox.StandardButton.Discard):
        discard.setText(tr("Don't save"))
    return box.exec()


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.hide()
        self.label, self.offer, close = plain_label(), QPushButton(), QPushButton(tr("Close"))
        self._lines: list[str] = []
        self._action: Callable[[], object] | None = None
        layout = QHBoxLayout(self)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.offer)
        layout.addWidget(close)
        close.clicked.connect(self.hide)
        self.offer.clicked.connect(self._take_offer)

    def tell(
        self, message: str, offer: str = "", action: Callable[[], object] | None = None
    ) -> None:
        """Messages without an offer gather until the banner is closed, as in a batch with bad files."""
        gathered = self._lines if self.isVisible() and not self._action else []
        self._lines = list(dict.fromkeys([*gathered, message]))
        hidden = len(self._lines) - _MOST_LINES
        more = [tr("… and {count} more.").format(count=hidden)] if hidden > 0 else []
        self.label.setText("\n".join(self._lines[-_MOST_LINES:] + more))
        self._action = action
        self.offer.setText(offer)
        self.offer.setVisible(bool(action))
        self.show()

    def _take_offer(self) -> None:
        self.hide()
        if self._action:
            self._action()
