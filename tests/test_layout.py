"""From decoded characters to lines and paragraphs."""

import pytest
from helpers import printed, read
from tengxie.engine.core.geometry import Box
from tengxie.engine.document.model import Alignment, Char, Omission, Start
from tengxie.engine.layout.blocks import Placed
from tengxie.engine.layout.paragraphs import Extent, alignment_of, flows_on, margins_of
from tengxie.engine.layout.spelling import finish_chars


def test_extents_tell_titles_indents_and_wrapped_lines():
    spans = [(400, 600), (80, 1000), (0, 1000), (0, 300), (700, 1000)]
    extents = [Extent(*span, 40) for span in spans]
    assert flows_on(extents) == [False, True, True, False]
    assert [alignment_of(extents[at], margins_of(extents)) for at in (0, 1, 4)] == [
        (Alignment.CENTRE, 0),
        (Alignment.LEFT, 2),
        (Alignment.RIGHT, 0),
    ]


LEFT = ["今天上午我们去镇上买了种", "子和化肥，下午把东边那块", "地重新翻了一遍，晚上休息。"]
RIGHT = ["母亲来信说家里一切都好，", "弟弟已经考上县里的中学，", "学费还差一点，不要担心。"]


@pytest.mark.parametrize("offset", [0, 30])
def test_columns_of_prose_are_read_one_after_the_other(engine, offset):
    rows = [(400, 30, "这是写在两栏上面的很长的标题")]
    rows += [(40, 130 + 70 * at, text) for at, text in enumerate(LEFT)]
    rows += [(720, 130 + offset + 70 * at, text) for at, text in enumerate(RIGHT)]
    page = read(engine, printed(rows, shape=(1340, 480))[0])
    assert page.text.splitlines() == [rows[0][2], *LEFT, *RIGHT]


def test_signature_blocks_are_read_across(best):
    rows = [
        ("甲方：北京市东城建筑公司", "乙方：天津市南开运输公司"),
        ("地址：北京市东城区中山路", "地址：天津市南开区长江道"),
    ] * 2
    texts = [
        (40 + 700 * x, 60 + 80 * y, text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]
    assert read(best, printed(texts, shape=(1340, 480))[0]).text.splitlines() == list(
        map("\t".join, rows)
    )


def test_a_wide_gap_does_not_split_a_line_of_prose(best):
    rows = [
        (40, 60, LEFT[0] + LEFT[1][:6]),
        (40, 130, "把东边那块地重新"),
        (530, 130, "翻了一遍以后，"),
        (40, 200, RIGHT[0]),
    ]
    page = read(best, printed(rows)[0])
    assert [line.start for line in page.lines[1:]] == [Start.CONTINUES] * 2


def test_digits_that_meet_across_a_line_break_are_not_joined(best):
    rows = ["甲方应当付给乙方货款人民币12000", "3月5日以前全部付清不得再有拖延", "此据"]
    page = read(best, printed([(60, 80 + 80 * at, row) for at, row in enumerate(rows)])[0])
    assert page.lines[1].start is Start.PARAGRAPH and page.lines[1].chars[0].doubtful


def test_an_unreadable_word_keeps_two_numbers_apart():
    boxes = [Box(0, 0, 20, 40), Box(24, 0, 84, 40), Box(88, 0, 108, 40)]
    omissions = None, Omission.UNREADABLE, None
    block = [
        Placed(Char(text, box, omission=omission), box, 40)
        for text, box, omission in zip("1器8", boxes, omissions, strict=True)
    ]
    assert "".join(char.written for char in finish_chars(block)) == "1 8"
