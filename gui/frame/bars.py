"""The rows of buttons, and the line that shows progress."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QToolBar,
    QToolButton,
    QWidget,
)

from ..common.language import tr
from ..common.worker import Worker
from ..proofing.guide import Guide
from ..session.reading import Reading
from ..session.store import Store
from .menus import Actions


def button_row(actions: Actions, names: str) -> QToolBar:
    bar = QToolBar()
    for name in names.split():
        bar.addSeparator() if name == "|" else bar.addAction(actions[name])
    for button in bar.findChildren(QToolButton):
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return bar


class StepBar(QWidget):
    """Open, check, export and print, with the next thing to do standing out."""

    def __init__(self, actions: Actions, guide: Guide) -> None:
        super().__init__()
        self.setObjectName("steps")
        self._guide = guide
        self.open, self.check = QPushButton(tr("1  Open")), QPushButton()
        self.export, self.print = QPushButton(tr("3  Export")), QPushButton(tr("Print"))
        self.export.setMenu(actions.export_menu)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for button, action in (
            (self.open, "open"),
            (self.check, "check"),
            (self.export, ""),
            (self.print, "print"),
        ):
            layout.addWidget(button)
            if action:
                button.clicked.connect(actions[action].trigger)
        layout.addStretch()
        layout.addWidget(button_row(actions, "undo redo | save new | guide"))
        guide.updated.connect(self._refresh)

    def _refresh(self) -> None:
        left = len(self._guide.review_queue.waiting)
        self.check.setText(tr("2  Check ({0} left)").format(left) if left else tr("2  Check"))
        for button, is_next in ((self.check, left > 0), (self.print, left == 0)):
            if (button.objectName() == "primary") != is_next:
                button.setObjectName("primary" * is_next)
                button.style().polish(button)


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


class BusyBar(QProgressBar):
    """Moves while a document is being opened, saved or exported, if that is long enough to notice."""

    def __init__(self, worker: Worker) -> None:
        super().__init__(textVisible=False, maximum=0)
        self.hide()
        self.setAccessibleName(tr("Working…"))

        def refresh() -> None:
            self.setVisible(worker.pending > 0)

        worker.started.connect(lambda: QTimer.singleShot(300, self, refresh))
        worker.finished.connect(lambda: self.setVisible(self.isVisible() and worker.pending > 0))
