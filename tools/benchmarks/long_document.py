"""Editing, saving and exporting in the real window, with 1 page open and with 100."""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from PySide6.QtWidgets import QApplication
from tengxie.engine.document.model import Document, Place
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.engine.export.formats import SUFFIXES, export
from tengxie.gui.main_window import MainWindow

from .common import parse_sources, print_table
from .inputs import Inputs
from .proofreading import longest_stall, open_window, settle, type_with_input_method


def milliseconds(step: Callable[[], object]) -> float:
    start = time.perf_counter()
    step()
    QApplication.processEvents()  # which paints
    return 1000 * (time.perf_counter() - start)


def timings(window: MainWindow, document: Document, path: Path) -> dict[str, float]:
    store, guide, page = window.store, window.guide, document.pages[0]

    def spread() -> None:
        guide.answer("借")
        settle(window)

    edits: dict[str, Callable[[Place], object]] = {
        "Resize a box and read it again": lambda place: window.canvas.reshaped.emit(
            place, page.box_at(place).grown(3)
        ),
        "A key in the typed copy": lambda _: type_with_input_method(window.text, "条"),
        "Answer in the guided check": lambda _: guide.answer("借"),
        "Answer, until what was learnt is shown": lambda _: spread(),
    }
    store.start(document)
    results = {}
    for name, edit in edits.items():
        times = []
        for place in (Place(line, char) for line in (1, 2) for char in range(2, 7)):
            store.select([place], page.id)
            settle(window)
            times.append(milliseconds(partial(edit, place)))
        results[name] = statistics.median(times)
    steps: dict[str, Callable[[], object]] = {
        "Save": partial(save_document, document, path),
        "Reopen": lambda: store.start(open_document(path)),
        **{f"Export {kind}": partial(export, document, kind) for kind in SUFFIXES},
    }
    for name, step in steps.items():
        settle(window)
        results[name] = statistics.median(milliseconds(step) for _ in range(3))
    return results


def main(folder: Path) -> None:
    scans, window = Inputs(parse_sources(__doc__)).pictures("scans", 20, 8.7), open_window(folder)
    longest_stall(window, [scans])
    pages = [replace(page, id=uuid4().hex) for page in window.store.document.pages * 5]
    one_paper = [replace(page, begins_paper=False) for page in pages]
    documents = (Document(tuple(each)) for each in (pages[:1], pages, one_paper))
    results = [timings(window, each, folder / "a.tengxie") for each in documents]
    print_table(
        ["Median, ms", "1 page", "100 papers", "One paper of 100 pages"],
        ([name, *(f"{each[name]:.0f}" for each in results)] for name in results[0]),
    )
    window.stop_work()
    window.autosave.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
