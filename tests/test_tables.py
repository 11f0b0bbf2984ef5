"""Tables keep their rows, columns, empty and merged cells, from the picture to every export."""

import io
import json

import docx
import numpy as np
import openpyxl
import pypdfium2
import pytest
from helpers import place_of, printed, read
from hypothesis import given
from hypothesis import strategies as st
from tengxie.engine.core.geometry import Box
from tengxie.engine.decoding.writer_adapter import WriterAdapter
from tengxie.engine.document.edits import chars
from tengxie.engine.document.edits.merging import merge_corrections
from tengxie.engine.document.edits.text import replace_text
from tengxie.engine.document.model import Cell, Document
from tengxie.engine.document.tables import Span, spans_of
from tengxie.engine.export.formats import export
from tengxie.engine.layout.grids import find_grids
from tengxie.engine.segmentation.rules import Rules

XS, YS = (40, 240, 470, 700, 1060), (60, 150, 240, 370, 460)
GRID = [
    ["姓名", "上半年", "", "账号"],
    ["", "收入", "支出", ""],
    ["陈大海", "5,200.50", "-310", "月底以前全部还清"],
    ["林小红", "", "26", "62220202001122"],
]
LEVEL = [(0, 4, 0), (1, 3, 1), (0, 4, 2), (0, 4, 3), (0, 4, 4)]  # from, to, at
UPRIGHT = [(0, 4, 0), (0, 4, 1), (1, 4, 2), (0, 4, 3), (0, 4, 4)]
MERGED = {Span(0, 0, 2, 1), Span(0, 1, 1, 2), Span(0, 3, 2, 1)}


def cells(page):
    return [row.split("\t") for row in page.text.split("\n")]


@pytest.fixture(scope="module")
def table(best):
    texts = [
        (70, 130, "姓名"),
        (410, 85, "上半年"),
        (830, 130, "账号"),
        (290, 175, "收入"),
        (520, 175, "支出"),
    ]
    texts += [(60, 285, "陈大海"), (265, 290, "5,200.50"), (520, 290, "-310")]
    texts += [(740, 258, "月底以前"), (740, 312, "全部还清")]
    texts += [(60, 395, "林小红"), (520, 400, "26"), (720, 400, "62220202001122")]
    image, draw = printed(texts, 40)
    for start, end, at in LEVEL:
        draw.line((XS[start], YS[at], XS[end], YS[at]), "black", 2)
    for start, end, at in UPRIGHT:
        draw.line((XS[at], YS[start], XS[at], YS[end]), "black", 2)
    return read(best, image)


@pytest.mark.parametrize("bend", [0, 30])
def test_rules_make_a_grid_even_on_bent_paper(bend):
    def rule(start, end):
        points = np.linspace(start, end, 20)
        return points + np.outer(np.sin(points[:, 0] / 400), (0, bend))

    level = [rule((XS[a], YS[at]), (XS[b], YS[at])) for a, b, at in LEVEL]
    upright = [rule((XS[at], YS[a]), (XS[at], YS[b])) for a, b, at in UPRIGHT]
    (grid,) = find_grids(Rules([*level, rule((300, 440), (420, 440))], upright))
    assert {span for span in grid.spans() if span.rows * span.columns > 1} == MERGED
    assert grid.place_of(Box(600, 420, 620, 440)) == (3, 2)
    (open_sided,) = find_grids(Rules(level, upright[1:-1]))
    assert (open_sided.rows, open_sided.columns) == (4, 4)


def test_merged_empty_and_wrapped_cells_are_read(table):
    assert cells(table) == GRID


