"""The table of actions as Qt's actions, arranged in menus."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ..common.language import tr
from ..session.files import recent_documents
from .actions import Entry, action_table
from .parts import Parts


class Actions(dict[str, QAction]):
    def __init__(self, parts: Parts) -> None:
        window = parts.window
        self._window, self._files, self._entries = window, parts.files, action_table(parts)
        for name, entry in self._entries.items():
            action = self[name] = QAction(entry.text, window, checkable=entry.checked is not None)
            action.setShortcuts(QKeySequence.listFromString(entry.keys))
            action.setToolTip(f"{entry.text}  {action.shortcut().toString()}")
            action.triggered.connect(partial(self._run, entry))
        bar = window.menuBar()
        file_menu = self._menu(
            tr("&File"), "new open open_folder paste | save save_as | print quit"
        )
        recent = QMenu(tr("Recent documents"), window)
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        file_menu.insertMenu(self["paste"], recent)
        self.export_menu = self._menu(
            tr("E&xport"),
            "notes_xlsx notes_csv notes_json | docx pdf searchable xlsx txt json each_page | copy print "
            "| signatures_typed signatures_blank signatures_picture",
        )
        parts.handwriting_menu.ending = self._menu(
            tr("Own characters"), "train use_model drop_model"
        )
        for menu in (
            file_menu,
            self._menu(
                tr("&Edit"), "undo redo | check spread | lines add split merge delete add_note"
            ),
            self._menu(
                tr("&Page"),
                "zoom_in zoom_out fit | turn_right turn_left columns corners region same_regions whole "
                "| banknotes again "
                "| previous_page next_page earlier later remove_page",
            ),
            parts.handwriting_menu,
            self.export_menu,
            self._menu(tr("&Help"), "guide large_model | chinese english"),
        ):
            bar.addMenu(menu)

    def _menu(self, title: str, names: str) -> QMenu:
        menu = QMenu(title, self._window)
        menu.aboutToShow.connect(self.refresh)
        for name in names.split():
            menu.addSeparator() if name == "|" else menu.addAction(self[name])
        return menu

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in recent_documents():
            menu.addAction(path.name.replace("&", "&&"), partial(self._files.open, [path]))

    def _run(self, entry: Entry) -> None:
        entry.run()
        self.refresh()

    def refresh(self) -> None:
        for name, entry in self._entries.items():
            self[name].setVisible(bool(entry.visible()))
            self[name].setEnabled(bool(entry.enabled()))
            self[name].setChecked(bool(entry.checked and entry.checked()))
