"""Questions, labels and rows of widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QWidget,
)

from .language import tr


def named[Widget: QWidget](widget: Widget, name: str) -> Widget:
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


def lay_out[Layout: QBoxLayout](
    layout: Layout, *parts: QWidget | QLayout | None, stretched: object = None, margin: int = 0
) -> Layout:
    """None stands for a stretch."""
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, int(part is stretched))
        elif part is not None:
            layout.addLayout(part, int(part is stretched))
        else:
            layout.addStretch()
    return layout
