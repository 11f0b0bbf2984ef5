"""The window, which only puts the panels together and connects them."""

import logging
import traceback
from functools import partial
from pathlib import Path, PurePath

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from ..engine.characters.profiles import Profiles
from ..engine.core.errors import TengxieError, UnexpectedError
from ..engine.document.model import Page
from .banknotes.commands import BanknoteCommands
from .banknotes.panel import BanknotePanel
from .common.banner import Banner
from .common.dialogs import lay_out
from .common.language import message_for, tr
from .common.worker import Worker
from .frame.bars import BusyLine, ButtonRow, ProgressLine, StepBar
from .frame.menus import Actions
from .frame.parts import Parts
from .frame.welcome import Welcome
from .ledger.panel import LedgerPanel
from .output.exporting import Output
from .picture.canvas import Canvas, Tool
from .picture.commands import PictureCommands
from .picture.images import Images
from .picture.thumbnails import Thumbnails
from .proofing.check_panel import CheckPanel
from .proofing.guide import Guide
from .proofing.handwriting_menu import HandwritingMenu
from .proofing.offer_panel import OfferPanel
from .session.autosave import Autosave
from .session.files import Files, can_take
from .session.large_model import LargeModel
from .session.preferences import Preferences
from .session.reading import Reading
from .session.store import Store
from .training.own_models import OwnModels
from .typed.editor import Editor
from .typed.find_panel import FindPanel


def _column(*widgets: QWidget, stretched: QWidget, margin: int = 0) -> QWidget:
    lay_out(QVBoxLayout(column := QWidget()), *widgets, stretched=stretched, margin=margin)
    return column


