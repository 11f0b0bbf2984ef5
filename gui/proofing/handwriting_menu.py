"""Remember a person's handwriting under a name, use it, or forget it."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu, QMessageBox, QWidget

from ...engine.characters.profiles import LONGEST_NAME, Profiles
from ...engine.decoding.relearning import confirmed_chars
from ...engine.document.edits.writers import with_writer, without_writer
from ...engine.document.model import Document
from ..common.banner import Banner
from ..common.dialogs import ask
from ..common.language import tr
from ..session.reading import Reading
from ..session.store import Store

_MOST_SHOWN = 12


class HandwritingMenu(QMenu):
    def __init__(
        self, profiles: Profiles, store: Store, reading: Reading, banner: Banner, window: QWidget
    ) -> None:
        super().__init__(tr("Hand&writing"), window)
        self._profiles, self._store, self._reading = profiles, store, reading
        self._banner, self._window = banner, window
        self.ending: QMenu | None = None
        self.aboutToShow.connect(self._fill)
        store.changed.connect(self._follow_document)

    @property
    def writer(self) -> str | None:
        return self._reading.writer

    def _follow_document(self) -> None:
        document = self._store.document
        if document.pages and document.writer != self.writer:
            self._recall(document.writer)

    def _recall(self, name: str | None) -> None:
        self._reading.writer, self._reading.remembered = name, []  # also if the profile is damaged
        self._reading.remembered = self._profiles.load(name) if name else []

    def _fill(self) -> None:
        self.clear()
        self.addAction(tr("Remember this handwriting as…"), self._ask_name).setEnabled(
            bool(self._store.document.pages)
        )
        self.addSeparator()
        names = self._profiles.names()
        for name in [None, *names]:
            label = (
                tr("Written by {0}").format(name.replace("&", "&&"))
                if name
                else tr("Use no remembered handwriting")
            )
            action = self.addAction(label, partial(self.use, name))
            action.setCheckable(True)
            action.setChecked(name == self.writer)
        self.addSeparator()
        forget = self.addMenu(tr("Forget"))
        forget.setEnabled(bool(names))
        for name in names:
            forget.addAction(name.replace("&", "&&"), partial(self._forget, name))
        if self.ending:
            self.addMenu(self.ending)

    def _ask_name(self) -> None:
        name, given = QInputDialog.getText(
            self._window, tr("Tengxie"), tr("Whose handwriting is this?"), text=self.writer or ""
        )
        if given and name.strip():
            name = name.strip()[:LONGEST_NAME]
            self._profiles.remember(name, confirmed_chars(self._store.document))
            self.use(name)

    def use(self, name: str | None) -> None:
        self._recall(name)
        self._store.edit(document := with_writer(self._store.document, name))
        self._reading.resume()
        learnt = "".join(dict.fromkeys(char.text for char in self._reading.remembered))
        shown = learnt[:_MOST_SHOWN] + "…" * (len(learnt) > _MOST_SHOWN)
        if name and learnt:
            message = tr("Characters learnt from {0}: {1} ({2}).").format(name, len(learnt), shown)
            if any(page.unread for page in document.pages):
                message += " " + tr("Pages that you have not checked are read again with them.")
            self._banner.tell(message)
        elif name:
            self._banner.tell(
                tr("What you check from now on is learnt as written by {0}.").format(name)
            )

    def keep_learning(self) -> None:
        """Add the confirmed characters of the writer's pages to their profile."""
        own = Document(
            tuple(page for page in self._store.document.pages if page.writer == self.writer)
        )
        if self.writer and (chars := confirmed_chars(own)):
            self._reading.remembered = self._profiles.remember(self.writer, chars)

    def _forget(self, name: str) -> None:
        if (
            ask(
                self._window,
                tr("Forget the handwriting of {0}?").format(name),
                QMessageBox.StandardButton.Yes,
            )
            == QMessageBox.StandardButton.Yes
        ):
            self._profiles.forget(name)
            if name == self.writer:
                self._recall(None)
            self._store.rewrite(partial(without_writer, name=name))
