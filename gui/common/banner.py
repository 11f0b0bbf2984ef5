"""The banner, which shows a message without stopping the user."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QFrame, QHBoxLayout, QPlainTextEdit, QPushButton, QToolButton

from .dialogs import lay_out, plain_label
from .icons import set_icon
from .language import tr

Offer = tuple[str, Callable[[], object]]
_MOST_LINES, _MOST_OFFERS = 3, 3


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.hide()
        self.label, close = plain_label(), QToolButton()
        self.buttons = [QPushButton() for _ in range(_MOST_OFFERS)]
        self._warnings: list[str] = []
        self._offers: tuple[Offer, ...] = ()
        set_icon(close, "close")
        close.setAccessibleName(tr("Close"))
        layout = lay_out(QHBoxLayout(self), self.label, *self.buttons, close, stretched=self.label)
        layout.setContentsMargins(12, 4, 6, 4)
        close.clicked.connect(self.hide)
        for index, button in enumerate(self.buttons):
            button.clicked.connect(partial(self._take_offer, index))

    def tell(self, message: str, *offers: Offer) -> None:
        """In the place of whatever was there."""
        self._warnings, self._offers = [], offers
        self.label.setText(message)
        for index, button in enumerate(self.buttons):
            button.setText(offers[index][0] if index < len(offers) else "")
            button.setVisible(index < len(offers))
        self.setProperty("warns", message.startswith("⚠"))
        self.style().polish(self)
        self.show()

    def warn(self, message: str) -> None:
        """Warnings gather until the banner is closed, as in a batch with several bad files."""
        warnings = list(dict.fromkeys([*self._warnings * self.isVisible(), f"⚠ {message}"]))
        if len(warnings) > _MOST_LINES:
            more = tr("… and {count} more.").format(count=len(warnings) - 1)
            self.tell(f"{warnings[-1]} {more}", (tr("Show all"), partial(self._list, warnings)))
        else:
            self.tell("\n".join(warnings))
        self._warnings = warnings

    def _list(self, warnings: list[str]) -> None:
        dialog, text = QDialog(self.window()), QPlainTextEdit("\n".join(warnings), readOnly=True)
        dialog.setWindowTitle(tr("Tengxie"))
        lay_out(QHBoxLayout(dialog), text)
        dialog.resize(self.window().size() * 0.7)
        dialog.show()

    def _take_offer(self, index: int) -> None:
        self.setVisible(len(self._offers) > 1)  # a file may be opened, and then sent too
        self._offers[index][1]()
