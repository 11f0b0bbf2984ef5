"""Working on the picture, its boxes and the pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...common.language import tr
from ...picture.canvas import Tool
from ...picture.thumbnails import begins_paper, can_split_or_join, split_or_join
from ...session.preferences import Boxes
from ..parts import Parts
from .entry import Entry, on_page, shows_banknotes


def picture_actions(parts: Parts) -> dict[str, Entry]:
    store, picture, canvas, preferences = (
        parts.store,
        parts.picture_commands,
        parts.canvas,
        parts.preferences,
    )

    def on_selection(text: str, run: Callable[[], object], keys: str) -> Entry:
        return Entry(text, run, keys, lambda: store.selection)

    def tool(text: str, which: Tool, keys: str = "") -> Entry:
        return Entry(
            text, partial(picture.toggle, which), keys, checked=lambda: canvas.tool is which
        )

    def boxes(text: str, which: Boxes) -> Entry:
        return Entry(
            text,
            partial(preferences.set, "boxes", which),
            checked=lambda: preferences.boxes is which,
        )

    for_writing = {
        "original": Entry(
            tr("Show the original photo"),
            partial(preferences.toggle, "original"),
            checked=lambda: preferences.original,
            short=tr("Original"),
        ),
        "turn_right": Entry(tr("Turn"), partial(picture.turn, -1), "Ctrl+R"),
        "turn_left": Entry(tr("Turn the other way"), partial(picture.turn, 1), "Ctrl+Shift+R"),
        "columns": Entry(
            tr("The writing runs downwards"),
            picture.toggle_columns,
            checked=lambda: store.page and store.page.in_columns,
        ),
        "corners": tool(tr("Adjust the sheet's corners"), Tool.CORNERS),
        "region": tool(tr("Read only a part"), Tool.REGION),
        "whole": Entry(
            tr("Read the whole page"),
            picture.read_whole_page,
            enabled=lambda: (
                store.page and (store.page.framing.corners or store.page.framing.regions)
            ),
        ),
        "same_regions": Entry(
            tr("Read the same parts on every page"),
            picture.use_regions_everywhere,
            enabled=lambda: store.page and store.page.framing.regions,
        ),
        "begins_paper": Entry(
            tr("A new paper starts on this page"),
            lambda: split_or_join(store, store.page) if store.page else None,
            enabled=lambda: store.page and can_split_or_join(store, store.page),
            checked=lambda: store.page and begins_paper(store, store.page),
        ),
    }
    entries = {
        name: replace(each, visible=lambda: not shows_banknotes(store))
        for name, each in for_writing.items()
    }
    entries |= {
        "boxes_all": boxes(tr("Show all boxes"), Boxes.ALL),
        "boxes_doubtful": boxes(tr("Show only doubtful boxes"), Boxes.DOUBTFUL),
        "boxes_none": boxes(tr("Show no boxes"), Boxes.NONE),
        "lines": Entry(
            tr("Line boxes"),
            picture.toggle_lines,
            "Ctrl+L",
            checked=lambda: canvas.edits_lines,
            short=tr("Lines"),
        ),
        "add": replace(tool(tr("Add a box"), Tool.ADD, "Ctrl+B"), short=tr("Add")),
        "split": on_selection(tr("Split"), picture.split, "Ctrl+T"),
        "merge": on_selection(tr("Merge"), picture.merge, "Ctrl+M"),
        "delete": on_selection(tr("Delete"), picture.delete, "Ctrl+D"),
        "zoom_in": Entry(tr("Larger"), partial(canvas.zoom_by, 1.3), "Ctrl++; Ctrl+="),
        "zoom_out": Entry(tr("Smaller"), partial(canvas.zoom_by, 1 / 1.3), "Ctrl+-"),
        "fit": Entry(tr("Show the whole page"), partial(canvas.fit, whole_page=True), "Ctrl+0"),
        "banknotes": Entry(
            tr("This picture shows banknotes"),
            parts.banknote_commands.toggle,
            checked=partial(shows_banknotes, store),
        ),
        "add_note": replace(
            tool(tr("Add a note"), Tool.BANKNOTE), visible=partial(shows_banknotes, store)
        ),
        "again": Entry(tr("Read this page again"), picture.read_again, "F5"),
        "previous_page": Entry(tr("Previous page"), partial(picture.go_to_page, -1), "Ctrl+PgUp"),
        "next_page": Entry(tr("Next page"), partial(picture.go_to_page, 1), "Ctrl+PgDown"),
        "earlier": Entry(tr("Move this page up"), partial(picture.move_page, -1)),
        "later": Entry(tr("Move this page down"), partial(picture.move_page, 1)),
        "remove_page": Entry(tr("Remove this page"), picture.remove_page),
    }
    return on_page(store, entries)
