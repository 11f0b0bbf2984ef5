import os
import subprocess
import sys

import docx
import pypdfium2
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QMessageBox
from tengxie.engine.core.geometry import Box
from tengxie.engine.document.model import Document, Place
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.engine.recogniser import Recogniser
from tengxie.gui.session.files import recent_documents

KILLED_WHILE_WORKING = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QObject, QCoreApplication, QTimer
from tengxie.engine.document.storage.document_file import open_document
from tengxie.gui.session.autosave import Autosave
from tengxie.gui.session.store import Store
from tengxie.engine.document.edits.text import replace_text

application, store = QCoreApplication([]), Store()
autosave = Autosave(store, Path(sys.argv[2]), application)
store.start(open_document(Path(sys.argv[1])))
store.edit_page(replace_text(store.page, 0, 2, "欠条"))
store.edit_page(replace_text(store.page, 0, 2, "收据"))
store.undo()
QTimer.singleShot(2000, lambda: os._exit(9))
application.exec()
"""


def test_saving_and_reopening_without_reading_again(user, start, tmp_path, monkeypatch):
    path = tmp_path / "借条 😀.tengxie"
    user.correct("兰", "𠮷")
    user.wait()
    user.will_type(path)
    user.press("Ctrl+S")
    user.wait()
    assert not user.window.isWindowModified() and recent_documents()[0] == path

    monkeypatch.setattr(Recogniser, "build_lattices", None)
    later = start()
    later.drop(path)
    later.wait()
    assert later.window.store.document == user.window.store.document


def test_work_comes_back_after_a_kill(start, neat_page, tmp_path):
    save_document(Document((neat_page,)), tmp_path / "a.tengxie")
    command = [
        sys.executable,
        "-c",
        KILLED_WHILE_WORKING,
        tmp_path / "a.tengxie",
        tmp_path / "data/unsaved",
    ]
    assert subprocess.run(command, env=os.environ | {"PYTHONUTF8": "1"}).returncode == 9
    assert start().text == "欠条" + neat_page.text[2:]
    assert start().text == ""  # a second window leaves the first one's work alone


@pytest.mark.parametrize(("button", "closes"), [("Cancel", False), ("Discard", True)])
def test_closing_asks_about_unsaved_work(user, button, closes):
    user.correct("兰", "𠮷")
    user.in_next_dialog(lambda box: box.button(QMessageBox.StandardButton[button]).click())
    assert user.window.close() is closes


def test_exporting_text(user, tmp_path):
    user.correct("兰", "𠮷")
    user.will_type(tmp_path / "借条")
    user.window.commands["txt"].trigger()
    user.wait()
    assert (tmp_path / "借条.txt").read_text(encoding="utf-8").strip() == user.text


def test_printing_gives_an_a4_page_after_a_preview(user, tmp_path, monkeypatch):
    def choose_printer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "paper.pdf"))
        return 1

    def go(dialog):
        user.qtbot.waitUntil(dialog.go.isEnabled, timeout=30_000)
        previews.append(dialog.preview.pixmap().size())
        user.click(dialog.go)

    previews = []
    monkeypatch.setattr(QPrintDialog, "exec", choose_printer)
    user.in_next_dialog(go)
    user.click(user.window.steps.print)
    (page,) = pypdfium2.PdfDocument(tmp_path / "paper.pdf")
    assert previews[0].height() > 500 and page.get_size() == pytest.approx((595, 842), abs=1)
    assert (page.render().to_numpy() < 128).any()


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.integers(0, 8), st.integers(0, 200), st.booleans()), min_size=1, max_size=8
    )
)
def test_any_run_of_edits_survives_saving_and_undoes_to_the_start(user, neat_page, tmp_path, steps):
    window, store = user.window, user.window.store
    store.start(Document((neat_page,)))
    for kind, index, whole_line in steps:
        places = [place for place, char in user.page.places() if char.has_box]
        place = places[index % len(places)]
        store.select([place := Place(place.line) if whole_line else place])
        [
            window.picture_commands.split,
            window.picture_commands.merge,
            window.picture_commands.delete,
            window.guide.accept,
            lambda: window.guide.answer("𠮷"),
            lambda: window.guide.answer("两个"),
            lambda: window.text.replace(window.text.span, "a\n\t字"),
            lambda at=place: window.canvas.reshaped.emit(at, user.page.box_at(at).grown(9)),
            lambda at=place, x=index * 5: window.canvas.reshaped.emit(
                at, Box(x, x, x + 70, x + 60)
            ),
        ][kind]()
        assert user.shown.split() == window.text.running.text.split()
    user.wait()
    edited = store.document
    save_document(edited, tmp_path / "a.tengxie")
    assert open_document(tmp_path / "a.tengxie") == edited
    while store.can_undo:
        store.undo()
    assert store.document == Document((neat_page,))
    while store.can_redo:
        store.redo()
    assert store.document == edited


def test_blank_signatures_belong_to_their_document_and_are_stated(user, neat_page, tmp_path):
    def export(name):
        user.window.banner.hide()
        user.will_type(tmp_path / name)
        user.window.commands["docx"].trigger()
        user.wait()
        words = "".join(each.text for each in docx.Document(tmp_path / name).paragraphs)
        return "李建国" in words, "left blank: 李建国、张明" in user.window.banner.label.text()

    user.window.commands["signatures_blank"].trigger()
    user.press("F5")
    user.wait()
    assert export("first.docx") == (False, True)
    save_document(user.window.store.document, tmp_path / "kept.tengxie")
    user.window.store.start(Document((neat_page,)))
    assert export("second.docx") == (True, False)
    user.drop(tmp_path / "kept.tengxie")
    user.wait()
    assert export("again.docx") == (False, True)


def test_an_export_gets_its_true_ending(user, tmp_path):
    user.will_type(tmp_path / "借条.jpg")
    user.window.commands["docx"].trigger()
    user.wait()
    assert (tmp_path / "借条.jpg.docx").exists() and not (tmp_path / "借条.jpg").exists()
