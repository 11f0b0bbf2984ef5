from dataclasses import replace

import docx
import pytest
from helpers import printed
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from tengxie.engine.core.errors import CancelledError
from tengxie.engine.document.edits.text import replace_text
from tengxie.engine.document.model import Cell, Document, Line, Start
from tengxie.gui.output import exporting


def put_cursor_before(user, text):
    editor = user.window.text
    editor.setFocus()
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert editor.find(text)
    user.press("Left")


def two_papers(user, neat_page):
    user.window.store.start(Document((neat_page, replace(neat_page, id="b" * 32))))
    user.wait()


def test_the_pane_and_word_have_the_same_paragraphs_after_repairs(user, tmp_path):
    put_cursor_before(user, "用于")
    user.press("Return")
    user.type_chinese("此款")
    user.click_button("Centre")
    put_cursor_before(user, "借款人")
    user.press("Backspace", "Return", "F5")
    user.wait()
    user.will_type(tmp_path / "a.docx")
    user.window.commands["docx"].trigger()
    user.wait()
    paragraphs = docx.Document(tmp_path / "a.docx").paragraphs
    assert [each.text for each in paragraphs] == user.shown.split("\n")
    assert paragraphs[2].text.startswith("此款用于") and paragraphs[2].alignment.name == "CENTER"
    user.click(user.window.banner.buttons[2])
    assert QApplication.clipboard().mimeData().urls()[0].fileName() == "a.docx"
    QApplication.clipboard().clear()


def test_the_line_view_shows_the_handwritten_lines(user):
    assert user.shown != user.text
    user.click_button("Show the text line by line")
    shown = user.shown
    user.click_button("Show the text line by line")
    assert shown == user.text


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from(
            [
                "Return",
                "Backspace",
                "Delete",
                "Down",
                "Up",
                "End",
                "Right",
                "Shift+Down",
                "Shift+Right",
                "Ctrl+End",
                "Ctrl+X",
                "Ctrl+V",
                "Ctrl+Z",
                "7",
                "𠮷",
            ]
        ),
        max_size=25,
    )
)
def test_any_keys_leave_the_sheet_in_step_with_a_document_that_has_a_table(user, neat_page, keys):
    first, second, *rest = neat_page.lines
    cells = [
        Line(char.box, (char,), Start.BESIDE if at % 2 else Start.PARAGRAPH, cell=Cell.OWN)
        for at, char in enumerate(second.chars[:4])
    ]
    user.window.store.start(
        Document((replace(neat_page, lines=(first, *cells, rest[-1], *cells)),))
    )
    editor = user.window.text
    editor.setFocus()
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    for key in keys:
        user.type_chinese(key) if key == "𠮷" else user.press(key)
        assert editor.toPlainText().split() == editor.running.text.split()
        assert sum(bool(line.cell) for line in user.page.lines) == 8
    QApplication.clipboard().clear()


def test_a_blank_signature_cannot_be_typed_into_unseen(user):
    user.window.commands["signatures_blank"].trigger()
    text = user.text
    put_cursor_before(user, "____")
    user.type_chinese("张")
    assert user.text == text and "cannot be changed" in user.window.banner.label.text()


def test_one_click_joins_two_papers_and_another_splits_them(user, neat_page):
    two_papers(user, neat_page)
    thumbnails, counts = user.window.thumbnails, []
    for _ in range(2):
        QTest.mouseClick(
            thumbnails.viewport(), Qt.MouseButton.LeftButton, pos=thumbnails.button_of(1).center()
        )
        counts.append(user.shown.count("借条"))
    assert counts == [2, 1]


def test_replacing_a_name_on_all_pages(user, neat_page):
    two_papers(user, neat_page)
    user.press("Ctrl+H")
    user.type_chinese("王秀兰")
    user.wait()
    user.window.find_panel.new_text.setText("周桂芳")
    user.click(user.window.find_panel.replace)
    assert user.window.store.document.text.count("周桂芳") == 2


def test_dragging_a_line_reorders_it(user):
    lines = user.text.split("\n")
    user.click_button("Line boxes")
    user.click_on("今")
    user.drag(user.page.lines[1].box.centre, user.page.lines[2].box.centre)
    assert user.text.split("\n")[1:3] == [lines[2], lines[1]]


def test_a_tilted_photo_is_shown_level_and_its_boxes_can_still_be_clicked(newcomer, tmp_path):
    rows = [(60, 80 + 90 * at, "今借到王秀兰人民币叁万元整年底还清") for at in range(4)]
    printed(rows)[0].rotate(9, expand=True, fillcolor="white").save(tmp_path / "a.png")
    newcomer.drop(tmp_path / "a.png")
    newcomer.wait()

    def rise():
        return abs(
            newcomer.on_screen(newcomer.box_of("今").centre).y()
            - newcomer.on_screen(newcomer.box_of("清").centre).y()
        )

    newcomer.click_on("兰")
    assert rise() < 8 and newcomer.window.text.textCursor().selectedText() == "兰"
    newcomer.click_button("Show the original photo")
    assert rise() > 40


