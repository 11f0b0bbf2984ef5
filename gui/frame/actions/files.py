"""Opening, saving, exporting, and the program's own settings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from ...common.language import chosen_language, tr
from ...common.theme import THEMES, chosen_theme
from ...session.files import can_take
from ..help import show_guide
from ..parts import Parts
from .entry import Entry, on_page, shows_banknotes


def file_actions(parts: Parts) -> dict[str, Entry]:
    files = parts.files

    def paste() -> None:
        if can_take(data := QApplication.clipboard().mimeData()):
            files.take(data)

    return {
        "open": Entry(tr("Open…"), files.choose, "Ctrl+O"),
        "open_folder": Entry(tr("Open a folder…"), files.choose_folder),
        "paste": Entry(tr("Paste a picture"), paste, "Ctrl+V"),
        "quit": Entry(tr("Quit"), parts.window.close, "Ctrl+Q"),
    } | on_page(
        parts.store,
        {
            "new": Entry(tr("Start another paper"), files.new, "Ctrl+N", short=tr("New")),
            "save": Entry(tr("Save"), files.save, "Ctrl+S"),
            "save_as": Entry(tr("Save as…"), partial(files.save, anew=True), "Ctrl+Shift+S"),
            "print": Entry(tr("Print"), parts.output.print, "Ctrl+P"),
        },
    )


def export_actions(parts: Parts) -> dict[str, Entry]:
    """Three are usual for writing, three for the ledger and three for banknotes."""
    store, output = parts.store, parts.output

    def exporter(
        kind: str, text: str, visible: Callable[[], object], icon: str = "", keys: str = ""
    ) -> Entry:
        return Entry(
            f"{text}…", partial(output.export, kind, text), keys, visible=visible, icon=icon
        )

    def ledger() -> bool:
        return parts.preferences.ledger

    def typed() -> bool:
        return not ledger()

    def writing() -> bool:
        return typed() and not shows_banknotes(store)

    def money() -> bool:
        return typed() and any(page.shows_banknotes for page in store.document.pages)

    entries = {
        "docx": exporter("docx", tr("Word document"), typed, keys="Ctrl+E"),
        "pdf": exporter("pdf", tr("Typed PDF"), typed),
        "xlsx": exporter("xlsx", tr("Excel table"), writing, "ledger"),
        "searchable": exporter("searchable-pdf", tr("Searchable PDF of the pictures"), typed),
        "txt": exporter("txt", tr("Plain text"), typed),
        "json": exporter("json", tr("JSON, for programs"), writing),
        "notes_xlsx": exporter("notes-xlsx", tr("Banknote table for Excel"), money, "ledger"),
        "notes_csv": exporter("notes-csv", tr("Banknote table as CSV"), money),
        "notes_json": exporter("notes-json", tr("Banknote table as JSON"), money),
        "ledger_xlsx": exporter("ledger-xlsx", tr("Ledger for Excel"), ledger, "ledger"),
        "ledger_pdf": exporter("ledger-pdf", tr("Ledger as PDF"), ledger, "pdf"),
        "ledger_csv": exporter("ledger-csv", tr("Ledger as CSV"), ledger, "docx"),
        "ledger_json": exporter("ledger-json", tr("Ledger as JSON"), ledger),
        "each_paper": Entry(
            tr("A Word document for each paper, named by its text…"),
            output.export_each,
            visible=lambda: store.papers,
        ),
        "copy": Entry(tr("Copy all the text"), output.copy, "Ctrl+Shift+C"),
    }
    return on_page(store, entries)


def program_actions(parts: Parts, restyle: Callable[[], None]) -> dict[str, Entry]:
    def set_language(language: str) -> None:
        QSettings().setValue("language", language)
        parts.banner.tell("重新打开誊写后生效。 The language changes when Tengxie is next opened.")

    def set_theme(theme: str) -> None:
        QSettings().setValue("theme", theme)
        restyle()

    def choice(
        text: str, choose: Callable[[str], None], chosen: Callable[[], str], value: str
    ) -> Entry:
        return Entry(text, partial(choose, value), checked=lambda: chosen() == value)

    themes = zip(
        THEMES, (tr("Colours of the system"), tr("Light colours"), tr("Dark colours")), strict=True
    )
    models = parts.own_models
    return {
        f"theme_{each}": choice(text, set_theme, chosen_theme, each) for each, text in themes
    } | {
        "chinese": choice("中文", set_language, chosen_language, "zh"),
        "english": choice("English", set_language, chosen_language, "en"),
        "train": Entry(tr("Train on my own characters…"), models.train),
        "use_model": Entry(tr("Use a trained model…"), models.choose),
        "drop_model": Entry(
            tr("Stop using the trained model"),
            partial(models.use, None),
            enabled=lambda: models.in_use,
        ),
        "large_model": Entry(
            tr("Download the large language model (412 MB)"),
            parts.large_model.fetch,
            visible=lambda: parts.large_model.can_be_fetched,
        ),
        "guide": Entry(
            tr("User's guide"), partial(show_guide, parts.window), "F1", short=tr("Help")
        ),
    }
