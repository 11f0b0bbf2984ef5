from dataclasses import replace

import pytest
from helpers import page_of, place_of
from hypothesis import given
from hypothesis import strategies as st
from tengxie.engine.core.geometry import Box, enclose
from tengxie.engine.decoding.relearning import learn, look_alikes
from tengxie.engine.document.edits import chars
from tengxie.engine.document.edits.boxes import BoxEditor
from tengxie.engine.document.edits.merging import merge_corrections
from tengxie.engine.document.edits.text import replace_text
from tengxie.engine.document.edits.writers import with_writer
from tengxie.engine.document.model import Document, Place
from tengxie.engine.document.running_text import RunningText
from tengxie.engine.recogniser import WritingReader


@pytest.fixture
def editor(best, neat_parts):
    return BoxEditor(WritingReader(best, neat_parts))


@given(
    st.lists(
        st.tuples(st.integers(0, 30), st.integers(0, 4), st.text("借𠮷a \n\t", max_size=4)),
        max_size=8,
    )
)
def test_text_edits_act_as_on_a_string(edits):
    page = page_of("借条\n今借到人民币\n甲方\t乙方")
    for start, length, new in edits:
        text = page.text
        start, end = min(start, len(text)), min(start + length, len(text))
        page = replace_text(page, start, end, new)
        assert page.text == text[:start] + new + text[end:]
        running = RunningText([page], flowing=False)
        located = list(running.located((0, len(page.text))))
        assert all(page.text[at] == page.char_at(spot.place).text for at, spot, _ in located)
        assert len(located) == sum(each not in "\n\t" for each in page.text)


def test_backspace_then_typing_reuses_the_box():
    page = page_of("今惜到")
    box = page.box_at(Place(0, 1))
    page = replace_text(replace_text(page, 1, 2, ""), 1, 1, "借")
    assert [char.text for char in page.lines[0].chars] == list("今借到")
    assert page.box_at(Place(0, 1)) == box and page.char_at(Place(0, 1)).confirmed


def test_deleting_a_line_leaves_no_empty_row():
    assert chars.delete(page_of("甲\n乙\n丙"), [Place(1)]).text == "甲\n丙"
    assert chars.delete(page_of("甲\n乙\t丙"), [Place(1, 0)]).text == "甲\n丙"


@pytest.mark.parametrize(
    ("lines", "text"),
    [([0, 1], "一二\n三\n四"), ([1, 2, 3], "一\n二三四"), ([0, 2], "一三\n二\n四")],
)
def test_merging_lines_swallows_no_neighbour(lines, text):
    assert chars.merge_lines(page_of("一\n二\n三\n四"), lines).text == text


def test_merged_boxes_split_back_into_their_characters(editor, neat_page):
    first = place_of(neat_page, "房屋")
    merged, place = editor.merge_chars(neat_page, [first, Place(first.line, first.char + 1)])
    assert len(merged.text) == len(neat_page.text) - 1
    assert editor.split(merged, place)[0].text == neat_page.text


def test_a_box_drawn_on_a_missed_character_is_read_in_its_place(editor, neat_page):
    place = place_of(neat_page, "修")
    page, added = editor.add_char(
        chars.replace_chars(neat_page, {place: []}), neat_page.box_at(place).grown(2)
    )
    assert (page.text, added) == (neat_page.text, place)


def test_a_box_moved_onto_other_ink_is_read_again(editor, neat_page):
    gone = place_of(neat_page, "愿")
    page = chars.replace_chars(neat_page, {gone: []})
    page, place = editor.reshape(page, place_of(page, "修"), neat_page.box_at(gone))
    assert page.text == neat_page.text.replace("修", "") and place == gone


def test_a_line_box_reads_what_it_holds(editor, neat_page):
    line = neat_page.lines[1]
    page, _ = editor.reshape(
        neat_page, Place(1), enclose(char.box for char in line.chars[:6]).grown(2)
    )
    assert page.lines[1].text == line.text[:6]
    page, place = editor.add_line(
        replace(neat_page, lines=neat_page.lines[:1] + neat_page.lines[2:]), line.box.grown(2)
    )
    assert (page.text, place) == (neat_page.text, Place(1))


