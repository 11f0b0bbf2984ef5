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
from ...engine.fields.columns import Kind, kind_of_column
from ...engine.fields.findings import Finding
from ..common.dialogs import lay_out, named, plain_label
from ..common.language import tr
from ..picture.images import Images
from ..session.store import Store
from .answer_field import AnswerField
from .guide import Guide
from .ink_view import InkView
from .wording import describe


class CheckPanel(QFrame):
    def __init__(self, store: Store, guide: Guide, images: Images) -> None:
        super().__init__()
        self.setObjectName("check")
        self._store, self._guide = store, guide
        self._shown: object = None
        self._readings: tuple[str, ...] = ()
        self._listed: list[str] = []
        self._is_brief = False
        self.question, self._ink = plain_label(), InkView(images, QSize(120, 36))
        self.question.setObjectName("question")
        self.choices = [named(QPushButton(), "choice") for _ in range(9)]
        self.field, self.problems = AnswerField(), QListWidget()
        self.field.setAccessibleName(tr("Type the right text"))
        self.problems.setAccessibleName(tr("Possible mistakes"))
        self.right, self.skip = named(QPushButton(), "primary"), QPushButton(tr("Skip"))
        self.remedy = named(QPushButton(), "remedy")
        self._details, self._answer = QWidget(), QWidget()
        self._lay_out()
        for index, choice in enumerate(self.choices):
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
        self.remedy.clicked.connect(guide.apply_remedy)
        self.remedy.clicked.connect(self.field.setFocus)
        guide.updated.connect(self._refresh)

    def _lay_out(self) -> None:
        choices = lay_out(QHBoxLayout(), self.remedy, *self.choices)
        choices.setSpacing(3)
        self.remedy.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        lay_out(QHBoxLayout(self._answer), self.field, self.right, self.skip, stretched=self.field)
        lay_out(QVBoxLayout(self._details), self._ink, choices, self._answer, stretched=self._ink)
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        lay_out(QVBoxLayout(self), self.problems, self.question, self._details, margin=8)

    def keep_brief(self, is_brief: bool) -> None:
        """While the user types in the text, only the other readings show, and the text keeps its room."""
        self._is_brief = is_brief
        self._refresh()

    def focus_answer(self) -> None:
        self.keep_brief(False)
        self.field.setFocus()

    def begin_answer(self, text: str) -> None:
        if self._guide.can_answer:
            self.focus_answer()
            self.field.setText(text)

    def go_on(self) -> None:
        self._guide.next()
        self.focus_answer()

    def _pick(self, index: int) -> None:
        if index < len(self._readings):
            self._guide.answer(self._readings[index])
            self.focus_answer()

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
        if char and not char.text:
            return tr("Nothing could be read here. Type it if you can.")
        if char:
            return (
                tr("This ink is left out of the text.")
                if char.omission
                else tr("This box is read as “{0}”.").format(char.text)
            )
        return tr("Type new text for what is selected, or confirm it.")

    def _state(self) -> str:
        if self._guide.review_queue.waiting:
            return tr(
                "Press “Check” to go through the places that need a look, or click any character."
            )
        if any(
            banknote.needs_a_look
            for page in self._store.document.pages
            for banknote in page.banknotes
        ):
            return tr("Some values in the table still need checking.")
        if any(page.uncounted for page in self._store.document.pages):
            return tr("Some notes may not have been counted.")
        if self._guide.review_queue.problems:
            return tr("All is checked, but the paper itself may be wrong here.")
        read = self._store.page and not self._store.page.unread
        return tr("✓ Nothing is left to check. You can print or export.") if read else ""

    @property
    def _is_on_a_field(self) -> bool:
        return bool(self._guide.finding and self._guide.finding.column)

    @property
    def _is_on_a_name(self) -> bool:
        column = self._guide.finding and self._guide.finding.column
        return bool(column and kind_of_column(column) is Kind.PERSON)

    def _refresh(self) -> None:
        page, selection = self._store.page, self._store.selection
        char = (
            page.char_at(selection[0])
            if page
            and len(selection) == 1
            and selection[0].char is not None
            and not self._is_on_a_field
            else None
        )
        if (shown := (page and page.id, selection, self._guide.finding)) != self._shown:
            self._shown = shown
            # Over a number, pressing 8 must mean 8 and not the eighth alternative.
            self.field.digits_pick = (
                bool(char and page and not char.text.isdecimal() and not page.shows_banknotes)
                or self._is_on_a_name
            )
            self.field.clear()
        remedy, is_active = self._guide.remedy, bool(selection or self._guide.finding)
        is_active &= not self._is_brief or bool(char and char.alternatives)
        first = (remedy.text,) if remedy and remedy.text else ()
        readings = (*first, *(char.text,) * bool(char.omission), *char.alternatives) if char else ()
        options = self._guide.finding.options if self._guide.finding and not remedy else ()
        self._readings = options or tuple(dict.fromkeys(readings))[:9]
        for index, choice in enumerate(self.choices):
            reading = "".join(self._readings[index : index + 1]).replace("&", "&&")
            number = (
                "①②③④⑤⑥⑦⑧⑨"[index]
                if self.field.digits_pick and reading and not self._is_brief
                else ""
            )
            choice.setText(f"{number}{reading}")
            choice.setVisible(bool(reading))
        self.remedy.setVisible(bool(remedy) and not char)
        self.remedy.setText(
            tr("Change it to {0} (F9)").format(remedy.quote.replace("&", "&&")) if remedy else ""
        )
        self.question.setText(self._question_for(char) if is_active else self._state())
        if self.question.objectName() != (name := "question" if is_active else "aside"):
            named(self.question, name).style().polish(self.question)
        self._ink.show_ink(page, selection)
        for part in (self.question, self._ink, self._answer):
            part.setVisible(not self._is_brief or not is_active)
        line = self.fontMetrics().height()
        self._details.setFixedHeight(line * 3 // 2 + 10 if self._is_brief else 6 * line + 44)
        self._details.setVisible(is_active)  # or else the text has its room
        can_answer = self._guide.can_answer
        self.field.setReadOnly(not can_answer)
        self.field.setPlaceholderText(
            tr("Type the right text") if can_answer else tr("Click a character to change it")
        )
        self.right.setText(tr("Change it") if self.field.text() else tr("✓ It is right"))
        self._list_problems()

    def _list_problems(self) -> None:
        document, page = self._store.document, self._store.page
        numbers = {each.id: number for number, each in enumerate(document.pages, start=1)}

        def line(problem: Finding) -> str:
            where = tr("Page {0}: ").format(numbers.get(problem.page_id, "?"))
            is_here = page and page.id == problem.page_id
            return describe(problem).replace("⚠ ", "⚠ " + where * (not is_here), 1)

        lines = list(map(line, self._guide.review_queue.problems))
        if lines != self._listed:
            self._listed = lines
            self.problems.clear()
            self.problems.addItems(lines)
            self.problems.setFixedHeight(min(2, len(lines)) * self.problems.sizeHintForRow(0) + 6)
        self.problems.setVisible(bool(lines) and not self._guide.finding)
