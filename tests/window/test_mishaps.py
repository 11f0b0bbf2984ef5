import errno
import os
from threading import Event

import pytest
from helpers import place_of, printed
from own_data import write_folders
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressDialog
from tengxie.engine import pipeline
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.engine.document.storage.drafts import Draft
from tengxie.engine.export.pdf_font import new_pdf
from tengxie.engine.recogniser import Recogniser
from tengxie.gui.session import loading

from tools.benchmarks.variants import saved


def write_pages(folder, *texts):
    for index, text in enumerate(texts):
        printed([(20, 20, text)], shape=(300, 90))[0].save(folder / f"{index}.png")
    return [folder / f"{index}.png" for index in range(len(texts))]


def texts(user):
    return [page.text for page in user.window.store.document.pages]


@pytest.mark.parametrize("stage", ["loading", "looking for notes", "preparing", "decoding"])
def test_stopping_at_any_stage_then_carrying_on(newcomer, tmp_path, monkeypatch, qtbot, stage):
    holder, name = {
        "loading": (loading, "load_pages"),
        "looking for notes": (pipeline, "may_hold_banknotes"),
        "preparing": (Recogniser, "_normalise"),
        "decoding": (Recogniser, "decode"),
    }[stage]
    reached, released, step = Event(), Event(), getattr(holder, name)
    monkeypatch.setattr(
        holder, name, lambda *given: (reached.set(), released.wait(), step(*given))[2]
    )
    newcomer.drop(*write_pages(tmp_path, "借条", "欠条", "收据", "合同"))
    qtbot.waitUntil(reached.is_set)
    newcomer.click(newcomer.window.progress.button)
    released.set()
    newcomer.wait()
    assert "合同" not in texts(newcomer)
    newcomer.click(newcomer.window.progress.button)
    newcomer.wait()
    assert texts(newcomer) == ["借条", "欠条", "收据", "合同"]


def test_closing_during_a_batch_and_finishing_it_later(
    newcomer, start, tmp_path, monkeypatch, qtbot
):
    read, released, decode = [], Event(), Recogniser.decode

    def held_back(self, page, *rest):
        read.append(page.source)
        page.source.endswith("0.png") or released.wait()
        return decode(self, page, *rest)

    monkeypatch.setattr(Recogniser, "decode", held_back)
    newcomer.drop(*write_pages(tmp_path, "借条", "欠条", "收据", "合同"))
    qtbot.waitUntil(
        lambda: (
            texts(newcomer) == ["借条", "", "", ""] and not newcomer.window.reading.loading.has_more
        )
    )
    newcomer.will_type(tmp_path / "work.tengxie")
    newcomer.press("Ctrl+S")
    qtbot.waitUntil(lambda: newcomer.window.store.is_saved)
    released.set()
    assert newcomer.window.close()
    later = start()
    later.drop(tmp_path / "work.tengxie")
    later.wait()
    assert (
        texts(later) == ["借条", "欠条", "收据", "合同"]
        and read.count(str(tmp_path / "0.png")) == 1
    )


def test_a_failing_engine_keeps_the_work_and_logs_no_text(user, tmp_path, monkeypatch, caplog):
    user.correct("兰", "𠮷")
    secret = "王秀" + "𠮷"
    monkeypatch.setattr(Recogniser, "decode", lambda *_: {}[secret])
    user.drop(*write_pages(tmp_path, "欠条"))
    user.wait()
    assert "0.png" in user.window.banner.label.text() and secret in texts(user)[0]
    assert "KeyError" in caplog.text and secret not in caplog.text


@pytest.mark.qt_no_exception_capture
def test_a_photo_cut_short_is_named_and_leaves_no_page(newcomer, tmp_path):
    first, last = write_pages(tmp_path, "借条", "欠条")
    (cut := tmp_path / "0<b>.jpg").write_bytes(saved(printed([(20, 20, "收据")])[0], "JPEG")[:3000])
    newcomer.drop(first, cut, last)
    newcomer.wait()
    assert texts(newcomer) == ["借条", "欠条"] and "0<b>.jpg" in newcomer.window.banner.label.text()


def test_autosave_reports_a_full_disk_and_catches_up(user, tmp_path, monkeypatch, qtbot):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        user.correct("兰", "𠮷")
        qtbot.waitUntil(lambda: "No space left" in user.window.banner.label.text())
    (folder,) = (each for each in (tmp_path / "data/unsaved").iterdir() if each.is_dir())
    qtbot.waitUntil(lambda: Draft(folder).exists and "𠮷" in Draft(folder).recover().text)


def test_two_windows_on_one_document_lose_neither_ones_work(user, start, tmp_path):
    save_document(user.window.store.document, path := tmp_path / "shared.tengxie")
    user.drop(path)
    user.wait()
    other = start()
    other.drop(path)
    other.wait()
    other.correct("兰", "甲")
    other.press("Ctrl+S")
    other.wait()
    user.window.store.select([place_of(user.page, "兰")])
    user.window.guide.answer("乙")
    user.will_type(tmp_path / "mine.tengxie")
    user.window.commands["save"].trigger()
    user.wait()
    assert (
        "王秀甲" in open_document(path).text
        and "乙" in open_document(tmp_path / "mine.tengxie").text
    )


def test_a_locked_pdf_asks_for_its_password(newcomer, tmp_path, qtbot):
    pdf = new_pdf()
    pdf.add_page()
    pdf.text(100, 100, "今借到人民币")
    pdf.set_encryption("owner", "secret")
    pdf.output(tmp_path / "a.pdf")
    newcomer.will_type("secret")
    newcomer.drop(tmp_path / "a.pdf")
    qtbot.waitUntil(lambda: texts(newcomer) == ["今借到人民币"], timeout=20_000)


def test_pasting_ink_on_transparency(newcomer):
    layer = (
        printed([(20, 20, "借条")], shape=(200, 90))[0]
        .convert("L")
        .point(lambda level: 255 - level)
    )
    clear = layer.point(lambda _: 0).convert("RGBA")
    clear.putalpha(layer)
    QApplication.clipboard().setImage(QImage.fromData(saved(clear, "PNG")))
    newcomer.press("Ctrl+V")
    newcomer.wait()
    assert newcomer.text == "借条"


def test_training_from_a_folder_then_reading_with_the_model(newcomer, tmp_path, monkeypatch, qtbot):
    folder, models = write_folders(tmp_path / "字", "彧犇", 6), newcomer.window.own_models
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    newcomer.will_type(tmp_path / "stopped")
    newcomer.window.commands["train"].trigger()
    newcomer.window.findChild(QProgressDialog).canceled.emit()
    newcomer.will_type(tmp_path / "mine")
    newcomer.window.commands["train"].trigger()
    qtbot.waitUntil(lambda: models.in_use == tmp_path / "mine.npz", timeout=60_000)
    assert (
        newcomer.window.reading.pipeline.recogniser._own is not None
        and not (tmp_path / "stopped.npz").exists()
    )
    models.use(None)
    newcomer.wait()
