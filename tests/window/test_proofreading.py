from dataclasses import replace

import numpy as np
from helpers import page_of, place_of
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from tengxie.engine.document.edits.chars import correct
from tengxie.engine.document.model import Document
from tengxie.engine.document.storage.document_file import save_document
from tengxie.engine.imaging.scans import Scan


def test_following_the_check_to_the_end_with_the_enter_key(user):
    text, questions = user.text, []
    user.click(user.window.steps.check)
    while user.window.guide.finding:
        questions.append(user.window.check_panel.question.text())
        user.press("Return")
        user.wait()
    for shown in ("王秀兰", "叁万元整 / ￥30000元", "2027年3月7日"):
        assert any(shown in question for question in questions)
    assert user.text == text and "Nothing is left" in user.window.check_panel.question.text()


def test_picking_an_alternative_by_its_number(user):
    user.click_on("兰")
    second = user.page.char_at(place_of(user.page, "兰")).alternatives[1]
    user.press("2")
    assert f"王秀{second}" in user.text


def test_over_a_digit_a_number_key_types_that_digit(user):
    user.click_on("30000")
    user.press("8", "Return")
    user.wait()
    assert "￥80000" in user.text and "differ" in user.window.check_panel.problems.item(0).text()


def test_look_alikes_are_fixed_by_one_click(user):
    user.correct("期", "朝")
    user.wait()
    assert user.text.count("朝") == 1
    user.click(user.window.offer.accept)
    assert (user.text.count("朝"), user.text.count("期")) == (3, 0)


def test_look_alikes_on_many_pages_are_shown_and_the_window_comes_to_rest(user, neat_page):
    pages = tuple(replace(neat_page, id=f"{index:032x}") for index in range(9))
    user.window.store.start(Document(pages))
    user.correct("兰", "羊")
    user.wait()
    assert len({spot.page_id for spot in user.window.guide.offer[1]}) == 8


def test_keys_belong_to_the_input_method_while_it_composes(user):
    text = user.text
    user.click_on("兰")
    user.compose("shan")
    user.press("1", "Delete", "Right", "Return")
    assert user.text == text
    user.type_chinese("珊")
    user.press("Return")
    assert "王秀珊" in user.text


def test_typing_in_the_text_like_any_text(user):
    user.click_on("兰")
    user.window.text.setFocus()
    user.type_chinese("𠮷")
    user.type_chinese("女士")
    user.press("Backspace", "Return")
    assert "王秀𠮷女\n人民币" in user.text and "王秀𠮷女" in user.shown
    user.press("Ctrl+Z", "Ctrl+Z")
    assert "王秀𠮷女士人民币" in user.text and "王秀𠮷女" in user.shown


def test_the_cursor_and_the_boxes_follow_each_other(user):
    user.click_on("修")
    assert user.window.text.textCursor().selectedText() == "修"
    user.window.text.setFocus()
    user.press("Right", "Shift+Right", "Shift+Right")
    assert [user.page.char_at(place).text for place in user.window.store.selection] == ["老", "家"]


def test_merging_splitting_deleting_and_adding_boxes_then_undoing_it_all(user):
    original, box = user.page, user.box_of("修")
    user.click_on("房")
    user.click_on("屋", Qt.KeyboardModifier.ControlModifier)
    user.click_button("Merge")
    assert len(user.text) == len(original.text) - 1
    user.click_button("Split")
    user.click_on("修")
    user.press("Delete")
    assert user.text == original.text.replace("修", "")
    user.click_button("Add a box")
    user.drag(box.grown(2)[:2], box.grown(2)[2:])
    edited = user.page
    assert user.text == original.text
    user.press(*["Ctrl+Z"] * 4)
    assert user.page == original
    user.press(*["Ctrl+Y"] * 4)
    assert user.page == edited


def test_resizing_a_box_reads_it_again_and_dragging_moves_it(user):
    box = user.box_of("明")
    user.click_on("明")
    user.drag((box.left, box.centre[1]), (box.centre[0] - 3, box.centre[1]))
    assert "张月" in user.text
    narrow = user.page.box_at(user.window.store.selection[0])
    user.drag(narrow.centre, (narrow.centre[0], narrow.centre[1] + 14))
    assert 10 < user.page.box_at(user.window.store.selection[0]).top - narrow.top < 18


def test_merging_and_deleting_lines(user):
    lines = user.text.split("\n")
    user.click_button("Line boxes")
    user.click_on("今")
    user.click_button("Merge")
    assert user.text.split("\n")[1] == lines[1] + lines[2]
    user.click_button("Delete")
    assert user.text.split("\n") == lines[:1] + lines[3:]


def test_reading_again_leaves_corrections(user):
    user.correct("兰", "郃")
    user.press("F5")
    user.wait()
    user.press("Ctrl+Shift+C")
    assert "王秀郃人民币" in QApplication.clipboard().text()


def test_remembered_handwriting_is_used_next_time(user, start, neat_page):
    user.window.store.start(Document((correct(neat_page, place_of(neat_page, "翻"), "酬"),)))
    menu = user.window.handwriting_menu
    menu.aboutToShow.emit()
    user.will_type("妈妈")
    menu.actions()[0].trigger()

    later = start()
    later.window.handwriting_menu.aboutToShow.emit()
    next(
        each for each in later.window.handwriting_menu.actions() if "妈妈" in each.text()
    ).trigger()
    later.drop(neat_page.source)
    later.wait()
    assert "酬修" in later.text


def test_scrolling_the_text_scrolls_the_picture(user, neat_page):
    rows = page_of("\n".join(f"第{row}行\t旁边" for row in range(36)))
    user.window.store.start(
        Document(
            (replace(rows, picture=Scan.of(np.zeros((3000, 3000, 3), np.uint8)).page().picture),)
        )
    )
    user.wait()
    text, canvas = user.window.text, user.window.canvas
    text.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    canvas.zoom_by(3)
    text.scroll_to_line(12)
    text.verticalScrollBar().setValue(text.verticalScrollBar().value() + 1)
    assert user.page.lines[canvas.top_line()].text == "第6行"


def test_naming_the_writer_reads_unchecked_pages_again_and_stays_in_the_document(
    user, start, neat_page, tmp_path
):
    taught = correct(neat_page, place_of(neat_page, "翻"), "酬")
    user.window.store.start(Document((taught, replace(neat_page, id="b" * 32))))
    user.window.handwriting_menu.aboutToShow.emit()
    user.will_type("妈妈")
    user.window.handwriting_menu.actions()[0].trigger()
    user.wait()
    first, second = (document := user.window.store.document).pages
    assert first.lines == taught.lines and "酬修" in second.text
    assert "妈妈: 1 (酬)" in user.window.banner.label.text()

    save_document(document, tmp_path / "a.tengxie")
    later = start(tmp_path / "a.tengxie")
    later.wait()
    assert [char.text for char in later.window.reading.remembered] == ["酬"]


def test_typing_in_the_text_teaches(user):
    user.window.guide.typing_pause.setInterval(0)
    user.window.text.find("期")
    user.window.text.setFocus()
    user.type_chinese("朝")
    user.qtbot.waitUntil(
        lambda: "朝" in user.page.char_at(place_of(user.page, "期")).alternatives[:2]
    )
