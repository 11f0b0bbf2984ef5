"""Each window loads its own models, as it does for a user, so races at the start show here."""

import gc
import time
import weakref

from helpers import printed
from own_data import write_folders
from PIL import Image
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox
from tengxie.engine import pipeline
from tengxie.engine.export.formats import export


def test_the_first_page_is_read_by_one_recogniser_with_the_users_model(
    start, run, tmp_path, monkeypatch
):
    def slowly(make):
        return lambda *given: (time.sleep(0.3), made.append(make.__name__), make(*given))[2]

    def spy(self, *given, real=pipeline.Recogniser.build_lattices):
        had_model.append(self._own is not None)
        return real(self, *given)

    made, had_model = [], []
    run("train", write_folders(tmp_path / "字", "彧犇", 4), "-o", tmp_path / "mine.npz")
    QSettings().setValue("own_model", str(tmp_path / "mine.npz"))
    printed([(20, 20, "借条")], shape=(300, 90))[0].save(tmp_path / "a.png")
    monkeypatch.setattr(pipeline.Recogniser, "build_lattices", spy)
    monkeypatch.setattr(pipeline.Recogniser, "__init__", slowly(pipeline.Recogniser.__init__))
    monkeypatch.setattr(pipeline, "load_own_model", slowly(pipeline.load_own_model))
    user = start(tmp_path / "a.png", tmp_path / "a.png")
    user.wait()
    assert (user.text, made, had_model) == ("借条", ["__init__", "load_own_model"], [True, True])


def test_the_window_and_the_command_line_read_a_file_alike(start, run, tmp_path, neat_file):
    pages = [Image.open(neat_file.with_name(name)) for name in ("tight.png", "amended.png")]
    pages[0].save(path := tmp_path / "two.tif", save_all=True, append_images=pages[1:])
    user = start(neat_file, path)
    user.wait()
    in_window = export(user.window.store.document, "json").decode()
    assert in_window == run("read", neat_file, path, "--format", "json")[1]


def test_a_closed_documents_pictures_are_let_go(newcomer, neat_file, qtbot):
    newcomer.drop(neat_file)
    newcomer.wait()
    newcomer.correct("期", "朝")
    newcomer.wait()
    picture = weakref.ref(newcomer.page.picture)
    newcomer.in_next_dialog(lambda box: box.button(QMessageBox.StandardButton.Discard).click())
    newcomer.press("Ctrl+N")
    qtbot.waitUntil(lambda: gc.collect() >= 0 and picture() is None)


def test_the_large_model_is_offered_once_and_fetched_only_on_a_click(small_bert, start, neat_file):
    QSettings().remove("large_model_offered")
    first, second = start(), start()
    assert first.window.banner.buttons[0].isVisible() and not second.window.banner.isVisible()
    assert small_bert.asked == []
    first.click(first.window.banner.buttons[0])
    first.wait()
    first.drop(neat_file.with_name("tight.png"))
    first.wait()
    assert "From now on" in first.window.banner.label.text()
    assert any(char.evidence and char.evidence.context for _, char in first.page.places())
    assert not first.window.commands["large_model"].isVisible()
