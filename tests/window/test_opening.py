import shutil

import numpy as np
import pytest
from helpers import PICTURES, error_rate, printed
from PIL import ImageQt
from PySide6.QtCore import QMimeData, QModelIndex
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication


def test_trying_the_sample(newcomer, neat_text):
    newcomer.click(newcomer.window.welcome.sample)
    newcomer.wait()
    assert error_rate(neat_text, newcomer.text) < 0.08


def test_lines_show_in_grey_before_their_page_is_read(newcomer, neat_file, neat_text):
    def look(_, text):
        shot = np.array(ImageQt.fromqpixmap(window.text.viewport().grab()).convert("L"))
        is_next = window.steps.print.objectName() == "primary"
        waits = newcomer.page.unread and window.text.isReadOnly() and not is_next
        seen.append((text, np.flatnonzero(np.ptp(shot, axis=1) > 40).max(), waits))

    window, seen = newcomer.window, []
    window.reading.drafted.connect(look)
    newcomer.drop(neat_file)
    newcomer.wait()
    drafts, bottoms, waits = zip(*seen, strict=True)
    assert len(bottoms) > 4 and list(bottoms) == sorted(set(bottoms))
    assert error_rate(neat_text, drafts[-1]) < 0.1 and all(waits)
    assert not window.text.isReadOnly()


def test_dropping_a_folder_then_reordering_its_pages(newcomer, tmp_path):
    for name, text in (("10.png", "收据"), ("2.png", "欠条"), ("1.png", "借条")):
        printed([(20, 20, text)], shape=(300, 120))[0].save(tmp_path / name)
    newcomer.drop(tmp_path)
    newcomer.wait()
    store = newcomer.window.store
    assert store.document.text.split() == ["借条", "欠条", "收据"]
    newcomer.press("Ctrl+PgDown")
    assert newcomer.text == "欠条"
    newcomer.window.thumbnails.model().moveRow(QModelIndex(), 2, QModelIndex(), 0)  # as a drag ends
    newcomer.qtbot.waitUntil(lambda: store.document.text.split() == ["收据", "借条", "欠条"])
    newcomer.press("Ctrl+Z")
    assert store.document.text.split() == ["借条", "欠条", "收据"]


def test_pasting_a_picture(newcomer, neat_file, neat_page):
    QApplication.clipboard().setImage(QImage(str(neat_file)))
    newcomer.press("Ctrl+V")
    newcomer.wait()
    QApplication.clipboard().clear()
    assert newcomer.text == neat_page.text


def test_an_unreadable_file_is_named_and_open_work_stays(user, tmp_path):
    user.correct("兰", "𠮷")
    (tmp_path / "<b>坏.jpg").write_text("no picture")
    user.drop(tmp_path / "<b>坏.jpg")
    user.wait()
    assert "<b>坏.jpg" in user.window.banner.label.text() and "王秀𠮷" in user.text


def test_stopping_a_batch_editing_and_carrying_on(newcomer, neat_file):
    store = newcomer.window.store
    newcomer.drop(*[neat_file] * 5)
    newcomer.qtbot.waitUntil(
        lambda: len(store.document.pages) == 5 and not newcomer.page.unread, timeout=30_000
    )
    newcomer.click(newcomer.window.progress.button)
    newcomer.wait()
    assert store.document.pages[-1].unread
    newcomer.correct("兰", "𠮷")
    newcomer.click(newcomer.window.progress.button)
    newcomer.wait()
    assert "𠮷" in store.document.pages[0].text and all(page.text for page in store.document.pages)
    newcomer.press("Ctrl+Z")
    assert "𠮷" not in store.document.pages[0].text and all(
        page.text for page in store.document.pages
    )


def test_drawing_a_box_on_a_blank_page_and_typing_its_text(newcomer, tmp_path):
    printed([])[0].save(tmp_path / "blank.png")
    newcomer.drop(tmp_path / "blank.png")
    newcomer.wait()
    assert "No text" in newcomer.window.banner.label.text()
    newcomer.click_button("Add a box")
    newcomer.drag((100, 100), (300, 200))
    newcomer.type_chinese("收据")
    newcomer.press("Return")
    assert newcomer.text == "收据"


def test_reading_only_a_part(user):
    line = user.page.lines[-3]
    user.window.commands["region"].trigger()
    user.drag(line.box.grown(14)[:2], line.box.grown(14)[2:])
    user.wait()
    assert user.text == line.text


def test_moving_the_corners_and_turning_keep_corrections(user):
    user.correct("兰", "𠮷")
    corrected = user.text
    user.window.commands["corners"].trigger()
    user.drag((49, 49), (20, 30))
    user.click(user.window.banner.buttons[0])
    user.wait()
    assert abs(user.page.framing.corners[0][0] - 20) < 6 and user.text == corrected
    user.press("Ctrl+R")
    user.wait()
    assert user.page.turns == 3
    user.press("Ctrl+Shift+R")
    user.wait()
    assert user.text == corrected


@pytest.mark.parametrize("field", ["text", "answer"])
def test_a_name_copied_from_excel_is_pasted_as_text(user, neat_file, field):
    data = QMimeData()
    data.setText("李珊\r\n")
    data.setImageData(QImage(str(neat_file)))
    QApplication.clipboard().setMimeData(data)
    user.click_on("兰")
    if field == "text":
        user.window.text.setFocus()
    user.press("Ctrl+V", *["Return"] * (field == "answer"))
    user.wait()
    QApplication.clipboard().clear()
    assert "王秀李珊人民币" in user.text and len(user.window.store.document.pages) == 1


def test_files_dragged_from_an_archive_are_read_though_deleted_at_once(newcomer, tmp_path):
    (folder := tmp_path / "7zE4A1" / "photos").mkdir(parents=True)
    for name, text in (("1.png", "借条"), ("2.png", "欠条")):
        printed([(20, 20, text)], shape=(300, 120))[0].save(folder / name)
    shutil.copy(PICTURES.parent / "formats/1/document.tengxie", folder / "3.tengxie")
    shutil.copy(folder / "3.tengxie", folder.parent / "first.tengxie")
    newcomer.drop(folder.parent / "first.tengxie", folder)
    shutil.rmtree(folder.parent)
    newcomer.wait()
    texts = newcomer.window.store.document.text.split()
    assert texts == ["今借到王秀𠮷", "借条", "欠条", "今借到王秀𠮷"]
