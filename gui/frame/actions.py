"""One table of what the user can do, which feeds the menus, the buttons and the shortcuts.

Every shortcut uses Ctrl or a function key, so none takes a key from a Pinyin input method.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from ..common.language import chosen_language, tr
from ..output.signatures import signature_choices
from ..picture.canvas import Tool
from ..session.files import can_take
from .help import show_guide
from .parts import Parts


@dataclass(frozen=True)
class Entry:
    text: str
    run: Callable[[], object]
    keys: str = ""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    visible: Callable[[], object] = lambda: True


def action_table(parts: Parts) -> dict[str, Entry]:
    store, files, picture, canvas, output = (
        parts.store,
        parts.files,
        parts.picture_commands,
        parts.canvas,
        parts.output,
    )

    def on_page(text: str, run: Callable[[], object], keys: str = "") -> Entry:
        return Entry(text, run, keys, lambda: store.page)

    def on_selection(text: str, run: Callable[[], object], keys: str = "") -> Entry:
        return Entry(text, run, keys, lambda: store.selection)

    def tool(text: str, which: Tool, keys: str = "") -> Entry:
        return replace(
            on_page(text, partial(picture.toggle, which), keys),
            checked=lambda: canvas.tool is which,
        )

    def exporter(kind: str, text: str, keys: str = "") -> Entry:
        return on_page(f"{text}…", partial(output.export, kind, text), keys)

    def for_writing(entry: Entry) -> Entry:
        return replace(entry, visible=lambda: not shows_banknotes())

    def shows_banknotes() -> bool:
        return bool(store.page and store.page.shows_banknotes)

    def banknote_exporter(kind: str, text: str) -> Entry:
        return replace(
            exporter(kind, text),
            visible=lambda: any(page.shows_banknotes for page in store.document.pages),
        )

    def paste() -> None:
        if can_take(data := QApplication.clipboard().mimeData()):
            files.take(data)

    def set_language(language: str) -> None:
        QSettings().setValue("language", language)
        parts.banner.tell("重新打开誊写后生效。 The language changes when Tengxie is next opened.")

    signatures = {
        f"signatures_{kind}": replace(
            on_page(text, partial(output.choose_signatures, kind)),
            checked=partial(lambda each: bool(store.page and store.page.signatures is each), kind),
        )
        for kind, text in signature_choices().items()
    }
    table = signatures | {
        "new": on_page(tr("Start another paper"), files.new, "Ctrl+N"),
        "open": Entry(tr("Open…"), files.choose, "Ctrl+O"),
        "open_folder": Entry(tr("Open a folder…"), files.choose_folder),
        "paste": Entry(tr("Paste a picture"), paste, "Ctrl+V"),
        "save": on_page(tr("Save"), files.save, "Ctrl+S"),
        "save_as": on_page(tr("Save as…"), partial(files.save, anew=True), "Ctrl+Shift+S"),
        "print": on_page(tr("Print"), output.print, "Ctrl+P"),
        "quit": Entry(tr("Quit"), parts.window.close, "Ctrl+Q"),
        "undo": Entry(tr("Undo"), store.undo, "Ctrl+Z", lambda: store.can_undo),
        "redo": Entry(tr("Redo"), store.redo, "Ctrl+Y; Ctrl+Shift+Z", lambda: store.can_redo),
        "check": on_page(tr("Next thing to check"), parts.check_panel.go_on, "F8"),
        "spread": Entry(
            tr("Change the look-alikes too"),
            parts.check_panel.offer.apply,
            "F9",
            lambda: parts.guide.offer,
        ),
        "lines": replace(
            on_page(tr("Line boxes"), picture.toggle_lines, "Ctrl+L"),
            checked=lambda: canvas.edits_lines,
        ),
        "add": tool(tr("Add a box"), Tool.ADD, "Ctrl+B"),
        "split": on_selection(tr("Split"), picture.split, "Ctrl+T"),
        "merge": on_selection(tr("Merge"), picture.merge, "Ctrl+M"),
        "delete": on_selection(tr("Delete"), picture.delete, "Ctrl+D"),
        "zoom_in": on_page(tr("Larger"), partial(canvas.zoom_by, 1.3), "Ctrl++; Ctrl+="),
        "zoom_out": on_page(tr("Smaller"), partial(canvas.zoom_by, 1 / 1.3), "Ctrl+-"),
        "fit": on_page(tr("Fit the picture"), canvas.fit, "Ctrl+0"),
        "turn_right": on_page(tr("Turn"), partial(picture.turn, -1), "Ctrl+R"),
        "turn_left": on_page(tr("Turn the other way"), partial(picture.turn, 1), "Ctrl+Shift+R"),
        "columns": replace(
            on_page(tr("The writing runs downwards"), picture.toggle_columns),
            checked=lambda: bool(store.page and store.page.in_columns),
        ),
        "corners": tool(tr("Adjust the sheet's corners"), Tool.CORNERS),
        "region": tool(tr("Read only a part"), Tool.REGION),
        "whole": Entry(
            tr("Read the whole page"),
            picture.read_whole_page,
            "",
            lambda: store.page and (store.page.framing.corners or store.page.framing.regions),
        ),
        "same_regions": Entry(
            tr("Read the same parts on every page"),
            picture.use_regions_everywhere,
            enabled=lambda: store.page and store.page.framing.regions,
        ),
        "banknotes": replace(
            on_page(tr("This picture shows banknotes"), parts.banknote_commands.toggle),
            checked=shows_banknotes,
        ),
        "add_note": replace(tool(tr("Add a note"), Tool.BANKNOTE), visible=shows_banknotes),
        "notes_xlsx": banknote_exporter("notes-xlsx", tr("Banknote table for Excel")),
        "notes_csv": banknote_exporter("notes-csv", tr("Banknote table as CSV")),
        "notes_json": banknote_exporter("notes-json", tr("Banknote table as JSON")),
        "each_page": on_page(
            tr("A Word document for each page, named by its text…"), output.export_each
        ),
        "again": on_page(tr("Read this page again"), picture.read_again, "F5"),
        "previous_page": on_page(tr("Previous page"), partial(picture.go_to_page, -1), "Ctrl+PgUp"),
        "next_page": on_page(tr("Next page"), partial(picture.go_to_page, 1), "Ctrl+PgDown"),
        "earlier": on_page(tr("Move this page up"), partial(picture.move_page, -1)),
        "later": on_page(tr("Move this page down"), partial(picture.move_page, 1)),
        "remove_page": on_page(tr("Remove this page"), picture.remove_page),
        "copy": on_page(tr("Copy all the text"), output.copy, "Ctrl+Shift+C"),
        "docx": exporter("docx", tr("Word document"), "Ctrl+E"),
        "pdf": exporter("pdf", tr("Typed PDF")),
        "searchable": exporter("searchable-pdf", tr("Searchable PDF of the pictures")),
        "xlsx": exporter("xlsx", tr("Excel table")),
        "txt": exporter("txt", tr("Plain text")),
        "json": exporter("json", tr("JSON, for programs")),
        "train": Entry(tr("Train on my own characters…"), parts.own_models.train),
        "use_model": Entry(tr("Use a trained model…"), parts.own_models.choose),
        "drop_model": Entry(
            tr("Stop using the trained model"),
            partial(parts.own_models.use, None),
            enabled=lambda: parts.own_models.in_use,
        ),
        "large_model": Entry(
            tr("Download the large language model (412 MB)"),
            parts.large_model.fetch,
            visible=lambda: parts.large_model.can_be_fetched,
        ),
        "guide": Entry(tr("User's guide"), partial(show_guide, parts.window), "F1"),
        "chinese": Entry(
            "中文", partial(set_language, "zh"), checked=lambda: chosen_language() == "zh"
        ),
        "english": Entry(
            "English", partial(set_language, "en"), checked=lambda: chosen_language() == "en"
        ),
    }
    only_writing = (
        "turn_right",
        "turn_left",
        "columns",
        "corners",
        "region",
        "same_regions",
        "whole",
        "xlsx",
        "json",
        "each_page",
    )
    return table | {name: for_writing(table[name]) for name in only_writing}
