"""Copying, exporting and printing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSettings, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from ..engine.document import Document
from ..engine.export.flow import Options, Signatures
from ..engine.export.formats import NOTE_SUFFIXES, SUFFIXES, export
from ..engine.export.naming import write_named
from ..engine.export.plain import BYTE_ORDER_MARK
from ..engine.storage.files import write_file
from .dialogs import Banner
from .language import tr
from .session.files import Files
from .session.store import Store


def chosen_options() -> Options:
    """The text size is remembered. Leaving signatures out is not: it is asked for each time."""
    return Options(int(str(QSettings().value("text_size", 14))))


def signature_choices() -> dict[Signatures, str]:
    return {
        Signatures.TYPED: tr("Type the signatures"),
        Signatures.BLANK: tr("Leave blanks to sign again"),
        Signatures.PICTURE: tr("Keep signatures and seals as pictures"),
    }


class Output(QObject):
    def __init__(
        self, store: Store, files: Files, banner: Banner, check: Callable[[], None], window: QWidget
    ) -> None:
        super().__init__(window)
        self._store, self._files, self._banner, self._check, self._window = (
            store,
            files,
            banner,
            check,
            window,
        )
        self.options = chosen_options()

    def reminder(self) -> str:
        pages = self._store.document.pages
        unread = sum(page.unread for page in pages)
        doubtful = sum(len(page.doubtful_places) for page in pages)
        values = sum(note.doubtful for page in pages for note in page.notes)
        notes = [tr("Pages not read yet: {0}.").format(unread)] * bool(unread)
        return " ".join(
            notes
            + [tr("Doubtful characters not checked yet: {0}.").format(doubtful)] * bool(doubtful)
            + [tr("Doubtful values not checked yet: {0}.").format(values)] * bool(values)
        )

    def copy(self) -> None:
        QApplication.clipboard().setText(
            export(self._store.document, "txt").decode().removesuffix("\n")
        )
        self._banner.tell(
            f"{tr('All the text is copied. Paste it wherever you need it.')} {self.reminder()}"
        )

    def export(self, kind: str, description: str) -> None:
        if not (
            target := self._files.choose_target(
                tr("Export"), description, (SUFFIXES | NOTE_SUFFIXES)[kind]
            )
        ):
            return
        document, options = self._store.document, self.options
        message = f"{tr('Saved as {0}.').format(target)} {self.reminder()}"
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(target))
        self._files.worker.run(
            lambda: write_file(
                target, BYTE_ORDER_MARK * (kind == "notes-csv") + export(document, kind, options)
            ),
            lambda _: self._banner.tell(message, tr("Open it"), show),
        )

    def export_each(self) -> None:
        if not (folder := self._files.ask_for_folder(tr("Export"))):
            return
        pages, options = (
            [page for page in self._store.document.pages if not page.shows_notes],
            self.options,
        )
        message = f"{tr('Saved in {0}.').format(folder)} {self.reminder()}"
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder))
        self._files.worker.run(
            lambda: [write_named(folder, Document((page,)), "docx", options) for page in pages],
            lambda _: self._banner.tell(message, tr("Open it"), show),
        )

    def print(self) -> None:
        from .printing import PrintDialog  # Qt's printing support is slow to load

        dialog = PrintDialog(self._store.document, self.options, self.reminder(), self._window)
        dialog.check_wanted.connect(self._check)
        dialog.exec()
        self.options = dialog.options
        QSettings().setValue("text_size", int(self.options.text_size))
        dialog.deleteLater()
