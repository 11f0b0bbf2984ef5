"""The first sight: what Tengxie can do, where to drop a photo, and recent documents."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ..common.dialogs import lay_out, named, plain_label
from ..common.icons import set_icon
from ..common.language import ASSETS, tr
from ..session.files import Files, recent_documents
from ..session.preferences import Preferences
from ..session.reading import Reading

SAMPLE = ASSETS / "samples" / "iou.jpg"


def _centred(text: str, name: str) -> QLabel:
    label = named(plain_label(text), name)
    label.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
    return label


def _card(icon: str, title: str, detail: str) -> QPushButton:
    card, picture = named(QPushButton(), "card"), QToolButton()
    line = card.fontMetrics().height()
    set_icon(picture, icon, "link")
    picture.setIconSize(QSize(2 * line, 2 * line))
    picture.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    picture.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    parts = (
        lay_out(QHBoxLayout(), None, picture, None),
        _centred(title, "heading"),
        _centred(detail, "aside"),
    )
    lay_out(QVBoxLayout(card), *parts, stretched=parts[-1], margin=line // 2)
    card.setAccessibleName(title)
    card.setFixedSize(11 * line, 8 * line)
    card.setCursor(Qt.CursorShape.PointingHandCursor)
    return card


class Welcome(QWidget):
    def __init__(self, files: Files, reading: Reading, preferences: Preferences) -> None:
        super().__init__()
        self._files, self._reading, self._preferences = files, reading, preferences
        self.choose = _card(
            "pen", tr("Handwriting"), tr("Type up a contract, an IOU or a letter, and print it")
        )
        self.pile = _card(
            "pile", tr("A pile of papers"), tr("List who, how much and when in one table")
        )
        self.money = _card(
            "money", tr("Banknotes"), tr("Count the notes in photos, with their serial numbers")
        )
        self.sample = named(QPushButton(tr("Try a sample")), "link")
        for card in (self.choose, self.pile, self.money):
            card.clicked.connect(partial(self._start, card))
        self.sample.clicked.connect(lambda: files.open([SAMPLE]))

        area, self._recent = named(QFrame(), "drop"), QHBoxLayout()
        cards = lay_out(QHBoxLayout(), None, self.choose, self.pile, self.money, None)
        headline = _centred(tr("Drop photos or scans here"), "headline")
        below = _centred(
            tr(
                "Or choose what you have. No internet is needed, and your papers stay on this computer."
            ),
            "aside",
        )
        sample = lay_out(QHBoxLayout(), None, self.sample, None)
        inside = lay_out(QVBoxLayout(area), None, headline, below, cards, sample, None, margin=12)
        inside.setSpacing(self.fontMetrics().height() * 3 // 4)
        lay_out(
            QVBoxLayout(self),
            area,
            self._recent,
            stretched=area,
            margin=self.fontMetrics().height(),
        )

    def _start(self, card: QPushButton) -> None:
        self._reading.expects_banknotes = card is self.money
        is_chosen = self._files.choose()
        self._reading.expects_banknotes &= is_chosen
        self._preferences.set("ledger", is_chosen and card is self.pile)

    def showEvent(self, event: QShowEvent) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        if recent := recent_documents()[:4]:
            self._recent.addWidget(named(QLabel(tr("Recent:")), "aside"))
            for path in recent:
                name = self.fontMetrics().elidedText(
                    path.stem, Qt.TextElideMode.ElideMiddle, 9 * self.fontMetrics().height()
                )
                button = named(QPushButton(name.replace("&", "&&")), "link")
                set_icon(button, "docx", "link")
                button.clicked.connect(partial(self._files.open, [path]))
                self._recent.addWidget(button)
            self._recent.addStretch()
        self.choose.setFocus()
