import pytest
from PIL import Image
from play_money import banknote, photo
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from tengxie.engine import pipeline
from tengxie.engine.banknotes.designs import Design


@pytest.fixture
def counter(newcomer, play_reader, tmp_path, monkeypatch):
    """Has dropped a photo of two notes, the second upside down."""
    monkeypatch.setattr(pipeline, "BanknoteReader", lambda: play_reader)
    first, second = (
        banknote(Design(5, 50, "front"), "GB20481937"),
        banknote(Design(4, 2, "front"), "HK56273849"),
    )
    Image.fromarray(
        photo((first, (600, 300), 3), (second, (600, 820), 180), size=(1200, 1100))
    ).save(tmp_path / "a.jpg")
    newcomer.drop(tmp_path / "a.jpg")
    newcomer.wait()
    return newcomer


def table(user):
    return [(entry.value, entry.serial) for entry in user.window.banknotes.rows.entries]


def click_row(user, row):
    view = user.window.banknotes.table
    QTest.mouseClick(
        view.viewport(),
        Qt.MouseButton.LeftButton,
        pos=view.visualRect(view.model().index(row, 2)).center(),
    )


def test_notes_are_told_from_writing_and_the_user_can_overrule(counter, neat_file):
    window = counter.window
    assert (
        window.banknotes.isVisible()
        and "52.00" in window.banknotes.total.text()
        and "伍拾贰元整" in window.banknotes.total.text()
    )
    window.commands["banknotes"].trigger()
    counter.wait()
    assert window.text.isVisible() and not counter.page.banknotes
    counter.press("Ctrl+Z")
    counter.drop(neat_file)
    counter.wait()
    assert counter.text.startswith("借条") and table(counter) == [
        (50, "GB20481937"),
        (2, "HK56273849"),
        (None, ""),
    ]


def test_foreign_money_among_notes_is_not_recognised(counter, tmp_path):
    Image.fromarray(banknote(Design(5, 50, "front"), seed=999)).save(tmp_path / "b.jpg")
    counter.drop(tmp_path / "b.jpg")
    counter.wait()
    assert counter.window.banknotes.isVisible() and table(counter)[2:] == [(None, "")]


def test_correcting_a_serial_by_box_and_by_row_then_undoing(counter):
    counter.click_on("B2")
    counter.press("R", "Return")
    click_row(counter, 1)
    QTest.keyClicks(counter.window.banknotes.table, "g")
    QTest.keyClicks(counter.window.focusWidget(), "r20481937\r")
    assert table(counter) == [(50, "GR20481937"), (2, "GR20481937")]
    assert "Rows to look at: 2" in counter.window.banknotes.counts.text()
    counter.press("Ctrl+Z", "Ctrl+Z")
    assert table(counter) == [(50, "GB20481937"), (2, "HK56273849")]


def test_deleting_a_box_and_drawing_it_again_reads_it(counter):
    box = counter.box_of("73")
    counter.click_on("73")
    counter.press("Ctrl+D")
    assert table(counter)[1] == (2, "HK5623849")
    counter.press("Ctrl+B")
    counter.drag(box[:2], box[2:])
    assert table(counter)[1] == (2, "HK56273849")


def test_dragging_a_corner_removing_a_note_and_adding_it_back(counter):
    x, y = counter.page.banknotes[0].corners[2]
    counter.drag((x, y), (x + 25, y + 20))
    assert counter.page.banknotes[0].corners[2] == pytest.approx((x + 25, y + 20), abs=4)
    counter.click(counter.window.banknotes.remove)
    assert table(counter) == [(2, "HK56273849")]
    counter.click_button("Add a note")
    counter.drag((120, 50), (1080, 550))
    counter.press("F5")
    counter.wait()
    assert table(counter) == [(50, "GB20481937"), (2, "HK56273849")]


def test_choosing_a_value_and_exporting(counter, tmp_path):
    click_row(counter, 1)
    QTest.keyClick(counter.window.banknotes.designs, Qt.Key.Key_Home)
    counter.will_type(tmp_path / "清单.csv")
    counter.window.commands["notes_csv"].trigger()
    counter.wait()
    rows = (tmp_path / "清单.csv").read_text(encoding="utf-8").splitlines()
    assert [row.split(",")[:2] for row in rows] == [
        ["\ufeffname", "label"],
        ["a.jpg", "50"],
        ["a.jpg", "100"],
    ]


def test_paper_that_was_not_counted_is_told_until_the_user_denies_it(counter, tmp_path):
    stranger, known = (banknote(Design(5, 10, "back"), seed=each) for each in (999, None))
    Image.fromarray(photo((stranger, (600, 480), 4), (known, (600, 300), 0))).save(
        tmp_path / "b.png"
    )
    counter.drop(tmp_path / "b.png")
    counter.wait()
    panel = counter.window.banknotes
    assert panel.total.text().startswith("At least ¥62.00") and panel.tip.isVisible()
    counter.click(panel.all_counted)
    counter.press("F5")
    counter.wait()
    assert panel.total.text().startswith("Total: ¥62.00") and not panel.tip.isVisible()


def test_a_box_drawn_on_a_counted_note_leaves_that_note_alone(counter):
    counter.click_button("Add a note")
    counter.drag((120, 50), (1080, 550))
    assert table(counter) == [(50, "GB20481937"), (2, "HK56273849"), (None, "")]


def test_a_row_is_chosen_even_if_the_table_does_not_get_the_focus(counter):
    counter.window.banknotes.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    click_row(counter, 1)
    counter.click(counter.window.banknotes.remove)
    assert table(counter) == [(50, "GB20481937")]
