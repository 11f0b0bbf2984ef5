"""Copying, exporting and printing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from ...engine.core.progress import Progress, reported
from ...engine.document.model import Document, Signatures
from ...engine.document.running_text import RunningText
from ...engine.export.formats import EVERY_SUFFIX, LEDGER_SUFFIXES, TYPESET, export, export_file
from ...engine.export.naming import write_named
from ..common.banner import Banner
from ..common.language import chosen_language, tr
from ..session.files import Files
from ..session.preferences import Preferences
from ..session.store import Store
from .handing_on import offers_for, open_file
from .wording import signatures_notice


class Output(QObject):
    check_wanted = Signal()

    def __init__(
        self,
        store: Store,
        files: Files,
        preferences: Preferences,
        banner: Banner,
        left_to_check: Callable[[], int],
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._store, self._files, self._preferences = store, files, preferences
        self._banner, self._left_to_check, self._window = banner, left_to_check, window
        self.ledger_document: Callable[[], Document] = lambda: store.document

    def choose_signatures(self, signatures: Signatures) -> None:
        self._store.edit(self._store.document.with_signatures(signatures))

    def reminder(self) -> str:
        pages, chosen = self._store.document.pages, self._document
        counts = {
            tr("Pages not read yet: {0}."): sum(page.unread for page in pages),
            tr("Places not checked yet: {0}."): self._left_to_check(),
            tr("Papers left out by the search: {0}."): sum(
                each.is_read and not chosen.page(each.pages[0].id) for each in self._store.papers
            ),
            tr("Photos that may hold more notes: {0}."): sum(
                bool(page.uncounted) for page in pages
            ),
            tr("Doubtful values not checked yet: {0}."): sum(
                banknote.needs_a_look for page in pages for banknote in page.banknotes
            ),
        }
        return " ".join(sentence.format(count) for sentence, count in counts.items() if count)

    @property
    def _document(self) -> Document:
        """The ledger goes out as it is shown: searched and sorted."""
        return self.ledger_document() if self._preferences.ledger else self._store.document

    def _message(self, *sentences: str) -> str:
        return " ".join(filter(None, (*sentences, self.reminder())))

    def copy(self) -> None:
        """As it is shown: in paragraphs, or line by line."""
        document = self._store.document
        if self._preferences.by_line or any(page.shows_banknotes for page in document.pages):
            text = export(document, "txt").decode().removesuffix("\n")
        else:
            text = "\n\n".join(RunningText(paper.pages).text for paper in self._store.papers)
        QApplication.clipboard().setText(text)
        self._banner.tell(
            self._message(tr("All the text is copied. Paste it wherever you need it."))
        )

    def export(self, kind: str, description: str) -> None:
        name = tr("Ledger") * (kind in LEDGER_SUFFIXES)
        if not (
            target := self._files.choose_target(tr("Export"), description, EVERY_SUFFIX[kind], name)
        ):
            return
        document, size = self._document, self._preferences.text_size
        notice = signatures_notice(document) if kind in TYPESET else ""
        message = self._message(tr("Saved as {0}.").format(target.name), notice)
        self._files.run(
            partial(export_file, document, kind, target, size, language=chosen_language()),
            lambda: self._banner.tell(message, *offers_for(target, self._banner)),
        )

    def export_each(self) -> None:
        if not (folder := self._files.ask_for_folder(tr("Export"))):
            return
        papers, size = (
            [Document(each.pages) for each in self._store.papers],
            self._preferences.text_size,
        )
        message = self._message(
            tr("Saved in {0}.").format(folder), signatures_notice(self._store.document)
        )

        def write(progress: Progress) -> None:
            for paper in reported(papers, progress):
                write_named(folder, paper, "docx", size)

        self._files.run(
            write, lambda: self._banner.tell(message, (tr("Open it"), partial(open_file, folder)))
        )

    def print(self) -> None:
        from .printing import PrintDialog  # Qt's printing support is slow to load

        dialog = PrintDialog(self._document, self._preferences, self.reminder(), self._window)
        dialog.check_wanted.connect(self.check_wanted)
        dialog.signatures_chosen.connect(self.choose_signatures)
        dialog.exec()
        dialog.deleteLater()
