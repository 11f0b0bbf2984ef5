"""The rows of buttons, and the line that shows progress."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QWidget,
)

from ..common.dialogs import lay_out, named
from ..common.icons import set_icon
from ..common.language import tr
from ..proofing.guide import Guide
from ..session.files import Files
from ..session.reading import Reading
from ..session.store import Store
from .menus import Actions


class ButtonRow(QToolBar):
    """Its labels stand beside the icons or under them, and go only where there is no room at all."""

    def __init__(self, actions: Actions, names: str, *styles: Qt.ToolButtonStyle) -> None:
        super().__init__()
        self._styles = (
            *(styles or [Qt.ToolButtonStyle.ToolButtonTextUnderIcon]),
            Qt.ToolButtonStyle.ToolButtonIconOnly,
        )
        self.setIconSize(QSize(side := self.fontMetrics().height() - 3, side))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for name in names.split():
            self.addSeparator() if name == "|" else self.addAction(actions[name])
        for button in self.findChildren(QToolButton):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setToolButtonStyle(self._styles[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        for style in self._styles if event.size().width() != event.oldSize().width() else ():
            self.setToolButtonStyle(style)
            if self.sizeHint().width() <= self.width():
                break
        super().resizeEvent(event)


class StepBar(QWidget):
    """Open, check, export and print, with the next thing to do standing out."""

    def __init__(self, actions: Actions, guide: Guide, store: Store) -> None:
        super().__init__()
        self.setObjectName("steps")
        self._guide, self._actions, self._store = guide, actions, store
        self.open, self.check = QPushButton(tr("1  Open")), QPushButton()
        self.export, self.print = QPushButton(tr("3  Export")), QPushButton(tr("Print"))
        self.ledger = QPushButton(tr("Ledger"))
        self.ledger.setCheckable(True)
        self.export.setMenu(actions.export_menu)
        buttons = {
            "open": self.open,
            "check": self.check,
            "export": self.export,
            "print": self.print,
            "ledger": self.ledger,
        }
        for name, button in buttons.items():
            set_icon(button, name)
            button.setIconSize(QSize(side := self.fontMetrics().height() - 2, side))
            if name in actions:
                button.clicked.connect(actions[name].trigger)
        row = ButtonRow(
            actions,
            "undo redo | save new | guide",
            Qt.ToolButtonStyle.ToolButtonTextBesideIcon,
            Qt.ToolButtonStyle.ToolButtonTextUnderIcon,
        )
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        row.insertWidget(actions["undo"], spacer)
        lay_out(QHBoxLayout(self), *buttons.values(), row, stretched=row)
        guide.updated.connect(self._refresh)
        store.changed.connect(self._refresh)
        actions["ledger"].changed.connect(self._refresh)

    def _refresh(self) -> None:
        left, ledger = len(self._guide.review_queue.waiting), self._actions["ledger"]
        self.check.setText(tr("2  Check ({0} left)").format(left) if left else tr("2  Check"))
        self.ledger.setChecked(ledger.isChecked())
        self.ledger.setVisible(ledger.isEnabled())
        is_done = not left and not any(page.unread for page in self._store.document.pages)
        for name, is_next in (
            ("check", left > 0),
            ("export", is_done and ledger.isChecked()),
            ("print", is_done and not ledger.isChecked()),
        ):
            if ((button := getattr(self, name)).objectName() == "primary") != is_next:
                named(button, "primary" * is_next).style().polish(button)
                set_icon(button, name, "on_accent" if is_next else "text")


class ProgressLine(QWidget):
    def __init__(self, store: Store, reading: Reading) -> None:
        super().__init__(visible=False)
        self._store, self._reading = store, reading
        self._label, self._bar, self.button = (
            QLabel(),
            QProgressBar(textVisible=False),
            QPushButton(),
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._label)
        layout.addWidget(self._bar, 1)
        layout.addWidget(self.button)
        self.button.clicked.connect(
            lambda: reading.cancel() if reading.is_busy else reading.resume()
        )
        reading.progressed.connect(self._refresh)

    def _refresh(self) -> None:
        reading, unread = self._reading, sum(page.unread for page in self._store.document.pages)
        total = reading.finished + unread
        self.setVisible(reading.is_busy or unread > 0 or reading.loading.has_more)
        self._bar.setRange(0, 100 * total if unread or not reading.is_busy else 0)
        self._bar.setValue(round(100 * (reading.finished + reading.share)))
        self.button.setText(tr("Stop") if reading.is_busy else tr("Carry on reading"))
        if not reading.is_busy:
            self._label.setText(tr("Pages not read yet: {0}.").format(unread))
        else:
            self._label.setText(
                tr("Reading page {0} of {1}…").format(min(reading.finished + 1, total), total)
                if unread
                else tr("Opening…")
            )


class BusyLine(QWidget):
    """Shows while a document is being opened, saved or exported, if that is long enough to notice."""

    def __init__(self, files: Files) -> None:
        super().__init__(visible=False)
        self._files, self._bar, self.button = (
            files,
            QProgressBar(textVisible=False),
            QPushButton(tr("Stop")),
        )
        lay_out(
            QHBoxLayout(self), QLabel(tr("Working…")), self._bar, self.button, stretched=self._bar
        )
        self._timer = QTimer(self, interval=300)
        self._timer.timeout.connect(self._refresh)
        self.button.clicked.connect(files.stop_writing)
        files.worker.started.connect(self._timer.start)
        files.worker.finished.connect(self._refresh)

    def _refresh(self) -> None:
        self.setVisible(self._files.worker.pending > 0)
        self._bar.setRange(0, 100 * bool(self._files.share))
        self._bar.setValue(round(100 * self._files.share))
        if not self._files.worker.pending:
            self._timer.stop()
