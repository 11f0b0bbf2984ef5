"""The table of actions as Qt's actions, arranged in menus."""

from functools import partial
from typing import cast

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from ..common.icons import has_icon, redraw_icons, set_icon
from ..common.language import tr
from ..common.theme import apply_theme
from ..session.files import recent_documents
from .actions.entry import Entry
from .actions.files import export_actions, file_actions, program_actions
from .actions.picture import picture_actions
from .actions.text import text_actions
from .parts import Parts


class Actions(dict[str, QAction]):
    """Submenus are among them, by their own actions."""

    def __init__(self, parts: Parts) -> None:
        self._window, self._files = parts.window, parts.files
        self._entries = file_actions(parts) | export_actions(parts) | text_actions(parts)
        self._entries |= picture_actions(parts) | program_actions(parts, self.restyle)
        for name, entry in self._entries.items():
            action = self[name] = QAction(
                entry.text, self._window, checkable=entry.checked is not None
            )
            action.setShortcuts(QKeySequence.listFromString(entry.keys))
            action.setToolTip(f"{entry.text}  {action.shortcut().toString()}".strip())
            action.setIconText(entry.short or entry.text)
            action.setIconVisibleInMenu(entry.checked is None)
            action.triggered.connect(partial(self._run, entry))
        self._add_menus(parts)
        for name, action in self.items():
            drawn = self._entries[name].icon if name in self._entries else ""
            if has_icon(drawn or name):
                set_icon(action, drawn or name)

    def restyle(self) -> None:
        apply_theme(cast(QApplication, QApplication.instance()))
        redraw_icons(self._window)

    def _add_menus(self, parts: Parts) -> None:
        for name, title, names in (
            ("boxes", tr("Boxes"), "boxes_all boxes_doubtful boxes_none"),
            (
                "signatures",
                tr("Signatures"),
                "signatures_typed signatures_blank signatures_picture",
            ),
            ("text_size", tr("Size"), "size_12 size_14 size_16 size_20"),
            ("recent", tr("Recent documents"), ""),
            (
                "more",
                tr("More"),
                "copy each_paper searchable txt json notes_csv notes_json ledger_json",
            ),
        ):
            self[name] = (menu := self._menu(title, names)).menuAction()
            if name == "recent":
                menu.aboutToShow.connect(partial(self._list_recent, menu))
        self.export_menu = self._menu(
            tr("E&xport"), "notes_xlsx ledger_xlsx ledger_pdf ledger_csv docx pdf xlsx | more"
        )
        parts.handwriting_menu.ending = self._menu(
            tr("Teach it new characters"), "train use_model drop_model"
        )
        for menu in (
            self._menu(
                tr("&File"), "new open open_folder recent paste | save save_as | print quit"
            ),
            self._menu(
                tr("&Edit"),
                "undo redo | check spread | find replace | title centre right indent "
                "signatures text_size | lines add split merge delete add_note",
            ),
            self._menu(
                tr("&View"),
                "ledger by_line | zoom_in zoom_out fit original boxes "
                "| theme_system theme_light theme_dark",
            ),
            self._menu(
                tr("&Page"),
                "turn_right turn_left columns corners region same_regions whole | banknotes again "
                "| previous_page next_page earlier later begins_paper remove_page",
            ),
            parts.handwriting_menu,
            self.export_menu,
            self._menu(tr("&Help"), "guide large_model | chinese english"),
        ):
            self._window.menuBar().addMenu(menu)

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