def test_a_stopped_export_writes_nothing(user, tmp_path, monkeypatch, qtbot):
    def endless(document, kind, path, size, progress, language):
        with pytest.raises(CancelledError):
            while True:
                progress(0.5)
        real(document, kind, path, size, progress)

    real = exporting.export_file
    monkeypatch.setattr(exporting, "export_file", endless)
    user.will_type(tmp_path / "a.pdf")
    user.window.commands["pdf"].trigger()
    qtbot.waitUntil(user.window.busy.isVisible)
    user.click(user.window.busy.button)
    user.wait()
    assert "Stopped" in user.window.banner.label.text() and not (tmp_path / "a.pdf").exists()


def test_the_window_fits_a_small_screen_with_everything_showing(user, neat_page):
    two_papers(user, neat_page)
    user.correct("期", "朝")
    user.wait()
    user.window.banner.tell("Saved.", *[("Show in folder", print)] * 3)
    QApplication.processEvents()
    least = user.window.minimumSizeHint()
    assert user.window.offer.isVisible() and least.width() <= 1280 and least.height() <= 640


def test_the_ledger_is_checked_retyped_and_pointed_at(user, neat_page):
    two_papers(user, neat_page)
    window = user.window
    user.click(window.steps.ledger)
    user.wait()
    table, rows = window.ledger.table, window.ledger.rows

    def click_cell(column):
        index = rows.index(0, rows.ledger.columns.index(column))
        table.scrollTo(index)
        QTest.mouseClick(
            table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center()
        )

    click_cell("amount")
    assert (
        "".join(user.page.char_at(at).text for at in window.store.selection) == "叁万元整￥30000元"
    )
    QTest.keyClicks(window.check_panel.field, "45000\r")
    user.wait()
    assert "肆万伍仟元整（￥45000元）" in window.store.document.pages[0].text.replace("\n", "")
    click_cell("借款人")
    user.click(window.ledger.point)
    user.drag(user.box_of("张").centre, user.box_of("明").centre)
    user.wait()
    assert rows.records[0].value("借款人") == "张明"
    window.ledger.tabs.setCurrentIndex(1)
    assert window.ledger.by_kind.rows[0][:3] == ("借条", "2", "75,000.00")
    window.ledger.search.setText("45000")
    assert len(rows.records) == 1


def test_a_pause_in_typing_never_selects_the_next_character(user):
    put_cursor_before(user, "人民币")
    for each in "123":
        user.press(each)
        user.window.guide.learn()
        user.wait()
    assert "王秀兰123人民币" in user.shown


def test_the_ledger_is_exported_as_it_is_searched(user, neat_page, tmp_path):
    other = replace(replace_text(neat_page, 0, 2, "欠条"), id="b" * 32)
    user.window.store.start(Document((neat_page, other)))
    user.press("F6")
    user.wait()
    user.window.ledger.search.setText("欠条")
    user.will_type(tmp_path / "a.csv")
    user.window.commands["ledger_csv"].trigger()
    user.wait()
    rows = (tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()
    assert [row[:2] for row in rows[1:]] == [
        "欠条"
    ] and "search: 1" in user.window.banner.label.text()


def test_a_heading_can_be_typed_above_a_table_that_begins_the_page(user, neat_page):
    cells = tuple(
        Line(char.box, (char,), Start.BESIDE if at else Start.PARAGRAPH, cell=Cell.OWN)
        for at, char in enumerate(neat_page.lines[1].chars[:2])
    )
    user.window.store.start(Document((replace(neat_page, lines=cells),)))
    user.window.text.setFocus()
    user.press("Ctrl+Home", "Return")
    user.type_chinese("收支表")
    assert user.text == "收支表\n今\t借"


def test_clicking_in_the_text_leaves_it_its_room_and_offers_other_readings(user):
    height = user.window.text.height()
    put_cursor_before(user, "兰")
    QApplication.processEvents()
    assert user.window.text.height() > height - 30
    second = user.window.check_panel.choices[1]
    wanted = second.text()
    user.click(second)
    assert f"王秀{wanted}" in user.shown


def test_reading_with_the_mouse_over_the_picture(newcomer, neat_file):
    newcomer.window.canvas.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    newcomer.drop(neat_file, neat_file)
    newcomer.wait()
    assert newcomer.shown.startswith("借条") and newcomer.window.commands["title"].isChecked()
