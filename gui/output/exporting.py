"""Copying, exporting and printing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSettings, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from ...engine.document.model import Document, Signatures
from ...engine.export.flow import TEXT_SIZE
from ...engine.export.formats import BANKNOTE_SUFFIXES, SUFFIXES, TYPESET, export, export_file
from ...engine.export.naming import write_named
from ..common.dialogs import Banner
from ..common.language import tr
from ..session.files import Files
from ..session.store import Store
from .signatures import signatures_notice


def _text_size() -> int:
    return int(str(QSettings().value("text_size", TEXT_SIZE)))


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

    def choose_signatures(self, signatures: Signatures) -> None:
        self._store.edit(self._store.document.with_signatures(signatures))

    def reminder(self) -> str:
        pages = self._store.document.pages
        unread = sum(page.unread for page in pages)
        doubtful = sum(len(page.doubtful_places) for page in pages)
        values = sum(banknote.doubtful for page in pages for banknote in page.banknotes)
        waiting = [tr("Pages not read yet: {0}.").format(unread)] * bool(unread)
        return " ".join(
            waiting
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
                tr("Export"), description, (SUFFIXES | BANKNOTE_SUFFIXES)[kind]
            )
        ):
            return
        document, size = self._store.document, _text_size()
        notice = signatures_notice(document) if kind in TYPESET else ""
        message = " ".join(
            filter(None, (tr("Saved as {0}.").format(target), notice, self.reminder()))
        )
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(target))
        self._files.worker.run(
            partial(export_file, document, kind, target, size),
            lambda _: self._banner.tell(message, tr("Open it"), show),
        )

    def export_each(self) -> None:
        if not (folder := self._files.ask_for_folder(tr("Export"))):
            return
        pages = [page for page in self._store.document.pages if not page.shows_banknotes]
        size, notice = _text_size(), signatures_notice(*(Document((page,)) for page in pages))
        message = " ".join(
            filter(None, (tr("Saved in {0}.").format(folder), notice, self.reminder()))
        )
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder))
        self._files.worker.run(
            lambda: [write_named(folder, Document((page,)), "docx", size) for page in pages],
            lambda _: self._banner.tell(message, tr("Open it"), show),
        )

    def print(self) -> None:
        from .printing import PrintDialog  # Qt's printing support is slow to load

        dialog = PrintDialog(self._store.document, _text_size(), self.reminder(), self._window)
        dialog.check_wanted.connect(self._check)
        dialog.signatures_chosen.connect(self.choose_signatures)
        dialog.exec()
        QSettings().setValue("text_size", dialog.sizes.currentData())
        dialog.deleteLater()
