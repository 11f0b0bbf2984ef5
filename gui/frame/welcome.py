"""The first sight: where to drop a photo, and the three steps."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from ..common.dialogs import named, plain_label
from ..common.language import ASSETS, tr
from ..session.files import Files, recent_documents

SAMPLE = ASSETS / "samples" / "iou.jpg"


def _centred(text: str, name: str) -> QLabel:
    label = named(plain_label(text), name)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label


class Welcome(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self._files = files
        self.choose, self.sample = (
            named(QPushButton(tr("Choose a photo…")), "primary"),
            QPushButton(tr("Try a sample")),
        )
        self.choose.clicked.connect(files.choose)
        self.sample.clicked.connect(lambda: files.open([SAMPLE]))
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(self.choose)
        buttons.addWidget(self.sample)
        buttons.addStretch()

        area = named(QFrame(), "drop")
        inside = QVBoxLayout(area)
        inside.setSpacing(22)
        inside.addStretch()
        inside.addWidget(_centred(tr("Drop a photo or scan of handwriting here"), "headline"))
        inside.addLayout(buttons)
        inside.addWidget(
            _centred(tr("No internet is needed. Your papers stay on this computer."), "aside")
        )
        inside.addStretch()

        steps, self._recent, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for title, detail in (
            (tr("1  Open"), tr("A photo, a scan or a PDF")),
            (tr("2  Check"), tr("Look at the few marked characters")),
            (tr("3  Export"), tr("Print it, or save it for Word")),
        ):
            step = QVBoxLayout()
            step.addWidget(_centred(title, "step"))
            step.addWidget(_centred(detail, "aside"))
            steps.addLayout(step)
        layout.setContentsMargins(48, 28, 48, 24)
        layout.setSpacing(18)
        layout.addWidget(area, 1)
        layout.addLayout(steps)
        layout.addLayout(self._recent)

    def showEvent(self, event: QShowEvent) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        if recent := recent_documents()[:4]:
            self._recent.addWidget(QLabel(tr("Recent:")))
            for path in recent:
                button = QPushButton(path.stem[:16].replace("&", "&&"))
                button.clicked.connect(partial(self._files.open, [path]))
                self._recent.addWidget(button)
            self._recent.addStretch()
        self.choose.setFocus()