class MainWindow(QMainWindow):
    def __init__(self, data_folder: Path) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        store, preferences = self.store, self.preferences = Store(), Preferences()
        self.reading, images = Reading(store, self), Images(self)
        self.files, self.guide = (
            Files(store, self.reading, self),
            Guide(store, self.reading, preferences, self),
        )
        self.autosave, self.banner = Autosave(store, data_folder / "unsaved", self), Banner()
        self.canvas, self.thumbnails = Canvas(store, images, preferences), Thumbnails(store)
        self.text, self.find_panel = Editor(store, preferences), FindPanel(store)
        self.check_panel, self.offer = (
            CheckPanel(store, self.guide, images),
            OfferPanel(store, self.guide),
        )
        self.ledger = LedgerPanel(store, self.guide, self.canvas)
        self.picture_commands = PictureCommands(store, self.reading, self.canvas)
        self.banknote_commands = BanknoteCommands(store, self.reading)
        self.banknotes = BanknotePanel(store, self.banknote_commands)
        self.output = Output(
            store,
            self.files,
            preferences,
            self.banner,
            lambda: len(self.guide.current_queue().waiting),
            self,
        )
        profiles = Profiles(data_folder / "handwriting")
        self.handwriting_menu = HandwritingMenu(profiles, store, self.reading, self.banner, self)
        self.large_model = LargeModel(self.reading, self.banner, self)
        self.own_models = OwnModels(self.files, self.reading, self.banner, self)
        self.commands = Actions(
            Parts(
                self, store, self.files, self.banner, self.canvas, self.picture_commands,
                self.banknote_commands, self.guide, self.check_panel, self.handwriting_menu,
                self.output, self.own_models, self.large_model, preferences, self.text,
                self.find_panel, self.offer,
            )
        )  # fmt: skip
        self.welcome = Welcome(self.files, self.reading, preferences)
        self.steps = StepBar(self.commands, self.guide, self.store)
        self.progress, self.busy = ProgressLine(store, self.reading), BusyLine(self.files)
        self._may_close = False
        self._lay_out()
        self._connect()
        self._refresh()

    def _lay_out(self) -> None:
        tools = "zoom_in zoom_out turn_right original boxes add_note | lines add split merge delete"
        styles = "title centre right indent | signatures text_size | find by_line"
        picture = _column(
            ButtonRow(self.commands, tools), self.canvas, self.offer, stretched=self.canvas
        )
        self._typed = _column(
            ButtonRow(self.commands, styles), self.find_panel, self.text, stretched=self.text
        )
        self._results = QStackedWidget()
        for panel in (self._typed, self.banknotes, self.ledger):
            self._results.addWidget(panel)
        for screen in (self._results, self.welcome):  # they give way on a small screen
            screen.setMinimumHeight(5 * self.fontMetrics().height())
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        for part in (
            self.thumbnails,
            picture,
            _column(self._results, self.check_panel, stretched=self._results),
        ):
            self._splitter.addWidget(part)
        self.canvas.setAccessibleName(tr("Picture"))
        self._screens = QStackedWidget()
        self._screens.addWidget(self.welcome)
        self._screens.addWidget(_column(self.steps, self._splitter, stretched=self._splitter))
        rows = self._screens, self.banner, self.progress, self.busy
        self.setCentralWidget(_column(*rows, stretched=self._screens, margin=8))
        self._shared_for: bool | None = None  # whether the room was last shared out for the ledger

    def _connect(self) -> None:
        self.store.changed.connect(self._refresh)
        self.preferences.changed.connect(self._refresh)
        self.output.ledger_document = self.ledger.shown_document
        self.find_panel.toggled.connect(self._refresh)
        self.store.started.connect(self.banner.hide)
        self.store.started.connect(lambda: self.canvas.use(Tool.SELECT))
        self.guide.updated.connect(self.commands.refresh)
        self.guide.refused.connect(self._tell_of_bad_value)
        self.guide.rewrote.connect(self._tell_of_rewriting)
        self.output.check_wanted.connect(self.check_panel.go_on)
        self.offer.accept.clicked.connect(self.check_panel.field.setFocus)
        self.files.stopped.connect(lambda: self.banner.tell(tr("Stopped. No file was changed.")))
        self.text.refused.connect(self._tell_of_signatures)
        self.reading.failed.connect(self.report)
        self.own_models.failed.connect(self.report)
        self.large_model.failed.connect(self.report)
        self.autosave.failed.connect(self.report)
        self.reading.drafted.connect(self.text.show_draft)
        self.reading.found_nothing.connect(self._tell_of_nothing)
        self.files.leaving.connect(self.handwriting_menu.keep_learning)
        self.canvas.tool_changed.connect(self._explain_tool)
        self.canvas.outlined.connect(self.banknote_commands.outline)
        self.banknotes.typed.connect(self.check_panel.begin_answer)
        self.canvas.clicked.connect(self.check_panel.focus_answer)
        self.text.focus_changed.connect(lambda: self.check_panel.keep_brief(self.text.hasFocus()))
        self.check_panel.field.passed_on.connect(
            self.canvas.keyPressEvent, Qt.ConnectionType.DirectConnection
        )
        self.canvas.scrolled.connect(lambda: self.text.scroll_to_line(self.canvas.top_line()))
        self.text.scrolled.connect(lambda: self.canvas.scroll_to_line(self.text.top_line()))
        self.text.typed.connect(self.guide.typing_pause.start)
        self.text.pasted_pictures.connect(self.files.take)

    def _refresh(self) -> None:
        self._screens.setCurrentIndex(int(bool(self.store.document.pages) or self.store.can_undo))
        page, is_ledger = self.store.page, self.preferences.ledger
        shows_banknotes = page and page.shows_banknotes
        self._results.setCurrentWidget(
            self.ledger if is_ledger else self.banknotes if shows_banknotes else self._typed
        )
        self.thumbnails.setVisible(len(self.store.document.pages) > 1 and not is_ledger)
        self.check_panel.setVisible(not self.find_panel.isVisible())
        if self._shared_for != is_ledger:
            self._shared_for = is_ledger
            self._splitter.setSizes([0, 7500, 12500] if is_ledger else [0, 9600, 10400])
        self.setWindowTitle(
            f"{self.files.path.stem + ' – ' if self.files.path else ''}{tr('Tengxie')}[*]"
        )
        self.setWindowModified(not self.store.is_saved)
        self.commands.refresh()

    def _explain_tool(self) -> None:
        self.commands.refresh()
        self.banner.hide()
        if self.canvas.tool is Tool.CORNERS:
            hint = tr("Drag the four corners onto the corners of the paper.")
            self.banner.tell(hint, (tr("Done"), self.commands["corners"].trigger))
        elif self.canvas.tool is Tool.REGION:
            self.banner.tell(tr("Drag a box around the part that you want read."))
        elif self.canvas.tool is Tool.BANKNOTE:
            self.banner.tell(tr("Drag a box around the note that was missed."))
        elif self.canvas.tool is Tool.POINT:
            self.banner.tell(
                tr("On the picture, drag across the writing that belongs in this cell.")
            )

    def _tell_of_bad_value(self, text: str) -> None:
        message = tr(
            "“{0}” was not understood. Type an amount like 30000, or a date like 2026-3-8."
        )
        self.banner.tell(f"⚠ {message.format(text)}")

    def _tell_of_rewriting(self, text: str) -> None:
        self.banner.tell(tr("The typed page has changed too. It now says {0}.").format(text))

    def _tell_of_signatures(self) -> None:
        typed = self.commands["signatures_typed"]
        self.banner.tell(
            tr("A blank or a picture cannot be changed. To change it, have the signatures typed."),
            (typed.text(), typed.trigger),
        )

    def _tell_of_nothing(self, page: Page) -> None:
        message = (
            tr("No Renminbi note was recognised in {0}. If there is one, use “Add a note”.")
            if page.shows_banknotes
            else tr(
                "No text was found in {0}. If it has some, draw a box around it with “Add a box”."
            )
        )
        self.banner.warn(message.format(PurePath(page.source).name))

    def start_with(self, paths: list[Path]) -> None:
        self.own_models.restore()
        self.reading.warm_up()
        self.files.open(paths)
        if draft := self.autosave.abandoned():
            bring_back = partial(self.files.recover, partial(self.autosave.recover, draft))
            recover = partial(self.files.after_saving, bring_back)
            if paths:
                self.banner.tell(
                    tr("There is work from last time that was not saved."), (tr("Open it"), recover)
                )
            else:
                recover()
                self.banner.tell(tr("Tengxie did not close properly last time. Your work is back."))
        self.large_model.offer_once()

    def report(self, error: BaseException) -> None:
        fault = error.__cause__ if isinstance(error, UnexpectedError) else error
        if fault and not isinstance(fault, TengxieError):
            # The error's own message could quote the document, so only its place is logged.
            places = "".join(traceback.format_tb(fault.__traceback__))
            logging.getLogger("tengxie").error("%s\n%s", type(fault).__name__, places)
        unknown = tr("Something went wrong, and that step was not done. Your work is still here.")
        self.banner.warn(message_for(error) if isinstance(error, TengxieError) else unknown)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if can_take(event.mimeData()):
            event.setDropAction(
                Qt.DropAction.CopyAction
            )  # a move would have the file manager delete it
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take(event.mimeData())
        self.dragEnterEvent(event)  # type: ignore[arg-type]

    def closeEvent(self, event: QCloseEvent) -> None:
        def allow() -> None:
            self._may_close = True
            QTimer.singleShot(0, self.close)

        if not self._may_close:
            self.files.after_saving(allow)
        event.setAccepted(self._may_close)
        if self._may_close:
            self.stop_work()
            self.autosave.close()

    def stop_work(self) -> None:
        self.reading.cancel(forget=True)
        self.large_model.cancel()
        self.files.worker.stop(finish_jobs=True)
        for worker in self.findChildren(Worker):
            worker.stop()
