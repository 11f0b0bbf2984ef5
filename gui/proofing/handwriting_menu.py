"""Remember a person's handwriting under a name, use it, or forget it."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu, QMessageBox, QWidget

from ...engine.decoding.relearning import confirmed_chars
from ...engine.document.storage.profiles import LONGEST_NAME, Profiles
from ..common.dialogs import ask
from ..common.language import tr
from ..session.reading import Reading
from ..session.store import Store
from .guide import Guide


class HandwritingMenu(QMenu):
    def __init__(
        self, profiles: Profiles, store: Store, reading: Reading, guide: Guide, window: QWidget
    ) -> None:
        super().__init__(tr("Hand&writing"), window)
        self._profiles, self._store, self._reading, self._guide, self._window = (
            profiles,
            store,
            reading,
            guide,
            window,
        )
        self.writer: str | None = None
        self.ending: QMenu | None = None
        self.aboutToShow.connect(self._fill)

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
                else tr("Written by someone new")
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
            self.writer = name.strip()[:LONGEST_NAME]
            self.keep_learning()

    def use(self, name: str | None) -> None:
        self._reading.remembered, self.writer = self._profiles.load(name) if name else [], name
        self._guide.learn()

    def keep_learning(self) -> None:
        """Add the document's confirmed characters to its writer's profile."""
        if self.writer:
            self._reading.remembered = self._profiles.remember(
                self.writer, confirmed_chars(self._store.document)
            )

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
                self.use(None)
