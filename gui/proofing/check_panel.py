"""Show one thing to check at a time, with its ink and its other readings."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ...engine.banknotes.tally import as_serial
from ...engine.document.model import Char
from ..common.dialogs import named, plain_label
from ..common.language import tr
from ..picture.images import Images
from ..session.store import Store
from .answer_field import AnswerField
from .guide import Guide
from .ink_view import InkView
from .offer_panel import OfferPanel
from .wording import describe


class CheckPanel(QFrame):
    def __init__(self, store: Store, guide: Guide, images: Images) -> None:
        super().__init__()
        self.setObjectName("check")
        self._store, self._guide = store, guide
        self._shown: object = None
        self._readings: tuple[str, ...] = ()
        self.question, self._ink = plain_label(), InkView(images, QSize(200, 60))
        self.question.setObjectName("question")
        self.choices = [named(QPushButton(), "choice") for _ in range(9)]
        self.field, self.offer, self.problems = (
            AnswerField(),
            OfferPanel(store, guide),
            QListWidget(),
        )
        self.field.setAccessibleName(tr("Type the right text"))
        self.problems.setAccessibleName(tr("Possible mistakes"))
        self.right, self.skip = named(QPushButton(), "primary"), QPushButton(tr("Skip"))
        self._details = QWidget()
        self._lay_out()
        for index, choice in enumerate(self.choices):
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choice.clicked.connect(partial(self._pick, index))
        self._ink.clicked.connect(lambda place: store.select([place]))
        self.field.picked.connect(self._pick)
        self.field.returnPressed.connect(self._submit)
        self.field.mode_changed.connect(self._refresh)
        self.field.textChanged.connect(self._refresh)
        self.right.clicked.connect(self._submit)
        self.skip.clicked.connect(self.go_on)
        for signal in (self.problems.itemClicked, self.problems.itemActivated):
            signal.connect(
                lambda: guide.show(guide.review_queue.problems[self.problems.currentRow()])
            )
        self.offer.accept.clicked.connect(self.field.setFocus)
        guide.updated.connect(self._refresh)

    def _lay_out(self) -> None:
        choices, answer, details, layout = (
            QHBoxLayout(),
            QHBoxLayout(),
            QVBoxLayout(self._details),
            QVBoxLayout(self),
        )
        choices.setSpacing(3)
        for choice in self.choices:
            choices.addWidget(choice)
        answer.addWidget(self.field, 1)
        answer.addWidget(self.right)
        answer.addWidget(self.skip)
        details.setContentsMargins(0, 0, 0, 0)
        details.addWidget(self._ink, 1)
        self._details.setFixedHeight(7 * self.fontMetrics().height() + 44)
        details.addLayout(choices)
        details.addLayout(answer)
        for widget in (self.problems, self.offer, self.question, self._details):
            layout.addWidget(widget)

    def go_on(self) -> None:
        self._guide.next()
        self.field.setFocus()

    def _pick(self, index: int) -> None:
        if index < len(self._readings):
            self._guide.answer(self._readings[index])
            self.field.setFocus()

    def _submit(self) -> None:
        text, page = self.field.text().strip(), self._store.page
        if page and page.shows_banknotes:
            text = as_serial(text)
        self.field.clear()
        if text:
            self._guide.answer(text)
        else:
            self._guide.accept()
        self.field.setFocus()

    def _question_for(self, char: Char | None) -> str:
        if self._guide.finding:
            return describe(self._guide.finding)
        if char:
            return (
                tr("This ink is left out of the text.")
                if char.omission
                else tr("This box is read as “{0}”.").format(char.text)
            )
        if self._store.selection:
            return tr("Type new text for what is selected, or confirm it.")
        if self._guide.review_queue.waiting:
            return tr(
                "Press “Check” to go through the places that need a look, or click any character."
            )
        if any(
            banknote.doubtful for page in self._store.document.pages for banknote in page.banknotes
        ):
            return tr("Some values in the table still need checking.")
        read = self._store.page and not self._store.page.unread
        return tr("✓ Nothing is left to check. You can print or export.") if read else ""

    def _refresh(self) -> None:
        page, selection = self._store.page, self._store.selection
        char = (
            page.char_at(selection[0])
            if page and len(selection) == 1 and selection[0].char is not None
            else None
        )
        if (shown := (page and page.id, selection)) != self._shown:
            self._shown = shown
            # Over a number, pressing 8 must mean 8 and not the eighth alternative.
            self.field.digits_pick = bool(
                char and page and not char.text.isdecimal() and not page.shows_banknotes
            )
            self.field.clear()
        self._readings = (
            ((char.text,) * bool(char.omission) + char.alternatives)[:9] if char else ()
        )
        for index, choice in enumerate(self.choices):
            reading = "".join(self._readings[index : index + 1]).replace("&", "&&")
            number = "①②③④⑤⑥⑦⑧⑨"[index] if self.field.digits_pick and reading else ""
            choice.setText(f"{number}{reading}")
            choice.setEnabled(bool(reading))
            choice.setVisible(char is not None)
        self.question.setText(self._question_for(char))
        self._ink.show_ink(page, selection)
        self._details.setVisible(
            bool(selection) or not (page and page.shows_banknotes)
        )  # the table needs the room
        self._details.setEnabled(bool(selection))
        can_answer = self._guide.can_answer
        self.field.setReadOnly(not can_answer)
        self.field.setPlaceholderText(
            tr("Type the right text") if can_answer else tr("Click a character to change it")
        )
        self.right.setText(tr("Change it") if self.field.text() else tr("✓ It is right"))
        self._list_problems()

    def _list_problems(self) -> None:
        lines = [describe(problem) for problem in self._guide.review_queue.problems]
        if lines != [self.problems.item(row).text() for row in range(self.problems.count())]:
            self.problems.clear()
            self.problems.addItems(lines)
            self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.problems.setFixedHeight(min(2, len(lines)) * self.problems.sizeHintForRow(0) + 6)
        self.problems.setVisible(bool(lines))
