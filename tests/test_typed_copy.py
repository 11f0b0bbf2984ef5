"""Papers, and editing their flowing text."""

import io
from dataclasses import replace

import docx
import pypdfium2
import pytest
from helpers import document_of, page_of, place_of, printed, read
from hypothesis import given, settings
from hypothesis import strategies as st
from tengxie.engine.document.edits import chars
from tengxie.engine.document.edits.merging import merge_corrections
from tengxie.engine.document.edits.placing import move_line
from tengxie.engine.document.edits.replacing import find, replace_hits
from tengxie.engine.document.edits.styles import Style, restyle, style_of
from tengxie.engine.document.edits.text import retype
from tengxie.engine.document.model import Alignment, Document, Place, Signatures, Start
from tengxie.engine.document.running_text import RunningText
from tengxie.engine.export.formats import export
from tengxie.engine.layout.papers import papers_of

IOU = "借条\n今借到王秀兰人民币叁万元\n+整，年底还清。\n借款人：李建国\t见证人：张明\n2026年3月8日"


def photos(*texts):
    return Document(
        tuple(replace(page_of(text), source=f"{at}.jpg") for at, text in enumerate(texts))
    )


def typed(document, start, end, text):
    return document.with_pages(
        retype(RunningText(papers_of(document)[0].pages), (start, end), text)
    )


def flowing(document):
    return RunningText(papers_of(document)[0].pages).text


@pytest.mark.parametrize(
    ("texts", "lengths"),
    [
        ([IOU, IOU], [1, 1]),
        (
            [
                "租房合同\n一、租期一年，到期以后应当",
                "交还房屋。\n甲方：张明\n2026年3月8日",
                "收条\n今收到。",
            ],
            [2, 1],
        ),
        (["出租车发票\n车号：A12345\n金额：77.10元", "号码：0012\n收款人：王芳"], [1, 1]),
        (["一、租期一年。\n二、按月付款。", "三、不得转租。"], [2]),
        (["今天我们去镇上，买了种子和", "化学家发现，水是由两种元素组成的。"], [1, 1]),
    ],
)
def test_photos_are_gathered_into_papers(texts, lengths):
    assert [len(each.pages) for each in papers_of(photos(*texts))] == lengths


def test_each_paper_has_its_own_sheet_and_title():
    page = page_of(IOU)
    askew = replace(
        page, lines=(replace(page.lines[0], alignment=Alignment.RIGHT), *page.lines[1:])
    )
    document = Document(tuple(replace(askew, id=f"{at:032x}") for at in range(12)))
    assert len(pypdfium2.PdfDocument(export(document, "pdf"))) == 12
    word = docx.Document(io.BytesIO(export(document, "docx")))
    assert len(word.sections) == 12
    assert {each.style.name for each in word.paragraphs if each.text == "借条"} == {"Heading 1"}


def test_a_copy_to_sign_has_blank_names_and_date_with_room():
    word = docx.Document(
        io.BytesIO(export(document_of(IOU).with_signatures(Signatures.BLANK), "docx"))
    )
    *_, names, day = word.paragraphs
    assert (
        names.text == f"借款人：{'_' * 14}\t见证人：{'_' * 14}"
        and day.text == "______年____月____日"
    )
    assert names.paragraph_format.space_before.cm > 1 and names.paragraph_format.keep_with_next


def test_verse_keeps_its_lines(best):
    rows = ["清晨的风吹过田野", "远处的山披着白云", "我们沿着小河行走", "心里想着从前的事"]
    page = read(best, printed([(60, 60 + 80 * at, row) for at, row in enumerate(rows)])[0])
    assert [line.start for line in page.lines] == [Start.PARAGRAPH] * 4


def test_a_widely_spaced_title_is_one_title(best):
    rows = [(380, 40, "借"), (640, 40, "条"), (60, 140, "今借到王秀兰人民币叁万元整，年底还清。")]
    assert papers_of(Document((read(best, printed(rows)[0]),)))[0].title == "借条"


EDITS = st.lists(
    st.tuples(st.integers(0, 60), st.integers(0, 9), st.text("借𠮷3\n", max_size=4)), max_size=8
)


@given(EDITS)
def test_flowing_text_is_edited_as_a_string_across_pages(edits):
    document = document_of("租期一年，到期\n+以后乙方应当按", "时交还房屋。\n特此约定。")
    document = document.with_page(replace(document.pages[1], begins_paper=False))
    for start, length, new in edits:
        text = flowing(document)
        start, end = min(start, len(text)), min(start + length, len(text))
        document = typed(document, start, end, new)
        assert flowing(document) == text[:start] + new + text[end:]


def test_enter_and_backspace_leave_the_handwritten_lines_alone():
    document = document_of(IOU)
    at = flowing(document).index("整")
    split = typed(document, at, at, "\n")
    assert "叁万元\n整" in flowing(split) and split.text == document.text
    joined = typed(split, at, at + 1, "")
    assert flowing(joined) == flowing(document) and joined.text == document.text