def test_a_table_without_rules_keeps_its_empty_cells(engine):
    rows = [
        ["品名", "数量", "单价", "备注"],
        ["水泥", "20", "26.50", "已付"],
        ["黄沙", "", "118.00", ""],
        ["红砖", "900", "", "未付"],
    ]
    texts = [
        (60 + 220 * x, 60 + 80 * y, text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]
    assert cells(read(engine, printed(texts)[0])) == rows


def test_numbers_in_one_tall_cell_are_entries_and_never_joined(best):
    rows = [["品名", "金额"], ["水泥", "530"], ["黄沙", "354"]]
    image, draw = printed(
        [
            (90 + 300 * x, 80 + 85 * y, text)
            for y, row in enumerate(rows)
            for x, text in enumerate(row)
        ]
    )
    for y in (60, 145, 600):
        draw.line((60, y, 660, y), "black", 2)
    for x in (60, 360, 660):
        draw.line((x, 60, x, 600), "black", 2)
    assert cells(read(best, image)) == rows


def test_excel_has_numbers_text_and_merges_cell_for_cell(table):
    sheet = openpyxl.load_workbook(io.BytesIO(export(Document((table,)), "xlsx"))).active
    assert list(sheet.values)[2:] == [
        ("陈大海", 5200.5, -310, "月底以前全部还清"),
        ("林小红", None, 26, "62220202001122"),
    ]
    assert sheet["B3"].number_format == "#,##0.00"
    assert sorted(map(str, sheet.merged_cells.ranges)) == ["A1:A2", "B1:C1", "D1:D2"]


def test_word_pdf_and_json_have_the_table(table):
    (word,) = docx.Document(io.BytesIO(export(Document((table,)), "docx"))).tables
    assert [cell.text for cell in word.rows[1].cells] == ["姓名", "收入", "支出", "账号"]
    assert [cell.text for cell in word.rows[3].cells] == GRID[3]
    text = pypdfium2.PdfDocument(export(Document((table,)), "pdf"))[0].get_textpage()
    left_of = {
        each: text.get_charbox(text.search(each).get_next()[0])[0]
        for each in ("支出", "-310", "26")
    }
    assert np.ptp(list(left_of.values())) < 3
    lines = json.loads(export(Document((table,)), "json"))["lines"]
    assert lines[1]["cell"] == {"table": 0, "row": 0, "column": 1, "rows": 1, "columns": 2}
    assert all(line["text"] for line in lines)


def test_edits_and_a_second_reading_leave_the_grid_whole(table):
    page = chars.correct(table, place_of(table, "全"), "一")
    first = place_of(page, "26")
    page = chars.delete(page, [first._replace(char=None)])
    empty = page.text.index("林小红") + 4
    page = replace_text(page, empty, empty, "48")
    expected = [*GRID[:2], [*GRID[2][:3], "月底以前一部还清"], ["林小红", "48", "", GRID[3][3]]]
    assert cells(page) == cells(merge_corrections(page, table)) == expected


@given(
    st.integers(1, 5).flatmap(
        lambda width: st.lists(
            st.lists(st.sampled_from(Cell), min_size=width, max_size=width), min_size=1, max_size=5
        )
    )
)
def test_any_marks_give_cells_that_cover_each_place_once(grid):
    places = sorted(place for span in spans_of(grid) for place in span.places())
    assert places == list(np.ndindex(len(grid), len(grid[0])))


def ruled(rows, xs=(40, 300, 620, 860)):
    texts = [
        (xs[x] + 25, 70 + 120 * y + 50 * at, part)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
        for at, part in enumerate(text.split())
    ]
    image, draw = printed(texts, 40)
    for y in range(len(rows) + 1):
        draw.line((xs[0], 60 + 120 * y, xs[-1], 60 + 120 * y), "black", 2)
    for x in xs:
        draw.line((x, 60, x, 60 + 120 * len(rows)), "black", 2)
    return image


def test_a_long_number_may_wrap_within_its_cell(best):
    rows = [
        ["姓名", "账号", "金额"],
        ["陈大海", "6222020012 345678", "1200"],
        ["林小红", "88", "300"],
    ]
    assert cells(read(best, ruled(rows))) == rows


def test_a_lone_stroke_in_a_cell_is_read_or_marked(best):
    page = read(best, ruled([["品名", "数量", "备注"], ["大米", "一", ""], ["面粉", "三", "/"]]))
    for line in (page.lines[4], page.lines[8]):
        assert line.text or line.chars[0].doubtful
    assert not page.lines[5].chars


def test_rules_that_text_interrupts_still_make_one_grid():
    def rule(start, end):
        return np.linspace(start, end, 12)

    level = [rule((a, y), (b, y)) for y in YS for a, b in ((40, 300), (400, 700))]
    (grid,) = find_grids(Rules(level, [rule((x, 60), (x, 460)) for x in XS[:4]]))
    assert (grid.rows, grid.columns, len(grid.spans())) == (4, 3, 12)


def test_text_beyond_the_rules_of_an_open_side_belongs_to_its_row():
    level = [np.linspace((120, y), (700, y), 12) for y in YS]
    (grid,) = find_grids(Rules(level, [np.linspace((x, 60), (x, 460), 12) for x in XS[1:4]]))
    assert grid.place_of(Box(50, 170, 90, 210)) == (1, 0)


def test_keys_typed_one_by_one_into_an_empty_cell_survive_reading_again(table):
    page, at = table, table.text.index("林小红") + 4
    for step, digit in enumerate("50000"):
        page = replace_text(page, at + step, at + step, digit)
    assert cells(merge_corrections(page, table)) == cells(page)


def test_typing_over_a_plain_digit_teaches_nothing(table):
    place = place_of(table, "6")
    assert WriterAdapter(chars.correct(table, place, "6").confirmed_chars).size == 1
    assert WriterAdapter(chars.correct(table, place, "7").confirmed_chars).size == 0
