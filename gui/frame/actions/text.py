"""Checking, and working on the typed copy."""

from functools import partial

from ....engine.document.edits.styles import Style, has_style
from ....engine.document.model import Alignment, Signatures
from ...common.language import tr
from ...output.wording import signature_choices, size_choices
from ..parts import Parts
from .entry import Entry, on_page


def text_actions(parts: Parts) -> dict[str, Entry]:
    store, text, guide, preferences = parts.store, parts.text, parts.guide, parts.preferences

    def styler(label: str, style: Style) -> Entry:
        return Entry(
            label,
            partial(text.toggle_style, style),
            enabled=lambda: text.isVisible() and text.paragraph_style is not None,
            checked=lambda: has_style(text.paragraph_style, style),
        )

    def signer(label: str, kind: Signatures) -> Entry:
        run = partial(parts.output.choose_signatures, kind)
        return Entry(label, run, checked=lambda: store.page and store.page.signatures is kind)

    def sizer(label: str, size: int) -> Entry:
        return Entry(
            label,
            partial(preferences.set, "text_size", size),
            checked=lambda: preferences.text_size == size,
        )

    def find(replacing: bool) -> None:
        selected = text.running.text[slice(*text.span)] if text.hasFocus() else ""
        preferences.set("ledger", False)
        parts.find_panel.open(replacing, selected.partition("\n")[0][:40])

    entries = {
        f"signatures_{kind}": signer(label, kind) for kind, label in signature_choices().items()
    }
    entries |= {f"size_{size}": sizer(label, size) for size, label in size_choices().items()}
    entries |= {
        "check": Entry(tr("Next thing to check"), parts.check_panel.go_on, "F8"),
        "spread": Entry(
            tr("Take the suggested change"),
            lambda: guide.apply_remedy() if guide.remedy else parts.offer.apply(),
            "F9",
            lambda: guide.offer or guide.remedy,
        ),
        "title": styler(tr("Title"), Style(True, Alignment.CENTRE)),
        "centre": styler(tr("Centre"), Style(alignment=Alignment.CENTRE)),
        "right": styler(tr("Right"), Style(alignment=Alignment.RIGHT)),
        "indent": styler(tr("Indent"), Style(indent=2)),
        "find": Entry(tr("Find"), partial(find, False), "Ctrl+F", lambda: store.paper),
        "replace": Entry(tr("Replace"), partial(find, True), "Ctrl+H", lambda: store.paper),
        "by_line": Entry(
            tr("Show the text line by line"),
            partial(preferences.toggle, "by_line"),
            checked=lambda: preferences.by_line,
            short=tr("By line"),
        ),
        "ledger": Entry(
            tr("Ledger"),
            partial(preferences.toggle, "ledger"),
            "F6",
            lambda: store.papers or preferences.ledger,
            lambda: preferences.ledger,
        ),
    }
    return on_page(store, entries) | {
        "undo": Entry(tr("Undo"), store.undo, "Ctrl+Z", lambda: store.can_undo),
        "redo": Entry(tr("Redo"), store.redo, "Ctrl+Y; Ctrl+Shift+Z", lambda: store.can_redo),
    }