def test_a_typed_clause_takes_its_neighbours_style():
    document = document_of(IOU)
    document = document.with_pages(
        restyle(RunningText(papers_of(document)[0].pages), (5, 5), Style(indent=2))
    )
    for at in (flowing(document).index("\n借款人"), 2):
        page = typed(document, at, at, "\n另议。").pages[0]
        assert style_of(page.lines[place_of(page, "另").line]) == Style(indent=2)


def test_a_corrected_page_pasted_over_the_text_keeps_every_box_small():
    document = document_of(IOU)
    text = flowing(document)
    pasted = typed(
        document, 0, len(text), text.replace("秀兰", "桂芳芳").replace("元整，年底", "块，明年底")
    )
    assert max(char.box.height for _, char in pasted.pages[0].places()) == 50
    assert len(pasted.pages[0].lines) == len(document.pages[0].lines)


def test_text_that_is_cut_and_pasted_keeps_its_ink():
    document = document_of(IOU)
    at, box = (
        flowing(document).index("年底"),
        document.pages[0].box_at(place_of(document.pages[0], "底")),
    )
    page = typed(typed(document, at, at + 2, ""), 3, 3, "年底").pages[0]
    assert page.lines[1].text.startswith("年底今") and page.box_at(place_of(page, "底")) == box


def test_a_line_that_is_dragged_is_reordered_with_its_text():
    page = page_of("甲一\n乙二\n丙三")
    assert move_line(page, 2, page.lines[0].box)[0].text == "丙三\n甲一\n乙二"
    assert move_line(page, 0, page.lines[1].box)[0].text == "乙二\n甲一\n丙三"


def shape(page):
    return [(line.text, line.start, line.alignment, line.indent) for line in page.lines]


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 7),
            st.integers(0, 99),
            st.integers(0, 14),
            st.text("另议𠮷\n", max_size=5),
        ),
        max_size=7,
    )
)
def test_all_that_was_typed_or_arranged_outlives_reading_again(steps):
    page = fresh = page_of(
        "借据甲\n今借到王秀兰人民币叁万元\n+整，年底还清，不得\n+拖延。\n借款人：李建国\t见证人：张明\n三月八日"
    )
    for kind, where, length, text in steps:
        running, line = RunningText([page], flowing=kind != 1), where % len(page.lines)
        start = where % (len(running.text) + 1)
        span, other = (start, min(start + length, len(running.text))), length % len(page.lines)
        if kind < 2:
            (page,) = retype(running, span, text)
        elif kind == 2:
            (page,) = restyle(running, span, Style(alignment=Alignment.RIGHT)) or [page]
        elif kind == 3:
            page = chars.merge_lines(page, [line, other])
        elif kind == 4 and length < len(page.lines[line].chars):
            page = chars.split_line(page, Place(line, length))
        elif kind == 5:
            page = move_line(page, line, page.lines[other].box)[0]
        elif kind == 6:
            page = chars.delete(page, [Place(line)])
        again = merge_corrections(page, fresh)
        assert shape(again) == shape(page)
        page = again if kind == 7 else page


def test_an_arranged_line_stays_while_the_others_are_read_anew():
    page = typed(document_of("今惜到\n三万元"), 7, 7, "整").pages[0]
    assert merge_corrections(page, page_of("今借到\n三方元")).text == "今借到\n三万元整"


def test_find_matches_likely_misreadings_and_replace_changes_only_what_is_chosen():
    document = document_of("周桂\n+芳借给周挂芳，", "借条\n周桂芳还。")
    page = document.pages[0]
    place = place_of(page, "挂")
    document = document.with_page(
        chars.replace_chars(page, {place: [replace(page.char_at(place), alternatives=("桂",))]})
    )
    hits = find((each.pages for each in papers_of(document)), "周桂芳")
    assert [(hit.text, hit.is_exact) for hit in hits] == [
        ("周桂芳", True),
        ("周挂芳", False),
        ("周桂芳", True),
    ]
    replaced = replace_hits(document, [hits[0], hits[2]], "吴兰")
    assert [RunningText([each]).text for each in replaced.pages] == [
        "吴兰借给周挂芳，",
        "借条\n吴兰还。",
    ]


def test_pasting_over_a_page_leaves_its_unchanged_doubts():
    page = page_of("今借到王秀兰叁万元")
    page = chars.replace_chars(
        page, {Place(0, 5): [replace(page.char_at(Place(0, 5)), doubtful=True)]}
    )
    (pasted,) = retype(RunningText([page]), (0, 9), "今借到王秀兰伍万元", confirming=False)
    assert pasted.doubtful_places == [Place(0, 5)]
    assert merge_corrections(pasted, page_of("令借到玉秀兰叁万元")).text == "今借到王秀兰伍万元"