def test_reading_again_keeps_every_kind_of_correction(editor, neat_page):
    page = chars.correct(neat_page, place_of(neat_page, "兰"), "𠮷")
    page = chars.delete(page, [place_of(page, "老"), Place(0)])
    page, _ = editor.reshape(page, place_of(page, "房"), page.box_at(place_of(page, "房")).grown(3))
    page = replace_text(page, page.text.index("清"), page.text.index("清"), "全部")
    page, place = editor.add_char(page, Box(500, 1180, 560, 1240))
    page = chars.correct(page, place, "完")
    again = merge_corrections(page, neat_page)
    assert again.text == page.text
    assert again.box_at(place_of(again, "房")) == page.box_at(place_of(page, "房"))


def test_a_correction_spreads_to_look_alikes_only(best, neat_page):
    place = place_of(neat_page, "期")
    document = Document((chars.correct(neat_page, place, "朝"),))
    offered = look_alikes(document, document.pages[0].char_at(place))
    assert [page.char_at(at).text for page, at in offered] == ["期", "期"]
    proposed = learn(document, best, only_propose=True)
    assert proposed.text == document.text
    assert all("朝" in proposed.pages[0].char_at(at).alternatives[:2] for _, at in offered)


def test_learning_a_hand_changes_no_confirmed_or_unrelated_character(best, neat_page):
    taught = chars.confirm(neat_page, [place for place, _ in neat_page.places()])
    for place, char in neat_page.places():
        taught = chars.correct(taught, place, "酬") if char.text == "翻" else taught
    other = replace(neat_page, id="0" * 32)
    learnt = learn(Document((taught, other)), best)
    assert learnt.pages[0] == taught
    assert learnt.pages[1].text.replace("酬", "翻") == neat_page.text
    assert "酬" in learnt.pages[1].text


@pytest.mark.parametrize("typed", ["翻修老房家的", "翻休家的", "重新翻修老家", "酬修老家的"])
def test_retyped_text_keeps_each_unchanged_character_on_its_own_ink(neat_page, typed):
    page = replace(neat_page, lines=(chars.merge_lines(neat_page, [1, 2]).lines[1],))
    start = page.text.index("翻修老家的")
    edited = replace_text(page, start, start + 5, typed)
    before, after = (each.char_at(place_of(each, "家")) for each in (page, edited))
    assert after.confirmed and after.evidence == before.evidence


def test_characters_typed_into_one_box_teach_once_their_ink_is_read(editor, neat_page):
    first = place_of(neat_page, "房屋")
    page, place = editor.merge_chars(neat_page, [first, Place(first.line, first.char + 1)])
    page = chars.correct(page, place, "房屋")
    page = replace_text(page, page.text.index("清"), page.text.index("清"), "全部")
    taught = [each for each in editor.with_evidence(page).confirmed_chars if each.evidence]
    assert [(each.text, each.evidence.readings[0]) for each in taught] == [
        ("房", "房"),
        ("屋", "屋"),
    ]


@pytest.mark.parametrize(
    "edit",
    [
        lambda page: chars.merge_lines(page, [0, 1]),
        lambda page: chars.split_line(page, Place(0, 2)),
        lambda page: replace_text(page, 2, 2, "\n"),
        lambda page: replace_text(page, 4, 5, ""),
    ],
)
def test_choosing_a_writer_leaves_a_page_whose_lines_were_arranged(edit):
    page = page_of("今借到款\n年底归还")
    chosen = with_writer(Document((edit(page), page_of("收条"))), "妈妈")
    assert [each.unread for each in chosen.pages] == [False, True]


def test_a_box_widened_over_its_neighbour_takes_it_in(editor, neat_page):
    first = place_of(neat_page, "房屋")
    both = enclose(neat_page.box_at(first._replace(char=first.char + at)) for at in (0, 1))
    page, place = editor.reshape(neat_page, first, both)
    assert editor.split(page, place)[0].text == neat_page.text
