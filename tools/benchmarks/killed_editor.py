"""Corrects and saves a document without pause, until it is killed. Also used by the tests.

`killed_editor.py DOCUMENT DRAFTS_FOLDER` writes a rising number into the first line, and prints each.
"""

import sys
import time
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QTimer
from tengxie.engine.document.edits.text import replace_text
from tengxie.engine.document.model import Document
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.gui.common.worker import Worker
from tengxie.gui.session.autosave import Autosave
from tengxie.gui.session.store import Store


def number_in(document: Document) -> int:
    first = document.pages[0].lines[0].text
    return int(first) if first.isdecimal() else 0


def work(path: Path, drafts: Path) -> None:
    application, store, numbers = QCoreApplication([]), Store(), count(1)
    Autosave(store, drafts, application)
    saver = Worker(application)
    store.start(open_document(path))

    def correct() -> None:
        page, number = store.document.pages[0], next(numbers)
        store.edit_page(replace_text(page, 0, len(page.lines[0].text), str(number)))
        print(number, time.time(), flush=True)
        if number % 25 == 0:
            document = store.document
            saver.run(partial(save_document, document, path), lambda _: store.mark_saved(document))

    timer = QTimer(interval=15)
    timer.timeout.connect(correct)
    timer.start()
    application.exec()


if __name__ == "__main__":
    work(*map(Path, sys.argv[1:]))
